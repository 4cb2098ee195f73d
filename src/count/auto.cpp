// `auto`: the fastest exact count for the case at hand. bench/count_bench.cpp measures the choices.
#include "count/value_range.hpp"

namespace loyd {

CountBoard count_board_by_partition, count_board_by_bitset;
CountValues count_values_by_merge, count_values_naively;

Tally count_board_automatically(std::span<const Tile> tiles, CountContext context) {
  // Without vectors a split takes one value at a time, and loses to the bitset until that outgrows the caches.
  const bool prefers_bitset = context.kernels.level == SimdLevel::kScalar && tiles.size() > kSmallBoardCells;
  return prefers_bitset ? count_board_by_bitset(tiles, context) : count_board_by_partition(tiles, context);
}

std::uint64_t count_values_automatically(std::span<const Value> values, CountContext context) {
  constexpr std::size_t kMostForAllPairs = 24;
  if (values.size() <= kMostForAllPairs) return count_values_naively(values, context);
  const auto count = count_as_permutation(count_board_automatically, values, range_of(values, context), context);
  return count ? *count : count_values_by_merge(values, context);
}

}  // namespace loyd
