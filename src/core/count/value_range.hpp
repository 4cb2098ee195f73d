// The least and the greatest of some numbers.
#pragma once

#include <limits>

#include "kernels/kernels.hpp"
#include "puzzle/range.hpp"

namespace loyd {

inline ValueRange range_of_values(Fragments values, const Kernels& kernels) {
  ValueRange range = kNoValues;
  const auto add = [&](auto part) {
    if (!part.empty()) kernels.of(part).extend_range(part.data(), part.size(), range.least, range.most);
  };
  for (const Numbers& fragment : values) std::visit(add, fragment);
  return range;
}

}  // namespace loyd
