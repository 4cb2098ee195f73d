#include "cli/problem_file.hpp"

#include <algorithm>
#include <array>

#include "base/named_rows.hpp"
#include "cli/parse.hpp"
#include "files/reader.hpp"
#include "problem/known_problems.hpp"

namespace loyd {
namespace {

/// People share problem files, so none may name a file to write or a program to run, or let a file be replaced.
constexpr auto kCommandLineOnly = std::to_array<std::string_view>({"output", "answers", "chart", "with", "force"});

[[noreturn]] void refuse(const Place& place, const std::string& message) {
  throw FaultError({Severity::kFailure, place, message});
}

std::string read_problem_text(const std::string& path) {
  constexpr std::size_t kMostBytes = std::size_t{64} << 10;
  Reader reader(path, std::nullopt);
  const Head head = reader.peek(kMostBytes + 1, kMostBytes + 1);
  if (reader.failure()) refuse(reader.failure()->place, reader.failure()->message);
  if (head.text.size() > kMostBytes)
    refuse(Place(path), fmt::format("a problem file has {} bytes at most", kMostBytes));
  return std::string(head.text.substr(head.text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
}

const Option* option_named(std::string_view name) {
  for (const Command& command : commands()) {
    const auto option = std::ranges::find(command.options, name, &Option::name);
    if (option != command.options.end()) return &*option;
  }
  return nullptr;
}

void check_key(const ProblemKey& key, const ProblemKeys& earlier) {
  const Option* option = key.name == "problem" ? nullptr : option_named(key.name);
  if (option == nullptr)
    refuse(key.place,
           fmt::format("unknown key {}; the keys are the long options, without their dashes", quote(key.name)));
  if (std::ranges::count(kCommandLineOnly, key.name) > 0)
    refuse(key.place, fmt::format("a problem file writes and runs nothing; give --{} on the command line", key.name));
  if (std::ranges::count(earlier, key.name, &ProblemKey::name) > 0)
    refuse(key.place, fmt::format("key {} is given twice", key.name));
  if (key.values.empty() || std::ranges::any_of(key.values, &std::string::empty))
    refuse(key.place, fmt::format("key {} needs a value", key.name));
  if (key.values.size() > 1 && option->list == nullptr)
    refuse(key.place, fmt::format("key {} takes one value; put it in quotes", key.name));
  const std::string& value = key.values.front();
  if (option->flag != nullptr && value != "true" && value != "false")
    refuse(key.place, fmt::format("key {} must be true or false, not {}", key.name, quote(value)));
}

ProblemKeys keys_in(std::string text, const std::string& file) {
  // Old Macs end a line with CR alone. Elsewhere CR is trimmed as white space.
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
  ProblemKeys keys;
  std::uint64_t number = 0;
  for (const std::string_view line : split_at(text, "\n")) {
    const std::size_t start = line.find_first_not_of(" \t\r");
    const Place place(file, ++number, start + 1);
    if (start == std::string_view::npos || line[start] == '#') continue;
    if (line.find("\xE2\x80\x9C") < line.find('"')) refuse(place, "expected straight quotes, found curly ones");
    std::optional<ProblemKey> key = read_toml_line(line);
    if (!key) refuse(place, fmt::format("expected key = value, found {}", quote(line.substr(start))));
    key->place = place;
    check_key(*key, keys);
    keys.push_back(std::move(*key));
  }
  return keys;
}

}  // namespace

ProblemKeys load_problem(const std::string& name) {
  if (names_problem_file(name)) return keys_in(read_problem_text(name), name);
  return keys_in(std::string(find_row(known_problems(), "problem", name).file), name);
}

}  // namespace loyd
