// Pairs of columns, turned into what the algorithms count: one sequence of integers.
#pragma once

#include <vector>

#include "count/algorithm.hpp"
#include "puzzle/pair_tally.hpp"

namespace loyd {

/// A column that is sorted once, to be compared with many others.
struct RankedColumn {
  std::vector<Tile> order;            ///< the rows by rising value
  std::vector<std::uint8_t> repeats;  ///< 1 where a row of `order` has the value of the one before
  std::vector<Tile> ranks;            ///< for each row, how many different values are below its own
  std::vector<Tile> first_place;      ///< for each rank, where its rows start in `order`
  std::uint64_t tied_pairs = 0;
};

// Counter says what these do.
Ties order_by(Fragments x, Fragments y, Tile* out, CountContext context);
PairTally count_pairs(const Numbers& x, const Numbers& y, CountContext context);
RankedColumn rank_column(const Numbers& values, CountContext context);
PairTally count_pairs(const RankedColumn& x, const RankedColumn& y, CountContext context);

}  // namespace loyd
