#include "bench/race.hpp"

#include <algorithm>
#include <numeric>

namespace loyd {

RaceResult race(std::span<const Contestant* const> contestants, const Sample& sample, const RaceRules& rules,
                const StageSink& show_stage) {
  struct Entry {
    const Contestant* contestant;
    std::unique_ptr<Timer> timer;  ///< null once the contestant is left out
    std::vector<double> seconds;
  };
  std::string stage = "warm-up";
  std::vector<CountingMemory> memories(rules.threads);
  std::vector<Entry> entries;
  entries.reserve(contestants.size());
  for (const Contestant* each : contestants) {
    entries.push_back({each, each->algorithm != nullptr
                                 ? algorithm_timer(*each, sample, rules, memories)
                                 : function_timer(*each, sample, rules, [&] { show_stage(stage); })});
  }

  RaceResult result;
  // The contestants take turns, so that a noisy moment does not fall on one alone. Returns the seconds that those
  // who are left have taken so far.
  const auto take_turns = [&](PassTime (Timer::*pass)(std::size_t), std::size_t groups) {
    double total = 0;
    for (auto& [contestant, timer, seconds] : entries) {
      show_stage(stage);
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

}  // namespace loyd
