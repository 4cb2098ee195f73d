#include "bench/race.hpp"

#include <algorithm>
#include <list>

namespace loyd {
namespace {

Timing timing_of(const Timer& timer, std::size_t elements) {
  const auto per_element = [&](double PassCost::*seconds) {
    std::vector<double> rounds;
    rounds.reserve(timer.turns.size());
    for (const PassCost& turn : timer.turns) rounds.push_back(turn.*seconds * 1e9 / static_cast<double>(elements));
    return Figure::of(rounds);
  };
  return {&timer.contestant, per_element(&PassCost::seconds), per_element(&PassCost::cpu_seconds).median,
          std::ranges::max(timer.turns, {}, &PassCost::peak_bytes).peak_bytes};
}

}  // namespace

RaceResult race(std::span<const Contestant* const> contestants, const Sample& sample, const RaceRules& rules,
                std::string_view subject, Console& console) {
  std::string stage = "warm-up";
  const Track track(sample,
                    [&] { console.show_progress([&] { return fmt::format("timing {}: {}", subject, stage); }); });
  RaceResult result;
  std::list<Timer> timers;
  for (const Contestant* each : contestants) {
    if (!each->was_named && sample.most_cells > each->algorithm->feasible_cells) {
      result.skipped.emplace_back(each, SkipReason::kQuadratic);
    } else {
      timers.emplace_back(*each, track);
    }
  }

  // The contestants take turns, so that a noisy moment does not fall on one alone.
  const auto take_turns = [&](const CallRequest& request) {
    timers.remove_if([&](Timer& timer) {
      const std::optional<SkipReason> reason = timer.take_turn(request);
      if (reason) result.skipped.emplace_back(&timer.contestant, *reason);
      return reason.has_value();
    });
  };

  std::size_t groups = 0;
  for (bool has_time = true; has_time && groups < sample.groups.size(); ++groups) {
    take_turns({groups, groups + 1, 0, rules.give_up_seconds});
    double seconds = 0;
    for (const Timer& timer : timers) {
      for (const PassCost& turn : timer.turns) seconds += turn.seconds;
    }
    has_time = seconds < rules.round_seconds;
    result.cases += sample.groups[groups].cases;
    result.elements += sample.groups[groups].elements;
  }
  result.is_whole = sample.is_whole && groups == sample.groups.size();
  for (Timer& timer : timers) timer.turns.clear();
  // A turn repeats its pass for this long, so that a stray interrupt matters little.
  constexpr double kShortestTurnSeconds = 0.02;
  for (unsigned round = 1; round <= rules.rounds; ++round) {
    stage = fmt::format("round {} of {}", round, rules.rounds);
    // The limit is doubled, so that a contestant that was just within it in the warm-up is not lost to noise now.
    take_turns({0, groups, kShortestTurnSeconds, 2 * rules.give_up_seconds});
  }
  for (const Timer& timer : timers) result.timings.push_back(timing_of(timer, result.elements));
  std::ranges::sort(result.timings, {}, [](const Timing& timing) { return timing.nanoseconds.median; });
  return result;
}

std::string skip_note(const Contestant& contestant, SkipReason reason, std::string_view where, const RaceRules& rules) {
  std::string cause =
      fmt::format("one count would take more than {:g} s; --give-up allows more", rules.give_up_seconds);
  if (reason == SkipReason::kQuadratic) cause = "it takes quadratic time; name it with -a to time it anyway";
  if (reason == SkipReason::kNeedsPermutation) cause = "it takes only a permutation of consecutive numbers";
  const bool depends_on_threads =
      reason == SkipReason::kTooSlow && contestant.can_use_threads() && rules.threads.size() > 1;
  return fmt::format("{}{} is left out{}: {}", escape(contestant.name),
                     depends_on_threads ? " on " + plural(contestant.threads, "thread") : "", where, cause);
}

RaceResult time_sample(std::span<const Contestant> contestants, const Sample& sample, const RaceRules& rules,
                       Console& console) {
  std::vector<const Contestant*> all;
  for (const Contestant& contestant : contestants) all.push_back(&contestant);
  RaceResult result = race(all, sample, rules, "the cases", console);
  for (const auto& [contestant, reason] : result.skipped) {
    if (reason != SkipReason::kNeedsPermutation) {
      console.warn(skip_note(*contestant, reason, "", rules));
    } else if (contestant->was_named) {
      fail("algorithm {} takes only a permutation of consecutive numbers; choose auto or merge", contestant->name);
    }
  }
  if (!result.is_whole) {
    console.warn(fmt::format("timing only the first {} of {}", plural(result.cases, "case"), sample.origin));
  }
  return result;
}

}  // namespace loyd
