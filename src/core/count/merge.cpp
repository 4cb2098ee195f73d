// `merge`: a vector merge sort that counts as it goes, for any values.
//
// The inversions between two sorted runs are the sum of the left run's positions in their merge, minus L(L-1)/2. Keys
// are doubled, so that their lowest bit can tell the runs apart. The halves of a sort run in parallel, and so do the
// pieces of a long merge, which binary search finds. Work O(n log n), span O(log^2 n).
//
// The networks are those of Batcher, "Sorting networks and their applications" (1968). The cut of a long merge is from
// Odeh, Green, Mwassi, Shmueli and Birk, "Merge path: parallel merging made simple" (2012).
#include <algorithm>
#include <array>
#include <limits>

#include "base/parallel.hpp"
#include "count/offsets.hpp"

namespace loyd {
namespace {

constexpr std::size_t kParallelKeys = std::size_t{1} << 15;

template <class Key>
class MergeSort {
  using Offset = std::make_unsigned_t<Key>;
  static constexpr std::size_t kBlockKeys = MergeKernels<Key>::kBlockKeys;
  static constexpr Key kSentinel = std::numeric_limits<Key>::max();

 public:
  /// The largest item that a key can hold.
  static constexpr std::uint64_t kMaxSpread = std::numeric_limits<Offset>::max() / 2;

  MergeSort(const JoinedNumbers& items, const MergeKernels<Key>& kernels, Scratch& scratch)
      : items_(items),
        kernels_(kernels),
        scratch_(scratch),
        padded_((items.size() + kernels.step - 1) & ~(kernels.step - 1)),
        blocks_(divide_up(padded_, kBlockKeys)),
        buffers_{scratch.first.reserve<Key>(padded_ + blocks_ * kernels.step),
                 scratch.second.reserve<Key>(padded_ + blocks_ * kernels.step)} {}

  [[nodiscard]] std::uint64_t sort() const { return sort(0, blocks_, 0); }

  [[nodiscard]] const Key* sorted_keys() const { return buffers_[0]; }

  /// Keeps the order of the offsets, in a signed key.
  static Key key_of(Offset offset) {
    return static_cast<Key>(offset * 2 + static_cast<Offset>(std::numeric_limits<Key>::min()));
  }

 private:
  /// Each block leaves room for the sentinels of a run that ends with it.
  [[nodiscard]] Key* run_at(std::size_t block, std::size_t buffer) const {
    return buffers_[buffer] + block * (kBlockKeys + kernels_.step);
  }

  [[nodiscard]] std::size_t keys_in(std::size_t first_block, std::size_t end_block) const {
    return std::min(padded_, end_block * kBlockKeys) - first_block * kBlockKeys;
  }

  [[nodiscard]] std::uint64_t sort(std::size_t first_block, std::size_t end_block, std::size_t buffer) const {
    Key* out = run_at(first_block, buffer);
    if (end_block - first_block == 1) return sort_block(first_block, out);

    const std::size_t middle = (first_block + end_block) / 2;
    const std::size_t count = keys_in(first_block, end_block);
    if (count > kParallelKeys) scratch_.checkpoint();
    const bool parallel = scratch_.parallel && count > kParallelKeys;
    std::uint64_t within_left = 0;
    std::uint64_t within_right = 0;
    fork_join(
        parallel, [&] { within_left = sort(first_block, middle, 1 - buffer); },
        [&] { within_right = sort(middle, end_block, 1 - buffer); });

    const Key* left = run_at(first_block, 1 - buffer);
    const Key* right = run_at(middle, 1 - buffer);
    const std::size_t left_count = keys_in(first_block, middle);
    if (left[left_count - 1] <= right[0]) {
      std::copy_n(right, count - left_count + kernels_.step, std::copy_n(left, left_count, out));
      return within_left + within_right;
    }
    return within_left + within_right + sum_over(parallel, divide_up(count, kParallelKeys), [&](std::size_t piece) {
             const std::size_t from = piece * kParallelKeys;
             return kernels_.merge(left, left_count, right, count - left_count, out, from,
                                   std::min(count, from + kParallelKeys));
           });
  }

  std::uint64_t sort_block(std::size_t block, Key* out) const {
    const std::size_t count = keys_in(block, block + 1);
    const std::size_t items = std::min(count, items_.size() - block * kBlockKeys);
    std::array<Key, kBlockKeys> keys;
    items_.copy(block * kBlockKeys, items, keys.data(),
                [](std::uint64_t item) { return key_of(static_cast<Offset>(item)); });
    Key* end = keys.data() + items;
    // The largest key adds no inversion at the end.
    std::fill(end, keys.data() + count, kSentinel - 1);
    if (!std::is_sorted(keys.data(), end)) return kernels_.sort_block(keys.data(), count, out);
    std::fill_n(std::copy_n(keys.data(), count, out), kernels_.step, kSentinel);
    return 0;
  }

