#include "simd/level.hpp"

#include <algorithm>
#include <array>

#include "base/fault.hpp"

namespace loyd {
namespace {

constexpr std::array<std::string_view, 4> kNames = {"avx512", "avx2", "neon", "scalar"};

}  // namespace

CpuFeatures detect_cpu_features() {
  CpuFeatures cpu;
#if defined(__x86_64__)
  __builtin_cpu_init();
  cpu.avx2 = __builtin_cpu_supports("avx2");
  cpu.bmi = __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
  cpu.avx512f = __builtin_cpu_supports("avx512f");
  cpu.avx512bw = __builtin_cpu_supports("avx512bw");
  cpu.avx512vl = __builtin_cpu_supports("avx512vl");
  cpu.avx512dq = __builtin_cpu_supports("avx512dq");
  cpu.avx512vbmi = __builtin_cpu_supports("avx512vbmi");
  cpu.avx512vbmi2 = __builtin_cpu_supports("avx512vbmi2");
  cpu.avx512vpopcntdq = __builtin_cpu_supports("avx512vpopcntdq");
  cpu.gfni = __builtin_cpu_supports("gfni");
#elif defined(__aarch64__)
  cpu.neon = true;  // Part of the base architecture.
#endif
  return cpu;
}

std::vector<SimdLevel> supported_levels(const CpuFeatures& cpu) {
  const bool avx2 = cpu.avx2 && cpu.bmi;
  const bool avx512 = avx2 && cpu.avx512f && cpu.avx512bw && cpu.avx512vl && cpu.avx512dq && cpu.avx512vbmi &&
                      cpu.avx512vbmi2 && cpu.avx512vpopcntdq && cpu.gfni;
  std::vector<SimdLevel> levels;
  if (avx512) levels.push_back(SimdLevel::kAvx512);
  if (avx2) levels.push_back(SimdLevel::kAvx2);
  if (cpu.neon) levels.push_back(SimdLevel::kNeon);
  levels.push_back(SimdLevel::kScalar);
  return levels;
}

SimdLevel choose_level(const CpuFeatures& cpu, std::string_view pinned) {
  const std::vector<SimdLevel> levels = supported_levels(cpu);
  if (pinned.empty()) return levels.front();
  for (const SimdLevel level : levels) {
    if (name_of(level) == pinned) return level;
  }
  if (std::ranges::find(kNames, pinned) == kNames.end())
    fail("LOYD_SIMD is {}, but must be {}", quote(pinned), one_of({kNames.begin(), kNames.end()}));
  fail("LOYD_SIMD asks for {}, which this CPU lacks; its best level is {}", pinned, name_of(levels.front()));
}

SimdLevel active_level() {
  static const SimdLevel level = choose_level(detect_cpu_features(), environment_variable("LOYD_SIMD"));
  return level;
}

std::string_view name_of(SimdLevel level) { return kNames.at(static_cast<std::size_t>(level)); }

}  // namespace loyd
