// Times contestants against each other on one sample: a warm-up that checks their counts, and then rounds in turn.
#pragma once

#include "bench/figure.hpp"
#include "bench/timer.hpp"

namespace loyd {

struct Timing {
  const Contestant* contestant = nullptr;
  Figure nanoseconds;  ///< for an element
};

struct RaceResult {
  std::vector<Timing> timings;  ///< the fastest first
  std::vector<std::pair<const Contestant*, SkipReason>> skipped;
  std::size_t cases = 0;  ///< the first of the sample, which were timed
  std::size_t elements = 0;
  bool is_whole = true;      ///< false if the sample or its origin has more cases
  std::string_view pattern;  ///< of a sweep
  std::uint32_t size = 0;    ///< of a sweep; 0 for a file
};

/// Receives "warm-up" or "round 2 of 3" again and again, for the progress line.
using StageSink = std::function<void(std::string_view stage)>;

/// Throws if a count is wrong, or a function fails.
RaceResult race(std::span<const Contestant* const> contestants, const Sample& sample, const RaceRules& rules,
                const StageSink& show_stage);

}  // namespace loyd
