// The vector levels, and the choice among them at run time.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace loyd {

enum class SimdLevel : std::uint8_t { kAvx512, kAvx2, kNeon, kScalar };

/// The levels that this CPU has and the operating system has switched on, best first. The last is the scalar level.
std::vector<SimdLevel> supported_levels();

/// The level named `pinned`, or the first one if that is empty. Throws if the name is unknown or not among `levels`.
SimdLevel choose_level(const std::vector<SimdLevel>& levels, std::string_view pinned);

/// The level that this process uses: the one that LOYD_SIMD names, or the best for this CPU.
SimdLevel active_level();

std::string_view name_of(SimdLevel level);

}  // namespace loyd
