#include "commands/values.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include "files/resources.hpp"
#include "generate/distance.hpp"
#include "questions/answer_reader.hpp"

namespace loyd {

std::optional<std::uint64_t> parse_number(const Arguments::Text& text, std::string_view option, std::uint64_t least,
                                          std::uint64_t most) {
  if (!text) return std::nullopt;
  const std::optional<std::uint64_t> number = parse_unsigned(*text);
  if (!number || *number < least || *number > most)
    fail("{} must be a whole number from {} to {}, not {}", option, least, most, quote(*text));
  return number;
}

std::optional<std::uint64_t> parse_count(const Arguments::Text& text, std::string_view option) {
  return parse_number(text, option, 1, kLargestCount);
}

std::optional<std::uint64_t> parse_bytes(const Arguments::Text& text, std::string_view option) {
  if (!text) return std::nullopt;
  const std::size_t digits = std::min(text->find_first_not_of("0123456789"), text->size());
  const std::uint64_t number = parse_unsigned(text->substr(0, digits)).value_or(0);
  const std::string unit = folded(text->substr(digits));
  unsigned shift = 0;
  for (const std::string prefix : {"", "K", "M", "G", "T"}) {
    const bool matches = unit == prefix || unit == prefix + "B" || (shift > 0 && unit == prefix + "IB");
    if (matches && number > 0 && number <= kLargestCount >> shift) return number << shift;
    shift += 10;
  }
  fail("{} must be a size such as 500, 64K, 100M or 2G, not {}", option, quote(*text));
}

std::optional<double> parse_seconds(const Arguments::Text& text, std::string_view option) {
  constexpr std::array<std::pair<std::string_view, double>, 5> kUnits = {
      {{"", 1}, {"s", 1}, {"ms", 0.001}, {"m", 60}, {"h", 3600}}};
  constexpr double kLongest = 1e7;
  if (!text) return std::nullopt;
  double number = 0;
  const char* end = text->data() + text->size();
  const std::string_view unit(std::from_chars(text->data(), end, number, std::chars_format::fixed).ptr, end);
  for (const auto& [name, seconds] : kUnits) {
    if (unit == name && number * seconds >= 0.001 && number * seconds <= kLongest) return number * seconds;
  }
  fail("{} must be a time such as 500ms, 2.5s or 10m, not {}", option, quote(*text));
}

Limits limits_for(const Arguments& arguments) {
  Limits limits;
  limits.seconds = parse_seconds(arguments.time, "--time").value_or(limits.seconds);
  limits.memory_bytes = parse_bytes(arguments.memory, "--memory").value_or(limits.memory_bytes);
  limits.stack_bytes = parse_bytes(arguments.stack, "--stack").value_or(limits.memory_bytes);
  return limits;
}

std::optional<Range> parse_distance(const Arguments::Text& text) {
  if (!text) return std::nullopt;
  const std::optional<ValueRange> moves = parse_value_range(*text);
  if (!moves || moves->least < 0 || moves->most > DistanceMaker::kMostMoves)
    fail("--distance must be N or LOW..HIGH, from 0 to {}, not {}", DistanceMaker::kMostMoves, quote(*text));
  return Range{static_cast<std::uint32_t>(moves->least), static_cast<std::uint32_t>(moves->most)};
}

std::optional<ValueRange> parse_values(const Arguments::Text& text) {
  if (!text) return std::nullopt;
  const std::optional<ValueRange> values = parse_value_range(*text);
  if (!values) fail("--values must be LOW..HIGH in whole numbers of 64 bits, such as 0..999, not {}", quote(*text));
  return values;
}

std::uint64_t parse_seed(const Arguments::Text& text) {
  return parse_number(text, "--seed", 0, std::numeric_limits<std::uint64_t>::max()).value_or(1);
}

std::optional<bool> parse_solvable(const Arguments::Text& text) {
  const std::size_t choice = parse_choice(text, "--solvable", std::array<std::string_view, 3>{"mixed", "yes", "no"});
  return choice == 0 ? std::nullopt : std::optional(choice == 1);
}

std::string parse_suffix(const Arguments::Text& text) {
  std::string suffix = text.value_or("ans");
  if (!suffix.starts_with('.')) suffix.insert(0, 1, '.');
  if (suffix == "." || stem_of_case_file(suffix) || suffix.find('/') != std::string::npos)
    fail("--ext must be an extension such as out, and not that of the inputs");
  return suffix;
}

std::size_t parse_choice(const Arguments::Text& text, std::string_view option,
                         std::span<const std::string_view> choices) {
  if (!text) return 0;
  const auto found = std::ranges::find(choices, *text);
  if (found == choices.end())
    fail("{} must be {}, not {}", option, one_of({choices.begin(), choices.end()}), quote(*text));
  return static_cast<std::size_t>(found - choices.begin());
}

PrintStyle parse_print(const Arguments::Text& text) {
  return static_cast<PrintStyle>(
      parse_choice(text, "--print", std::array<std::string_view, 3>{"text", "tsv", "jsonl"}));
}

AnswerWords parse_words(const Arguments::Text& text) {
  if (!text) return AnswerStyle().words;
  const auto words = split_at(*text, ",");
  const bool has_control = std::ranges::any_of(*text, [](unsigned char byte) { return byte < ' '; });
  if (words.size() != 2 || has_control || folded(words[0]).empty() || folded(words[1]).empty() ||
      folded(words[0]) == folded(words[1])) {
    fail("--words must be two different answers, such as Yes,No, not {}", quote(*text));
  }
  return {std::string(words[1]), std::string(words[0])};
}

unsigned parse_threads(const Arguments::Text& text) {
  constexpr unsigned kMostThreads = 1024;
  return affordable_threads(
      static_cast<unsigned>(parse_number(text, "--threads", 1, kMostThreads).value_or(usable_cpus())));
}

Shard parse_shard(const std::string& text) {
  constexpr std::uint64_t kMostShards = 1'000'000'000;
  const auto parts = split_at(text, "/");
  const Shard shard{parse_unsigned(parts.front()).value_or(0), parse_unsigned(parts.back()).value_or(0)};
  if (parts.size() != 2 || shard.index == 0 || shard.index > shard.count || shard.count > kMostShards) {
    fail("--shard must be K/N with K from 1 to N, not {}", quote(text));
  }
  return shard;
}

}  // namespace loyd
