// The values from one to another.
#pragma once

#include <fmt/format.h>

#include <limits>

#include "puzzle/numbers.hpp"

namespace loyd {

template <class Number>
struct Interval {
  Number least;
  Number most;

  [[nodiscard]] bool contains(Number number) const { return least <= number && number <= most; }
  /// One less than the number of its values, which 64 bits may not hold.
  [[nodiscard]] std::uint64_t span() const {
    return static_cast<std::uint64_t>(most) - static_cast<std::uint64_t>(least);
  }
  [[nodiscard]] std::string text() const {
    return least == most ? std::to_string(least) : fmt::format("{}..{}", least, most);
  }
  /// Its ends have passed each other if the two have nothing in common.
  [[nodiscard]] Interval overlap(Interval other) const {
    return {std::max(least, other.least), std::min(most, other.most)};
  }
  void widen(Interval other) { *this = {std::min(least, other.least), std::max(most, other.most)}; }
  bool operator==(const Interval&) const = default;
};

using ValueRange = Interval<Value>;
using Range = Interval<std::uint32_t>;  ///< of sides, lengths or moves

// Any number widens these.
constexpr ValueRange kNoValues{std::numeric_limits<Value>::max(), std::numeric_limits<Value>::min()};
constexpr Range kNoRange{~0U, 0};

}  // namespace loyd
