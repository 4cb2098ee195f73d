// `partition`: a radix sort from the top bit down, for permutations only.
//
// Two values are in or out of order by the highest bit in which they differ. A stable split by the top bit counts the
// inversions that this bit decides; the rest lie within the halves. In a permutation each half has a known size and
// each last group of values is complete, which is the whole check for repeats. Work O(n log n), span O(log^2 n).
#include <algorithm>
#include <bit>
#include <vector>

#include "base/parallel.hpp"
#include "count/algorithm.hpp"
#include "count/monotone.hpp"

namespace loyd {
namespace {

/// Threads share a split of this many values or more, which costs them an extra copy.
constexpr std::size_t kSharedSplitValues = std::size_t{1} << 19;
/// Below this many levels the halves keep the threads busy by themselves.
constexpr unsigned kSharedSplitLevels = 2;
constexpr std::size_t kPieceValues = std::size_t{1} << 15;

class Partition {
 public:
  explicit Partition(CountContext context) : kernels_(context.kernels), parallel_(context.workspace.parallel) {}

  /// Counts values that must be a permutation of base, base + 1, ... `free` is as long as they are, and so is `spare`,
  /// which may be where they lie. The blank is an ordinary value here.
  [[nodiscard]] Tally count(std::span<const Tile> values, Tile base, Tile* free, Tile* spare, unsigned level) const {
    const std::size_t size = values.size();
    if (const auto inversions = count_if_monotone(values, base)) return {*inversions, 0, true};
    if (size <= kNarrowValues) return kernels_.count_narrow(values.data(), size, base, free);

    const auto bit = static_cast<unsigned>(std::bit_width(size - 1)) - 1;
    SplitResult split{};
    if (parallel_ && level < kSharedSplitLevels && size >= kSharedSplitValues) {
      split = split_in_pieces(values, bit, free, spare);
      std::swap(free, spare);
    } else {
      split = kernels_.split(values.data(), size, bit, free);
    }
    const std::size_t half = std::size_t{1} << bit;
    if (split.lows != half) return {};

    Tally low;
    Tally high;
    fork_join(
        parallel_,
        [&] {
          low = count({free, half}, base, spare, free, level + 1);
        },
        [&] {
          high =
              count({free + half, size - half}, static_cast<Tile>(base + half), spare + half, free + half, level + 1);
        });
    // The split has reversed the high half.
    return {split.crossings + low.inversions + (pairs(size - half) - high.inversions), 0,
            low.is_permutation && high.is_permutation};
  }

 private:
  /// Splits each piece by itself into `pieces`, then puts the halves together in `out`.
  SplitResult split_in_pieces(std::span<const Tile> values, unsigned bit, Tile* pieces, Tile* out) const {
    const std::size_t size = values.size();
    const auto size_of = [&](std::size_t piece) { return std::min(kPieceValues, size - piece * kPieceValues); };
    std::vector<std::size_t> lows_before(divide_up(size, kPieceValues) + 1);
    std::uint64_t crossings = sum_over(true, lows_before.size() - 1, [&](std::size_t piece) {
      const std::size_t first = piece * kPieceValues;
      const SplitResult split = kernels_.split(&values[first], size_of(piece), bit, pieces + first);
      lows_before[piece + 1] = split.lows;
      return split.crossings;
    });
    for (std::size_t piece = 1; piece < lows_before.size(); ++piece) lows_before[piece] += lows_before[piece - 1];

    crossings += sum_over(true, lows_before.size() - 1, [&](std::size_t piece) {
      const std::size_t first = piece * kPieceValues;
      const std::size_t lows = lows_before[piece + 1] - lows_before[piece];
      const std::size_t highs_before = first - lows_before[piece];
      std::copy_n(pieces + first, lows, out + lows_before[piece]);
      std::copy_backward(pieces + first + lows, pieces + first + size_of(piece), out + size - highs_before);
      return std::uint64_t{lows} * highs_before;
    });
    return {lows_before.back(), crossings};
  }

  const Kernels& kernels_;
  bool parallel_;
};

}  // namespace

Tally count_board_by_partition(std::span<const Tile> tiles, CountContext context) {
  const std::size_t cells = tiles.size();
  Tally tally;
  if (cells <= kSmallBoardCells) {
    context.kernels.count_small_boards(tiles.data(), cells, 0, 1, &tally);
    return tally;
  }
  const bool is_large = cells > kNarrowValues;
  Tile* free = context.workspace.first.reserve<Tile>(cells + kPartitionSlack);
  Tile* spare = is_large ? context.workspace.second.reserve<Tile>(cells + kPartitionSlack) : nullptr;
  std::size_t blank = 0;
  fork_join(
      is_large && context.workspace.parallel, [&] { blank = context.kernels.find_blank(tiles.data(), cells); },
      [&] { tally = Partition(context).count(tiles, 0, free, spare, 0); });
  return tally.is_permutation ? Tally::without_blank(tally.inversions, blank) : Tally{};
}

}  // namespace loyd
