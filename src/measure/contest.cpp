#include "measure/contest.hpp"

namespace loyd {

Heat Contest::run(const Sample& sample) {
  std::vector<const Contestant*> contestants;
  for (const Contestant& contestant : contestants_) contestants.push_back(&contestant);
  const RaceResult result = race_on(sample, contestants, "the cases");
  for (const auto& [contestant, reason] : result.skipped) {
    if (reason != SkipReason::kNeedsPermutation) {
      note_skipped(*contestant, reason, "");
    } else if (contestant->was_named) {
      fail("algorithm {} takes only a permutation of consecutive numbers; choose auto or merge", contestant->name);
    }
  }
  if (!result.is_whole) {
    console_.report({Severity::kWarning, Place(),
                     fmt::format("timing only the first {} of {}", plural(result.cases, "case"), sample.origin)});
  }
  return {result};
}

std::vector<Heat> Contest::run(const Sweep& sweep) {
  std::vector<Heat> heats;
  for (const Pattern pattern : sweep.patterns) {
    Forecasts forecasts;
    for (const std::uint32_t size : sweep.sizes) heats.push_back(run_heat(sweep, pattern, size, forecasts));
  }
  return heats;
}

RaceResult Contest::race_on(const Sample& sample, std::span<const Contestant* const> contestants,
                            std::string_view subject) {
  return race(contestants, sample, rules_, [&](std::string_view stage) {
    console_.show_progress([&] { return fmt::format("timing {}: {}", subject, stage); });
  });
}

Heat Contest::run_heat(const Sweep& sweep, Pattern pattern, std::uint32_t size, Forecasts& forecasts) {
  Heat heat{{}, kPatternNames.at(static_cast<std::size_t>(pattern)), size};
  const std::string subject = fmt::format("{} at size {} ({} of {})", heat.pattern, size, ++heats_begun_,
                                          sweep.patterns.size() * sweep.sizes.size());
  const auto drop = [&](const Contestant& contestant, SkipReason reason) {
    const std::string of_pattern = reason == SkipReason::kQuadratic ? "" : fmt::format(" of pattern {}", heat.pattern);
    if (reason == SkipReason::kNeedsPermutation) {
      note_skipped(contestant, reason, of_pattern);
    } else if (forecasts[&contestant].give_up()) {
      note_skipped(contestant, reason, fmt::format("{} from size {} on", of_pattern, size));
    }
  };
  std::vector<const Contestant*> contestants;
  for (const Contestant& contestant : contestants_) {
    forecasts[&contestant].exceeds(size, rules_.give_up_seconds) ? drop(contestant, SkipReason::kTooSlow)
                                                                 : contestants.push_back(&contestant);
  }
  if (contestants.empty()) return heat;
  heat.result = race_on(sweep_sample(pattern, size, sweep.making), contestants, subject);
  for (const Timing& timing : heat.result.timings) forecasts[timing.contestant].add(size, timing.nanoseconds.median);
  for (const auto& [contestant, reason] : heat.result.skipped) drop(*contestant, reason);
  return heat;
}

void Contest::note_skipped(const Contestant& contestant, SkipReason reason, std::string_view where) {
  std::string cause =
      fmt::format("one count would take more than {:g} s; --give-up allows more", rules_.give_up_seconds);
  if (reason == SkipReason::kQuadratic) cause = "it takes quadratic time; name it with -a to time it anyway";
  if (reason == SkipReason::kNeedsPermutation) cause = "it takes only a permutation of consecutive numbers";
  const auto [note, is_new] = notes_.insert(fmt::format("{} is left out{}: {}", escape(contestant.name), where, cause));
  if (is_new) console_.report({Severity::kWarning, Place(), *note});
}

}  // namespace loyd
