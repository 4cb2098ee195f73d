#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "puzzle.hpp"

namespace standalone {

/// A bit for each cell.
using CellSet = std::uint64_t;
static_assert(kMostCellsToSearch <= 64, "a set of cells must fit in one number");

inline CellSet only(int cell) { return CellSet{1} << cell; }

/// For each way to place a group of tiles, the fewest moves of those tiles that bring them home. The index of a
/// placement has the tiles' cells as its digits, in the base of the number of cells.
class TableBuilder {
 public:
  TableBuilder(Grid grid, std::vector<int> homes)
      : grid_(grid), cells_(grid.rows * grid.columns), homes_(std::move(homes)) {
    for (int cell = 0; cell < cells_; ++cell) {
      all_ |= only(cell);
      if (cell % grid.columns == 0) first_column_ |= only(cell);
    }
  }

  /// A breadth-first search from the goal. Other tiles move for free, so a state is a placement and the region of
  /// other cells that holds the blank.
  std::vector<unsigned char> build(int blank_home) {
    int size = 1;
    int goal = 0;
    CellSet taken = 0;
    for (const int home : homes_) {
      goal += home * size;
      size *= cells_;
      taken |= only(home);
    }
    moves_.assign(size, 0);
    reached_.assign(size, 0);
    reach(goal, taken, blank_home, 0);
    for (int moves = 1; !next_.empty(); ++moves) {
      for (const State& state : std::exchange(next_, {})) expand(state, moves);
    }
    return std::move(moves_);
  }

 private:
  struct State {
    int index;
    CellSet taken;
    CellSet region;
  };

  CellSet around(CellSet cells) const {
    const CellSet sideways = (cells << 1 & ~first_column_) | (cells & ~first_column_) >> 1;
    return (sideways | cells << grid_.columns | cells >> grid_.columns) & all_;
  }

  void reach(int index, CellSet taken, int blank, int moves) {
    if ((reached_[index] & only(blank)) != 0) return;
    CellSet region = only(blank);
    for (CellSet before = 0; region != before;) before = std::exchange(region, region | (around(region) & ~taken));
    if (reached_[index] == 0) moves_[index] = static_cast<unsigned char>(moves);
    reached_[index] |= region;
    next_.push_back({index, taken, region});
  }

  void expand(const State& state, int moves) {
    int digits = state.index;
    for (int tile = 0, weight = 1; tile < static_cast<int>(homes_.size()); ++tile, weight *= cells_, digits /= cells_) {
      const int from = digits % cells_;
      const CellSet ways = around(only(from)) & state.region;
      for (const int to : {from - grid_.columns, from - 1, from + 1, from + grid_.columns}) {
        if (to < 0 || to >= cells_ || (ways & only(to)) == 0) continue;
        reach(state.index + (to - from) * weight, state.taken ^ only(from) ^ only(to), from, moves);
      }
    }
  }

  Grid grid_;
  int cells_;
  std::vector<int> homes_;
  CellSet all_ = 0;
  CellSet first_column_ = 0;
  std::vector<unsigned char> moves_;
  std::vector<CellSet> reached_;  ///< the cells of the blank that each placement has been reached with
  std::vector<State> next_;
};

/// A move shifts a tile of one group only, so the sum over all groups is a lower bound of a solution's length (Korf and
/// Felner, "Disjoint pattern database heuristics", 2002).
struct PatternTables {
  /// A tile adds `weight` times its cell to the index of its group's placement.
  struct Digit {
    int group = 0;
    int weight = 0;  ///< 0 for the blank
  };

  std::vector<Digit> digits;                      ///< for the tile of each home
  std::vector<std::vector<unsigned char>> moves;  ///< for each group
};

/// Tiles whose homes are close get in each other's way most. So a group starts far from the blank's home, and takes the
/// nearest tiles while its table stays within `most_entries`.
inline PatternTables build_tables(Grid grid, int blank_home, int most_entries) {
  const int cells = grid.rows * grid.columns;
  PatternTables tables;
  tables.digits.resize(cells);
  std::vector<int> rest(cells);
  std::iota(rest.begin(), rest.end(), 0);
  rest.erase(rest.begin() + blank_home);
  while (!rest.empty()) {
    std::vector<int> group;
    const auto remoteness = [&](int home) {
      int sum = 0;
      for (const int member : group) sum += steps_between(grid, home, member);
      return std::make_pair(sum, -steps_between(grid, home, blank_home));
    };
    for (int weight = 1; weight <= most_entries / cells && !rest.empty(); weight *= cells) {
      const auto nearest = std::min_element(rest.begin(), rest.end(),
                                            [&](int one, int other) { return remoteness(one) < remoteness(other); });
      tables.digits[*nearest] = {static_cast<int>(tables.moves.size()), weight};
      group.push_back(*nearest);
      rest.erase(nearest);
    }
    tables.moves.push_back(TableBuilder(grid, group).build(blank_home));
  }
  return tables;
}

}  // namespace standalone
