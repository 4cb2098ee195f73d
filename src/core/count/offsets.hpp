// A sequence less its least value. It has the same inversions, and its range tells which counts can take it.
#pragma once

#include <optional>

#include "count/algorithm.hpp"
#include "puzzle/range.hpp"

namespace loyd {

struct Offsets {
  JoinedNumbers numbers;
  std::uint64_t most;

  /// Counts the offsets by `count_board(numbers)`. The result is empty unless they are a permutation.
  template <class CountAsBoard>
  [[nodiscard]] std::optional<std::uint64_t> count_as_board(const CountAsBoard& count_board) const {
    const Tally tally = most == numbers.size() - 1 ? count_board(numbers) : Tally{};
    if (!tally.is_permutation) return std::nullopt;
    return tally.with_blank();
  }
};

// For both of these, `values` must not be empty.
ValueRange range_of(const JoinedNumbers& values, const Kernels& kernels, bool parallel);
Offsets offsets_of(const JoinedNumbers& values, CountContext context);

}  // namespace loyd
