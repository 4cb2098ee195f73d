// The boards of a caller's array, with their goals.
#pragma once

#include "cpp/array_cases.hpp"
#include "cpp/calls.hpp"
#include "puzzle/target.hpp"

namespace loyd {

class BatchBoards {
 public:
  BatchBoards(const batch::Array& boards, const batch::Goals& goals);

  [[nodiscard]] const ArrayCases& boards() const { return boards_; }

  /// Throws at the first board or goal that is no permutation.
  [[nodiscard]] batch::Results<std::uint8_t> decide_all(const batch::Options& options) const;

  void read_board_and_goal(std::size_t index, Tools& tools, std::vector<Tile>& board, std::vector<Tile>& goal) const;

 private:
  void decide_some(std::size_t first, std::span<std::uint8_t> out, Tools& tools) const;

  ArrayCases boards_;
  Target target_;
  std::optional<ArrayCases> own_goals_;  ///< if the boards do not all share one goal
};

/// Throws unless the array holds just one board.
GivenBoard read_goal(const batch::Array& goal);

}  // namespace loyd
