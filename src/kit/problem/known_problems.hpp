// The judges' problems. A problem is a list of long options, so it needs no code of its own.
#pragma once

#include <span>
#include <string_view>

namespace loyd {

struct KnownProblem {
  std::string_view name;
  std::string_view summary;
  std::string_view file;  ///< as a problem file has it
};

std::span<const KnownProblem> known_problems();

}  // namespace loyd
