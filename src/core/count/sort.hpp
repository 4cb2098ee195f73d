// A stable sort by keys of any range.
#pragma once

#include "count/algorithm.hpp"

namespace loyd {

/// Writes the items to `out` in the order of their keys. Null `items` stand for the positions 0, 1, 2 and so on. If
/// `repeats` is not null, it gets 1 for each place whose key equals the one before, and else 0. Item is Tile or Value.
/// The sort uses `first` and `second` of the scratch memory.
template <class Item>
void sort_by(const JoinedNumbers& keys, const JoinedNumbers* items, Item* out, std::uint8_t* repeats,
             CountContext context);

/// The positions of the keys in a stable sort, in `converted` of the scratch memory.
std::span<const Tile> sorted_positions(const JoinedNumbers& keys, CountContext context);

}  // namespace loyd
