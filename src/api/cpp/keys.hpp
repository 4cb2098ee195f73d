// From a caller's numbers to the types that a Counter takes.
#pragma once

#include "count/counter.hpp"
#include "loyd/inversions.hpp"
#include "puzzle/range.hpp"

namespace loyd {

/// Integers in the same order as a caller's values.
struct Keys {
  Numbers numbers;
  /// Set if some values are NaN, whose keys then lie outside this range.
  std::optional<ValueRange> without_nan = {};

  [[nodiscard]] bool is_nan(std::size_t index) const {
    return without_nan && !without_nan->contains(number_at(numbers, index));
  }
  /// The index of the first NaN, of which there must be one.
  [[nodiscard]] std::size_t first_nan() const;
  [[nodiscard]] Keys part(std::size_t first, std::size_t count) const {
    return {slice(numbers, first, count), without_nan};
  }
};

/// The values are copied to `room` only if their bits have to change.
Keys keys_of(ValueSpan values, Buffer& room, const Counter& counter);

/// `name` is what the caller calls the array, or empty if there is only one.
[[noreturn]] void refuse_nan(std::string_view index, std::string_view name = "");

/// The tiles of boards of `cells` cells. A number that is no tile stays one that is none.
Numbers tiles_of(ValueSpan numbers, std::size_t cells, Buffer& room, const Counter& counter);

}  // namespace loyd
