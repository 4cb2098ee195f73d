#include "bench/race.hpp"

#include <algorithm>
#include <numeric>

namespace loyd {

RaceResult race(std::span<const Contestant* const> contestants, const Sample& sample, const RaceRules& rules,
                std::string_view subject, Console& console) {
  struct Entry {
    const Contestant* contestant;
    std::unique_ptr<Timer> timer;  ///< null once the contestant is left out
    std::vector<double> seconds;
  };
  std::string stage = "warm-up";
  const auto show_stage = [&] { console.show_progress([&] { return fmt::format("timing {}: {}", subject, stage); }); };
  std::vector<CountingMemory> memories(rules.threads);
  std::vector<Entry> entries;
  entries.reserve(contestants.size());
  for (const Contestant* each : contestants) {
    entries.push_back({each, each->algorithm != nullptr ? algorithm_timer(*each, sample, rules, memories)
                                                        : function_timer(*each, sample, rules, show_stage)});
  }

  RaceResult result;
  // The contestants take turns, so that a noisy moment does not fall on one alone. Returns the seconds that those
  // who are left have taken so far.
  const auto take_turns = [&](PassTime (Timer::*pass)(std::size_t), std::size_t groups) {
    double total = 0;
    for (auto& [contestant, timer, seconds] : entries) {
      show_stage();
      const PassTime time = (*timer.*pass)(groups);
      if (const SkipReason* reason = std::get_if<SkipReason>(&time)) {
        result.skipped.emplace_back(contestant, *reason);
        timer.reset();
        continue;
      }
      seconds.push_back(std::get<double>(time));
      total = std::accumulate(seconds.begin(), seconds.end(), total);
    }
    std::erase_if(entries, [](const Entry& entry) { return !entry.timer; });
    return total;
  };

  std::size_t groups = 0;
  for (bool has_time = true; has_time && groups < sample.groups.size(); ++groups) {
    has_time = take_turns(&Timer::warm_up, groups) < rules.round_seconds;
    result.cases += sample.groups[groups].cases;
    result.elements += sample.groups[groups].elements;
  }
  result.is_whole = sample.is_whole && groups == sample.groups.size();
  for (Entry& entry : entries) entry.seconds.clear();
  for (unsigned round = 1; round <= rules.rounds; ++round) {
    stage = fmt::format("round {} of {}", round, rules.rounds);
    take_turns(&Timer::time, groups);
  }
  for (Entry& entry : entries) {
    for (double& time : entry.seconds) time *= 1e9 / static_cast<double>(result.elements);
    result.timings.push_back({entry.contestant, Figure::of(entry.seconds)});
  }
  std::ranges::sort(result.timings, {}, [](const Timing& timing) { return timing.nanoseconds.median; });
  return result;
}

std::string skip_note(const Contestant& contestant, SkipReason reason, std::string_view where, const RaceRules& rules) {
  std::string cause =
      fmt::format("one count would take more than {:g} s; --give-up allows more", rules.give_up_seconds);
  if (reason == SkipReason::kQuadratic) cause = "it takes quadratic time; name it with -a to time it anyway";
  if (reason == SkipReason::kNeedsPermutation) cause = "it takes only a permutation of consecutive numbers";
  return fmt::format("{} is left out{}: {}", escape(contestant.name), where, cause);
}

RaceResult time_sample(std::span<const Contestant> contestants, const Sample& sample, const RaceRules& rules,
                       Console& console) {
  std::vector<const Contestant*> all;
  for (const Contestant& contestant : contestants) all.push_back(&contestant);
  RaceResult result = race(all, sample, rules, "the cases", console);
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

}  // namespace loyd
