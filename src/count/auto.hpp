// `auto`, and the algorithms that it chooses among.
#pragma once

#include "count/algorithm.hpp"
#include "count/value_range.hpp"

namespace loyd {

CountBoard count_board_automatically, count_board_by_partition, count_board_by_bitset;
CountFragments count_fragments_automatically, count_fragments_by_partition;
CountValues count_values_automatically, count_values_by_merge, count_values_naively;

/// As `count_values_by_merge`, for one or more values whose range is known.
std::uint64_t count_range_by_merge(std::span<const Value> values, ValueRange range, CountContext context);

}  // namespace loyd
