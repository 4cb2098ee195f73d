// How two columns order the pairs of their rows, and Kendall's tau from that.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

#include "puzzle/tally.hpp"

namespace loyd {

/// The pairs of rows with equal values. A pair that is tied in both columns counts in all three numbers.
struct Ties {
  std::uint64_t in_x = 0;
  std::uint64_t in_y = 0;
  std::uint64_t in_both = 0;
};

/// Each pair of rows counts in just one of the numbers.
struct PairTally {
  std::uint64_t concordant = 0;
  std::uint64_t discordant = 0;
  std::uint64_t tied_x = 0;
  std::uint64_t tied_y = 0;
  std::uint64_t tied_both = 0;

  static PairTally of(std::uint64_t rows, std::uint64_t discordant, Ties ties) {
    return {pairs(rows) - discordant - (ties.in_x + ties.in_y - ties.in_both), discordant, ties.in_x - ties.in_both,
            ties.in_y - ties.in_both, ties.in_both};
  }

  /// Tau-b, of Kendall, "The treatment of ties in ranking problems" (1945). It is NaN if a column is constant.
  [[nodiscard]] double tau() const {
    const std::uint64_t untied = concordant + discordant;
    const double scale = std::sqrt(static_cast<double>(untied + tied_x) * static_cast<double>(untied + tied_y));
    if (scale == 0) return std::numeric_limits<double>::quiet_NaN();
    return static_cast<double>(static_cast<std::int64_t>(concordant - discordant)) / scale;
  }

  bool operator==(const PairTally&) const = default;
};

}  // namespace loyd
