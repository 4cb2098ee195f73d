// `auto`: the fastest count for the case at hand. bench/count_bench.cpp measures the choices.
#include "count/auto.hpp"

#include "base/parallel.hpp"
#include "count/sort.hpp"
#include "count/sorted.hpp"

namespace loyd {

bool finds_parity_alone(Need need, SimdLevel level, std::size_t cells) {
  return need == Need::kParity && cells > (level == SimdLevel::kScalar ? kMostInLane : kMostInTinyBoard);
}

bool has_many_ties(std::uint64_t most, std::size_t size) {
  // Splitting by range beats a merge while the last splits still have a few vectors to work on.
  constexpr std::size_t kLeastRepeats = 8;
  return most < std::min(size, kNarrowValues) / kLeastRepeats;
}

Tally count_board_automatically(const JoinedNumbers& tiles, Need need, CountContext context) {
  if (context.kernels.level != SimdLevel::kScalar || tiles.size() <= kMostInWord)
    return count_board_by_partition(tiles, need, context);
  if (const auto tally = count_if_sorted(tiles)) return *tally;
  if (finds_parity_alone(need, context.kernels.level, tiles.size())) return find_parity(tiles, context.scratch);
  // Without vectors a split takes one value at a time, and loses to the bitset unless enough threads share the work.
  constexpr std::size_t kEnoughThreads = 3;
  if (context.scratch.parallel && tiles.size() > kNarrowValues && threads_at_hand() >= kEnoughThreads)
    return count_board_by_partition(tiles, need, context);
  return count_board_by_bitset(tiles, need, context);
}

std::optional<std::uint64_t> count_values_automatically(const JoinedNumbers& values, CountContext context) {
  constexpr std::size_t kMostForAllPairs = 14;
  if (std::array<Value, kMostForAllPairs> room; values.size() <= room.size())
    return count_values_naively(values.read(0, room.size(), room.data()), context);

  const Offsets offsets = offsets_of(values, context);
  const auto count = offsets.count_as_board(
      [&](const JoinedNumbers& tiles) { return count_board_automatically(tiles, Need::kCount, context); });
  if (count) return count;
  if (has_many_ties(offsets.most, values.size())) return count_ties(offsets, context);
  if (const auto by_ranks = count_few_values(values, context)) return by_ranks;
  // A merge of wide keys has half as many lanes, and unless it is short loses to a sort and a count of the order.
  if (offsets.most <= std::numeric_limits<Tile>::max() || values.size() <= kMostInLane)
    return count_offsets_by_merge(offsets, context);
  // A permutation has as many inversions as its inverse.
  return count_permutation(sorted_positions(values, context), context);
}

std::uint64_t count_permutation(std::span<const Tile> permutation, CountContext context) {
  return count_board_automatically(JoinedNumbers(permutation), Need::kCount, context).with_blank();
}

}  // namespace loyd
