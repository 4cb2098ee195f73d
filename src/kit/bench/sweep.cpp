#include "bench/sweep.hpp"

#include <fmt/ranges.h>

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

/// A whole number, and the factor by which a range goes on from it.
struct RangeEnd {
  std::uint64_t number;
  std::uint64_t factor = 10;
};

/// "5000", "5e3" or "2^10", of at most `most`.
std::optional<RangeEnd> parse_range_end(std::string_view word, std::uint64_t most) {
  RangeEnd end{1};
  if (const std::size_t caret = word.find('^'); caret != std::string_view::npos) {
    end.factor = parse_unsigned(word.substr(0, caret)).value_or(0);
    std::optional<std::uint64_t> power = parse_unsigned(word.substr(caret + 1));
    if (end.factor < 2 || !power) return std::nullopt;
    for (; *power > 0 && end.number <= most / end.factor; --*power) end.number *= end.factor;
    return *power == 0 ? std::optional(end) : std::nullopt;
  }
  double number = -1;
  const char* const stop = std::from_chars(word.data(), word.data() + word.size(), number).ptr;
  if (stop != word.data() + word.size() || number != std::floor(number) || number < 0 ||
      number > static_cast<double>(most))
    return std::nullopt;
  end.number = parse_unsigned(word).value_or(static_cast<std::uint64_t>(number));  // A double has only 53 bits.
  return end;
}

std::set<std::uint64_t> parse_ranges(std::string_view text, std::string_view option, std::uint64_t least,
                                     std::uint64_t most) {
  const auto parse_end = [&](std::string_view word) {
    const std::optional<RangeEnd> end = parse_range_end(without_ends(word, " "), most);
    if (!end || end->number < least) {
      fail("--{} takes whole numbers from {} to {}, as in 100,5000 or 1e2..1e7 or 2^10..2^20, not {}", option, least,
           most, quote(without_ends(word, " ")));
    }
    return *end;
  };
  std::set<std::uint64_t> numbers;
  for (const std::string_view item : split_at(text, ",")) {
    const std::size_t dots = item.find("..");
    auto [number, factor] = parse_end(item.substr(0, dots));
    const std::uint64_t last = dots == std::string_view::npos ? number : parse_end(item.substr(dots + 2)).number;
    if (number > last) fail("--{} needs the smaller end of a range first, not {}", option, quote(item));
    numbers.insert({number, last});
    for (number = std::max<std::uint64_t>(number, 1); number <= last; number *= factor) {
      numbers.insert(number);
      if (number > last / factor) break;
    }
  }
  return numbers;
}

/// "pattern runs" or "10 inversions"
std::string order_name(Pattern pattern, std::uint64_t inversions) {
  return pattern == Pattern::kInversions ? plural(inversions, "inversion")
                                         : fmt::format("pattern {}", name_of(pattern));
}

void require_memory_for(std::uint32_t size) {
  // The sample, and the scratch memory of the algorithms.
  constexpr std::size_t kBytesPerValue = 56;
  if (size * kBytesPerValue > usable_memory()) {
    fail("--sizes {} needs about {} of memory, but there are only {}", size,
         byte_count(static_cast<double>(size * kBytesPerValue)), byte_count(static_cast<double>(usable_memory())));
  }
}

/// Runs the races of a sweep, and remembers from size to size who is too slow.
class SweepRunner {
 public:
  SweepRunner(std::span<const Contestant> contestants, const Sweep& sweep, const RaceRules& rules, Console& console)
      : contestants_(contestants), sweep_(sweep), rules_(rules), console_(console) {}

  void time_sizes(Pattern pattern, std::uint64_t inversions = 0) {
    forecasts_.clear();
    const auto first =
        std::ranges::partition_point(sweep_.sizes, [=](std::uint32_t size) { return pairs(size) < inversions; });
    if (first != sweep_.sizes.begin())
      warn(fmt::format("sizes up to {} are left out of {}: they have too few pairs", first[-1],
                       order_name(pattern, inversions)));
    started_ += static_cast<std::size_t>(first - sweep_.sizes.begin());
    for (const std::uint32_t size : std::span(first, sweep_.sizes.end())) time_size(pattern, size, inversions);
  }

  std::vector<RaceResult> results;

 private:
  void time_size(Pattern pattern, std::uint32_t size, std::uint64_t inversions) {
    const std::string order = order_name(pattern, inversions);
    ++started_;
    std::vector<const Contestant*> feasible;
    for (const Contestant& each : contestants_)
      forecasts_[&each].exceeds(size, rules_.give_up_seconds) ? leave_out(each, SkipReason::kTooSlow, order, size)
                                                              : feasible.push_back(&each);
    if (feasible.empty()) return;
    const Sample sample = sweep_sample(pattern, size, sweep_.draw, inversions);
    const std::string subject = fmt::format("{} ({} of {})", sample.origin, started_,
                                            (sweep_.patterns.size() + sweep_.inversions.size()) * sweep_.sizes.size());
    RaceResult& result = results.emplace_back(race(feasible, sample, rules_, subject, console_));
    result.point = pattern == Pattern::kInversions ? SweepPoint{"inversions", size, inversions}
                                                   : SweepPoint{name_of(pattern), size};
    for (const Timing& timing : result.timings) forecasts_[timing.contestant].add(size, timing.nanoseconds.median);
    for (const auto& [contestant, reason] : result.skipped) leave_out(*contestant, reason, order, size);
  }

