#include "bench/sweep.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <set>

#include "base/parallel.hpp"
#include "files/resources.hpp"
#include "generate/sequence_maker.hpp"

namespace loyd {
namespace {

/// Without the spaces that may follow a comma.
std::string_view without_spaces(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

std::uint32_t parse_sweep_size(std::string_view text) {
  const std::string_view word = without_spaces(text);
  double size = 0;
  const char* end = std::from_chars(word.data(), word.data() + word.size(), size).ptr;
  if (end != word.data() + word.size() || size != std::floor(size) || size < 1 || size > kMaxCells)
    fail("--sizes takes whole numbers from 1 to {}, as in 100,5000 or 1e2..1e7, not {}", kMaxCells, quote(word));
  return static_cast<std::uint32_t>(size);
}

void require_memory_for(std::uint32_t size) {
  // The sample, and the scratch memory of the algorithms.
  constexpr std::size_t kBytesPerValue = 56;
  if (size * kBytesPerValue > usable_memory()) {
    fail("--sizes {} needs about {} of memory, but there are only {}", size,
         byte_count(static_cast<double>(size * kBytesPerValue)), byte_count(static_cast<double>(usable_memory())));
  }
}

}  // namespace

std::vector<std::uint32_t> parse_sweep_sizes(std::string_view text) {
  std::set<std::uint32_t> sizes;
  for (const std::string_view item : split_at(text, ",")) {
    const std::size_t dots = item.find("..");
    const std::uint32_t least = parse_sweep_size(item.substr(0, dots));
    const std::uint32_t most = dots == std::string_view::npos ? least : parse_sweep_size(item.substr(dots + 2));
    if (least > most) fail("--sizes needs the smaller end of a range first, not {}", quote(item));
    for (std::uint32_t size = least; size < most; size *= 10) sizes.insert(size);
    sizes.insert(most);
  }
  require_memory_for(*sizes.rbegin());
  return {sizes.begin(), sizes.end()};
}

std::vector<Pattern> parse_sweep_patterns(std::string_view text) {
  std::vector<std::string> names(kPatternNames.begin(), kPatternNames.end());
  names.erase(names.begin() + static_cast<int>(Pattern::kAll));
  std::vector<Pattern> patterns;
  for (const std::string_view item : split_at(text, ",")) {
    const std::string_view name = without_spaces(item);
    if (std::ranges::count(names, name) == 0) fail("unknown pattern {}; choose {}", quote(name), one_of(names));
    const auto pattern = static_cast<Pattern>(std::ranges::find(kPatternNames, name) - kPatternNames.begin());
    if (std::ranges::count(patterns, pattern) == 0) patterns.push_back(pattern);
  }
  return patterns;
}

Sample sweep_sample(Pattern pattern, std::uint32_t size, const DrawOptions& draw) {
  // A branch predictor would learn one short sequence by heart.
  constexpr std::size_t kLeastElements = std::size_t{1} << 16;
  Sample sample{.origin = fmt::format("pattern {} at size {}", name_of(pattern), size),
                .source_of_answers = "the generator"};
  SequenceMaker maker(draw);
  for (std::uint64_t number = 0; number < divide_up(kLeastElements, size); ++number) {
    const std::uint64_t inversions = maker.make({.shape = {size, 1}, .pattern = pattern, .number = number});
    sample.add_sequence(maker.numbers(), inversions);
  }
  return sample;
}

void Forecast::add(std::uint32_t size, double nanoseconds_per_element) {
  constexpr double kNearlyLinear = 0.75;
  is_quadratic_ = size_ > 0 && nanoseconds_per_element > nanoseconds_ * std::pow(size / size_, kNearlyLinear);
  size_ = size;
  nanoseconds_ = nanoseconds_per_element;
}

bool Forecast::exceeds(std::uint32_t size, double seconds) const {
  // Outgrowing a cache can look like quadratic time for one step, so that forecast has to be far over the limit.
  constexpr double kMargin = 10;
  const double if_linear = nanoseconds_ * size / 1e9;
  return was_too_slow_ || if_linear > seconds || (is_quadratic_ && if_linear * size / size_ > kMargin * seconds);
}

std::vector<RaceResult> time_sweep(std::span<const Contestant> contestants, const Sweep& sweep, const RaceRules& rules,
                                   Console& console) {
  std::vector<RaceResult> results;
  std::set<std::string> notes;
  std::map<const Contestant*, Forecast> forecasts;
  const auto time_one = [&](Pattern pattern, std::uint32_t size) {
    const std::string_view name = name_of(pattern);
    const auto leave_out = [&](const Contestant& contestant, SkipReason reason) {
      std::string where = reason == SkipReason::kQuadratic ? "" : fmt::format(" of pattern {}", name);
      if (reason != SkipReason::kNeedsPermutation) {
        if (!forecasts[&contestant].give_up()) return;
        where += fmt::format(" from size {} on", size);
      }
      const std::string note = skip_note(contestant, reason, where, rules);
      if (notes.insert(note).second) console.report({Severity::kWarning, Place(), note});
    };
    std::vector<const Contestant*> feasible;
    for (const Contestant& each : contestants)
      forecasts[&each].exceeds(size, rules.give_up_seconds) ? leave_out(each, SkipReason::kTooSlow)
                                                            : feasible.push_back(&each);
    const std::string subject = fmt::format("{} at size {} ({} of {})", name, size, results.size() + 1,
                                            sweep.patterns.size() * sweep.sizes.size());
    RaceResult result;
    if (!feasible.empty()) result = race(feasible, sweep_sample(pattern, size, sweep.draw), rules, subject, console);
    result.pattern = name;
    result.size = size;
    for (const Timing& timing : result.timings) forecasts[timing.contestant].add(size, timing.nanoseconds.median);
    for (const auto& [contestant, reason] : result.skipped) leave_out(*contestant, reason);
    return result;
  };
  for (const Pattern pattern : sweep.patterns) {
    forecasts.clear();
    for (const std::uint32_t size : sweep.sizes) results.push_back(time_one(pattern, size));
  }
  return results;
}

}  // namespace loyd
