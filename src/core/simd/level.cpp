#include "simd/level.hpp"

#include <algorithm>
#include <array>

#include "base/fault.hpp"

namespace loyd {
namespace {

constexpr std::array<std::string_view, 4> kNames = {"avx512", "avx2", "neon", "scalar"};

}  // namespace

std::vector<SimdLevel> supported_levels() {
  using enum SimdLevel;
#if defined(__x86_64__)
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") || !__builtin_cpu_supports("bmi2"))
    return {kScalar};
  const bool has_avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                          __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                          __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2") &&
                          __builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("gfni");
  return has_avx512 ? std::vector{kAvx512, kAvx2, kScalar} : std::vector{kAvx2, kScalar};
#elif defined(__aarch64__)
  return {kNeon, kScalar};
#else
  return {kScalar};
#endif
}

SimdLevel choose_level(const std::vector<SimdLevel>& levels, std::string_view pinned) {
  if (pinned.empty()) return levels.front();
  for (const SimdLevel level : levels) {
    if (name_of(level) == pinned) return level;
  }
  if (std::ranges::find(kNames, pinned) == kNames.end())
    fail("LOYD_SIMD is {}, but must be {}", quote(pinned), one_of({kNames.begin(), kNames.end()}));
  fail("LOYD_SIMD asks for {}, which this CPU lacks; its best level is {}", pinned, name_of(levels.front()));
}

SimdLevel active_level() {
  static const SimdLevel level = choose_level(supported_levels(), environment_variable("LOYD_SIMD"));
  return level;
}

std::string_view name_of(SimdLevel level) { return kNames.at(static_cast<std::size_t>(level)); }

}  // namespace loyd
