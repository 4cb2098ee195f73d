// `auto`, and the counts that it chooses among.
#pragma once

#include "count/algorithm.hpp"
#include "count/offsets.hpp"

namespace loyd {

CountJoinedBoard count_board_automatically, count_board_by_partition, count_board_by_bitset;
CountJoinedValues count_values_automatically, count_values_by_merge;
CountValues count_values_naively;

/// Whether `auto` may find only the parity of such a board.
bool finds_parity_alone(Need need, SimdLevel level, std::size_t cells);

Tally find_parity(const JoinedNumbers& tiles, Workspace& workspace);
std::uint64_t count_offsets_by_merge(const Offsets& offsets, CountContext context);
/// `offsets.most` is below kNarrowValues.
std::uint64_t count_ties(const Offsets& offsets, CountContext context);
/// Empty unless there are few different values. They may have any range.
std::optional<std::uint64_t> count_few_values(const JoinedNumbers& values, CountContext context);

}  // namespace loyd
