#include "bench/benchmark.hpp"

#include <map>
#include <set>

namespace loyd {
namespace {

std::string skip_note(const Contestant& contestant, SkipReason reason, std::string_view where, const RaceRules& rules) {
  std::string cause =
      fmt::format("one count would take more than {:g} s; --give-up allows more", rules.give_up_seconds);
  if (reason == SkipReason::kQuadratic) cause = "it takes quadratic time; name it with -a to time it anyway";
  if (reason == SkipReason::kNeedsPermutation) cause = "it takes only a permutation of consecutive numbers";
  return fmt::format("{} is left out{}: {}", escape(contestant.name), where, cause);
}

StageSink progress_of(const std::string& subject, Console& console) {
  return [subject, &console](std::string_view stage) {
    console.show_progress([&] { return fmt::format("timing {}: {}", subject, stage); });
  };
}

}  // namespace

RaceResult time_sample(std::span<const Contestant> contestants, const Sample& sample, const RaceRules& rules,
                       Console& console) {
  std::vector<const Contestant*> all;
  for (const Contestant& contestant : contestants) all.push_back(&contestant);
  RaceResult result = race(all, sample, rules, progress_of("the cases", console));
  for (const auto& [contestant, reason] : result.skipped) {
    if (reason != SkipReason::kNeedsPermutation) {
      console.report({Severity::kWarning, Place(), skip_note(*contestant, reason, "", rules)});
    } else if (contestant->was_named) {
      fail("algorithm {} takes only a permutation of consecutive numbers; choose auto or merge", contestant->name);
    }
  }
  if (!result.is_whole) {
    console.report({Severity::kWarning, Place(),
                    fmt::format("timing only the first {} of {}", plural(result.cases, "case"), sample.origin)});
  }
  return result;
}

std::vector<RaceResult> time_sweep(std::span<const Contestant> contestants, const Sweep& sweep, const RaceRules& rules,
                                   Console& console) {
  std::vector<RaceResult> results;
  std::set<std::string> notes;
  std::map<const Contestant*, Forecast> forecasts;
  const auto time_one = [&](Pattern pattern, std::uint32_t size) {
    const std::string_view name = kPatternNames.at(static_cast<std::size_t>(pattern));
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
    if (!feasible.empty())
      result = race(feasible, sweep_sample(pattern, size, sweep.draw), rules, progress_of(subject, console));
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
