// What the rounds of one measurement gave.
#pragma once

#include <algorithm>
#include <vector>

namespace loyd {

struct Figure {
  double median = 0;
  double least = 0;
  double most = 0;

  /// `rounds` must not be empty.
  static Figure of(std::vector<double> rounds) {
    std::ranges::sort(rounds);
    return {(rounds[(rounds.size() - 1) / 2] + rounds[rounds.size() / 2]) / 2, rounds.front(), rounds.back()};
  }

  [[nodiscard]] double spread() const { return (most - least) / median; }
};

}  // namespace loyd
