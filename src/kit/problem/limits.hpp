// What a problem's statement lets a solution use.
#pragma once

#include <cstdint>

namespace loyd {

struct Limits {
  double seconds = 1;  ///< of CPU time
  std::uint64_t memory_bytes = std::uint64_t{128} << 20;
  std::uint64_t stack_bytes = memory_bytes;
  bool is_stack_given = false;
};

}  // namespace loyd
