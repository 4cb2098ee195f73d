// The vector levels, and the choice among them at run time.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace loyd {

enum class SimdLevel : std::uint8_t { kAvx512, kAvx2, kNeon, kScalar };

/// What the CPU has and the operating system has switched on.
struct CpuFeatures {
  bool neon = false;
  bool avx2 = false;
  bool bmi = false;  ///< BMI1 and BMI2
  bool avx512f = false;
  bool avx512bw = false;
  bool avx512vl = false;
  bool avx512dq = false;
  bool avx512vbmi = false;
  bool avx512vbmi2 = false;
  bool avx512vpopcntdq = false;
  bool gfni = false;
};

CpuFeatures detect_cpu_features();

/// The levels that a CPU can run, best first. The last is always the scalar level.
std::vector<SimdLevel> supported_levels(const CpuFeatures& cpu = detect_cpu_features());

/// The level named `pinned`, or the best one if that is empty. Throws if the name is unknown or the CPU lacks it.
SimdLevel choose_level(const CpuFeatures& cpu, std::string_view pinned);

/// The level that this process uses: the one that LOYD_SIMD names, or the best for this CPU.
SimdLevel active_level();

std::string_view name_of(SimdLevel level);

}  // namespace loyd
