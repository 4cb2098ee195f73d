// The job of `bench`.
#pragma once

#include "bench/sweep.hpp"
#include "commands/settings.hpp"

namespace loyd {

struct BenchSettings : Settings {
  std::vector<const Algorithm*> algorithms;  ///< empty: all that are feasible
  std::vector<std::string> function_files;
  RaceRules rules;
  std::optional<Sweep> sweep;  ///< in place of the inputs
  std::optional<std::string> chart_path;
  bool states_conditions = false;
};

/// Times the contestants on cases held in memory, and prints them ranked. Throws if one of them counts wrongly.
Status run_benchmark(const BenchSettings& settings, Console& console);

}  // namespace loyd
