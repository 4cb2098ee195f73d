// The races of one benchmark, with the progress and the notes that go to standard error.
#pragma once

#include "bench/sweep.hpp"

namespace loyd {

RaceResult time_sample(std::span<const Contestant> contestants, const Sample& sample, const RaceRules& rules,
                       Console& console);

/// A result for each pattern and size: pattern by pattern, with rising sizes.
std::vector<RaceResult> time_sweep(std::span<const Contestant> contestants, const Sweep& sweep, const RaceRules& rules,
                                   Console& console);

}  // namespace loyd
