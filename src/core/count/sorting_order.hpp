// Turns a sequence into a permutation with as many inversions, for the counts that take nothing else. It shares no
// code with count/sort.hpp, so that a cross-check does not either.
#pragma once

#include "count/algorithm.hpp"

namespace loyd {

/// The positions of the values in a stable sort, in `scratch.converted`. They are the inverse of the ranks, and a
/// permutation has as many inversions as its inverse.
std::span<const Tile> sorting_order(std::span<const Value> values, Scratch& scratch);

}  // namespace loyd
