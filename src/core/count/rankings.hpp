// Decimal values, and pairs of columns, turned into what the algorithms count: one sequence of integers.
#pragma once

#include <bit>

#include "count/algorithm.hpp"

namespace loyd {

/// Keeps the order of the numbers, with -0.0 equal to 0.0. A NaN has no place in that order: the caller refuses it.
constexpr Value ordered_value(double number) {
  const auto bits = std::bit_cast<Value>(number);
  const Value magnitude = bits & std::numeric_limits<Value>::max();
  return bits < 0 ? -magnitude : magnitude;
}

/// Writes `values` to `out` in the order of the equally long column `by`, and rising where that has ties. Their
/// inversions are then the discordant pairs. `out` may be where either column lies. Uses the scratch's `first` and
/// `second`.
void order_by(std::span<const Value> values, std::span<const Value> by, Value* out, Scratch& scratch);

}  // namespace loyd