  void leave_out(const Contestant& contestant, SkipReason reason, const std::string& order, std::uint32_t size) {
    std::string where = reason == SkipReason::kQuadratic ? "" : " of " + order;
    if (reason != SkipReason::kNeedsPermutation) {
      if (!forecasts_[&contestant].give_up()) return;
      where += fmt::format(" from size {} on", size);
    }
    warn(skip_note(contestant, reason, where, rules_));
  }

  void warn(const std::string& note) {
    if (notes_.insert(note).second) console_.warn(note);
  }

  std::span<const Contestant> contestants_;
  const Sweep& sweep_;
  const RaceRules& rules_;
  Console& console_;
  std::size_t started_ = 0;  ///< races, with those that were left out
  std::set<std::string> notes_;
  std::map<const Contestant*, Forecast> forecasts_;
};

}  // namespace

std::vector<std::uint32_t> parse_sweep_sizes(std::string_view text) {
  const std::set<std::uint64_t> numbers = parse_ranges(text, "sizes", 1, kMaxCells);
  std::vector<std::uint32_t> sizes(numbers.begin(), numbers.end());
  require_memory_for(sizes.back());
  return sizes;
}

std::vector<std::uint64_t> parse_sweep_inversions(std::string_view text) {
  const std::set<std::uint64_t> numbers = parse_ranges(text, "inversions", 0, pairs(kMaxCells));
  return {numbers.begin(), numbers.end()};
}

std::vector<Pattern> parse_sweep_patterns(std::string_view text) {
  std::vector<std::string> names(kPatternNames.begin(), kPatternNames.end());
  names.erase(names.begin() + static_cast<int>(Pattern::kAll));
  std::vector<Pattern> patterns;
  for (const std::string_view item : split_at(text, ",")) {
    const std::string_view name = without_ends(item, " ");
    if (std::ranges::count(names, name) == 0) fail("unknown pattern {}; choose {}", quote(name), one_of(names));
    const auto pattern = static_cast<Pattern>(std::ranges::find(kPatternNames, name) - kPatternNames.begin());
    if (std::ranges::count(patterns, pattern) == 0) patterns.push_back(pattern);
  }
  return patterns;
}

Sample sweep_sample(Pattern pattern, std::uint32_t size, DrawOptions draw, std::uint64_t inversions) {
  // A branch predictor would learn one short sequence by heart.
  constexpr std::size_t kLeastElements = std::size_t{1} << 16;
  Sample sample{.origin = fmt::format("{} at size {}", order_name(pattern, inversions), size),
                .source_of_answers = "the generator"};
  draw.is_distinct = pattern == Pattern::kInversions;
  SequenceMaker maker(draw);
  for (std::uint64_t number = 0; number < divide_up(kLeastElements, size); ++number) {
    const std::uint64_t answer =
        maker.make({.shape = {size, 1}, .pattern = pattern, .number = number, .inversions = inversions});
    sample.add_sequence(maker.numbers(), answer);
  }
  return sample;
}

void require_possible(const Sweep& sweep) {
  if (sweep.inversions.empty()) return;
  const std::uint32_t size = sweep.sizes.back();
  if (sweep.inversions.front() > pairs(size))
    fail("a case of size {} has {} at most, which contradicts --inversions", size, plural(pairs(size), "inversion"));
  if (sweep.draw.values && sweep.draw.values->span() < size - 1)
    fail("--inversions needs {} different values, but --values {} has fewer", size, sweep.draw.values->text());
}

std::string describe_values(const Sweep& sweep) {
  constexpr std::uint32_t kTrialSize = 100;
  if (sweep.draw.values) return "numbers drawn from " + sweep.draw.values->text();
  std::vector<std::string_view> with_ties;
  for (const Pattern pattern : sweep.patterns) {
    if (!sweep_sample(pattern, kTrialSize, {}).has_only_permutations()) with_ties.push_back(name_of(pattern));
  }
  if (with_ties.empty()) return "permutations of 1..n";
  if (with_ties.size() == sweep.patterns.size()) return "repeated numbers from 1 up";
  return fmt::format("permutations of 1..n, but repeated numbers for {}", fmt::join(with_ties, ", "));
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
  SweepRunner runner(contestants, sweep, rules, console);
  for (const Pattern pattern : sweep.patterns) runner.time_sizes(pattern);
  for (const std::uint64_t inversions : sweep.inversions) runner.time_sizes(Pattern::kInversions, inversions);
  return std::move(runner.results);
}

}  // namespace loyd
