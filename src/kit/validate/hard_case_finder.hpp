// Finds the first case of each hard kind in a problem's files.
#pragma once

#include "diagnose/repeat_filter.hpp"
#include "validate/coverage.hpp"

namespace loyd {

/// Takes the batches in order.
class HardCaseFinder {
 public:
  explicit HardCaseFinder(const HardCases& hard) : hard_(hard) {}

  /// Adds to `found` what it lacks, of the kinds that `known` lacks too.
  void search(Cases& cases, const Coverage& known, Coverage& found);

 private:
  bool has_long_cycle(Fragments numbers, std::size_t cells);
  /// Every place of each value that stands twice is in the result, and a few other values are.
  std::vector<Value> likely_ties(Fragments values, std::size_t length);
  bool has_ties(Fragments values, std::size_t length);
  /// Whether one value takes more than half the places.
  bool has_majority(Fragments values, std::size_t length);

  const HardCases& hard_;
  std::size_t cells_before_ = 0;  ///< of the last case, if that may be large
  std::vector<Tile> next_cell_;
  RepeatFilter repeats_;
};

}  // namespace loyd
