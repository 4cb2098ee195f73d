// What the range of a sequence allows: narrow keys, or an algorithm for permutations.
#pragma once

#include "count/algorithm.hpp"

namespace loyd {

struct ValueRange {
  Value least;
  std::uint64_t spread;  ///< the largest minus the least

  [[nodiscard]] std::uint64_t offset_of(Value value) const {
    return static_cast<std::uint64_t>(value) - static_cast<std::uint64_t>(least);
  }
};

/// `values` must not be empty.
ValueRange range_of(std::span<const Value> values, CountContext context);

/// Empty unless the values are a permutation of consecutive numbers.
std::optional<std::uint64_t> count_as_permutation(CountBoard* count_board, std::span<const Value> values,
                                                  ValueRange range, CountContext context);

}  // namespace loyd