  const JoinedNumbers& items_;
  const MergeKernels<Key>& kernels_;
  const Scratch& scratch_;
  std::size_t padded_;
  std::size_t blocks_;
  std::array<Key*, 2> buffers_;
};

/// Offsets that need all bits of a key leave none for the tag, so they are first split by their top bit.
template <class Number, class Key>
std::uint64_t count_by_top_bit(const JoinedNumbers& offsets, const MergeKernels<Key>& kernels, Scratch& scratch) {
  constexpr auto kLowBits = static_cast<Number>(MergeSort<Key>::kMaxSpread);
  const std::size_t size = offsets.size();
  // The lows grow from the start and the highs from the end.
  auto* split = scratch.converted.reserve<Number>(size);
  std::size_t highs = 0;
  std::uint64_t inversions = 0;
  offsets.all_pieces<Number>([&](std::span<const Number> piece, std::size_t first) {
    // Local copies can stay in registers, as no store to the split changes them.
    std::size_t high = highs;
    std::uint64_t highs_before = 0;
    auto put = [&high, &highs_before, next = split + first, last = split + size - 1](Number offset) mutable {
      *(next++ - high) = *(last - high) = offset & kLowBits;
      highs_before += high;
      high += static_cast<std::make_unsigned_t<Number>>(offset) >> (8 * sizeof(Number) - 1);
    };
    // Four offsets are read ahead, for the reason that `Split::advance` gives.
    for (; piece.size() >= 4; piece = piece.subspan(4))
      [&put](auto... offset) { (put(offset), ...); }(piece[0], piece[1], piece[2], piece[3]);
    for (const Number offset : piece) put(offset);
    highs = high;
    inversions += highs_before;
    return true;
  });
  inversions -= pairs(highs);  // Only the highs before a low make inversions.
  const std::size_t lows = size - highs;
  std::reverse(split + lows, split + size);
  // The least offset is a low and the largest a high, so neither half is empty.
  for (const Numbers half : {std::span<const Number>(split, lows), std::span<const Number>(split + lows, highs)})
    inversions += MergeSort(JoinedNumbers(half), kernels, scratch).sort();
  return inversions;
}

}  // namespace

Tally count_board_by_merge(std::span<const Tile> tiles, CountContext context) {
  using Sort = MergeSort<std::int32_t>;
  const JoinedNumbers joined(tiles);
  const Sort sort(joined, context.kernels.merge_narrow, context.scratch);
  const std::uint64_t inversions = sort.sort();
  const std::uint64_t faults =
      sum_over(context.scratch.parallel, divide_up(tiles.size(), kParallelKeys), [&](std::size_t piece) {
        const std::size_t end = std::min(tiles.size(), (piece + 1) * kParallelKeys);
        Tile differences = 0;
        for (std::size_t cell = piece * kParallelKeys; cell < end; ++cell) {
          // A tile's top bit is lost in its key.
          differences |=
              static_cast<Tile>(sort.sorted_keys()[cell] ^ Sort::key_of(static_cast<Tile>(cell))) | tiles[cell] >> 31;
        }
        return differences;
      });
  return faults != 0 ? Tally{}
                     : Tally::without_blank(inversions, context.kernels.find_tile(tiles.data(), tiles.size(), 0));
}

std::uint64_t count_offsets_by_merge(const Offsets& offsets, CountContext context) {
  if (offsets.most <= MergeSort<std::int32_t>::kMaxSpread)
    return MergeSort(offsets.numbers, context.kernels.merge_narrow, context.scratch).sort();
  if (offsets.most <= std::numeric_limits<Tile>::max())
    return count_by_top_bit<Tile>(offsets.numbers, context.kernels.merge_narrow, context.scratch);
  if (offsets.most <= MergeSort<std::int64_t>::kMaxSpread)
    return MergeSort(offsets.numbers, context.kernels.merge_wide, context.scratch).sort();
  return count_by_top_bit<Value>(offsets.numbers, context.kernels.merge_wide, context.scratch);
}

std::optional<std::uint64_t> count_values_by_merge(const JoinedNumbers& values, CountContext context) {
  return count_offsets_by_merge(offsets_of(values, context), context);
}

}  // namespace loyd
