// The values from one to another.
#pragma once

#include <fmt/format.h>

#include "puzzle/numbers.hpp"

namespace loyd {

struct ValueRange {
  Value least;
  Value most;

  [[nodiscard]] bool contains(Value value) const { return least <= value && value <= most; }
  /// One less than the number of its values, which 64 bits may not hold.
  [[nodiscard]] std::uint64_t span() const {
    return static_cast<std::uint64_t>(most) - static_cast<std::uint64_t>(least);
  }
  [[nodiscard]] std::string text() const {
    return least == most ? std::to_string(least) : fmt::format("{}..{}", least, most);
  }
};

}  // namespace loyd
