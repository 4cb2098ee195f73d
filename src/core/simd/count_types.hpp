// What the counting operations of every vector level take and return.
#pragma once

#include <cstdint>

#include "simd/vector.hpp"

namespace loyd::simd {

struct LeafCount {
  std::uint32_t inversions;
  bool is_permutation;
};

}  // namespace loyd::simd
