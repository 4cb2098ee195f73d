// `auto`, and the counts that it chooses among.
#pragma once

#include "count/algorithm.hpp"
#include "count/offsets.hpp"
#include "puzzle/pair_tally.hpp"

namespace loyd {

CountBoard count_board_automatically, count_board_by_partition, count_board_by_bitset;
CountSequence count_values_automatically, count_values_by_merge;
/// Counts a permutation of 0..n-1 as a sequence.
std::uint64_t count_permutation(std::span<const Tile> permutation, CountContext context);
std::uint64_t count_values_naively(std::span<const Value> values, CountContext context);

/// Whether `auto` finds only the parity of a board with so many cells.
bool finds_parity_alone(Need need, SimdLevel level, std::size_t cells);

/// Whether `count_ties` suits `size` offsets of up to `most`.
bool has_many_ties(std::uint64_t most, std::size_t size);

Tally find_parity(const JoinedNumbers& tiles, Scratch& scratch);
std::uint64_t count_offsets_by_merge(const Offsets& offsets, CountContext context);
/// Counts a sequence with a small range: `offsets.most` must be below kNarrowValues.
std::uint64_t count_ties(const Offsets& offsets, CountContext context);
/// Counts a sequence of few different values, in any range. The result is empty if there are many.
std::optional<std::uint64_t> count_few_values(const JoinedNumbers& values, CountContext context);
/// Counts the pairs of rows of two columns from a contingency table, if both have few different values.
std::optional<PairTally> count_pairs_by_table(const JoinedNumbers& x, const JoinedNumbers& y, CountContext context);

}  // namespace loyd
