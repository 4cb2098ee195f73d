// `auto`, and the algorithms that it chooses among.
#pragma once

#include "count/algorithm.hpp"

namespace loyd {

CountBoard count_board_automatically, count_board_by_partition, count_board_by_bitset;
CountFragments count_fragments_automatically, count_fragments_by_partition;
CountValues count_values_automatically, count_values_by_merge, count_values_naively;

}  // namespace loyd
