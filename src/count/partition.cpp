// `partition`: a radix sort from the top bit down, for permutations only.
//
// Two values are in or out of order by the highest bit in which they differ. A stable split by the top bit counts the
// inversions that this bit decides; the rest lie within the halves. In a permutation each half has a known size and
// each last group of values is complete, which is the whole check for repeats.
//
// A large board passes through memory only twice. Each piece of it is split down to buckets of 2^16 values, which fit
// 16-bit lanes; then each bucket is collected from all pieces and finished. Threads share the pieces, and then the
// buckets. Work O(n log n), span O(n log n / kMostPieces).
#include <algorithm>
#include <atomic>
#include <bit>
#include <vector>

#include "base/parallel.hpp"
#include "count/algorithm.hpp"
#include "count/joined_tiles.hpp"
#include "count/monotone.hpp"

namespace loyd {
namespace {

class LargePartition {
 public:
  LargePartition(const JoinedTiles& tiles, CountContext context)
      : tiles_(tiles),
        kernels_(context.kernels),
        piece_size_(std::max(kLeastPiece, std::bit_ceil(tiles.size()) / kMostPieces)),
        pieces_(divide_up(tiles.size(), piece_size_)),
        buckets_(divide_up(tiles.size(), kNarrowValues)),
        workers_(context.workspace.parallel ? std::min(pieces_, threads_at_hand()) : 1),
        scratch_size_(std::max(2 * piece_size_, kNarrowValues) + kPartitionSlack),
        scratch_(context.workspace.first.reserve<Tile>(workers_ * scratch_size_)),
        narrowed_(context.workspace.second.reserve<NarrowTile>(tiles.size())),
        bounds_(pieces_ * (buckets_ + 1)) {}

  Tally count() {
    std::uint64_t inversions = share(pieces_, [&](std::size_t piece, Tile* scratch) {
      return split(piece, tiles_of(piece, scratch + piece_size_), 0, buckets_, scratch, scratch + piece_size_);
    });
    if (!is_permutation_) return {};
    inversions += share(buckets_, [&](std::size_t bucket, Tile* scratch) {
      return finish(bucket, reinterpret_cast<NarrowTile*>(scratch));
    });
    if (!is_permutation_) return {};
    const std::span<const Tile> piece = tiles_of(piece_with_blank_, scratch_);
    return Tally::without_blank(inversions,
                                piece_with_blank_ * piece_size_ + kernels_.find_blank(piece.data(), piece.size()));
  }

 private:
  /// A piece of this size and its scratch memory fit the second-level cache.
  static constexpr std::size_t kLeastPiece = std::size_t{1} << 14;
  /// With more, a bucket's part of each piece would be too short for vectors.
  static constexpr std::size_t kMostPieces = 256;

  /// The sum of term(index, scratch) over all indices below `count`.
  template <class Term>
  std::uint64_t share(std::size_t count, const Term& term) {
    std::atomic<std::size_t> next = 0;
    return sum_over(true, std::min(count, workers_), [&](std::size_t worker) {
      std::uint64_t sum = 0;
      for (std::size_t index = next++; index < count; index = next++)
        sum += term(index, scratch_ + worker * scratch_size_);
      return sum;
    });
  }

  std::span<const Tile> tiles_of(std::size_t piece, Tile* room) const {
    return tiles_.read(piece * piece_size_, piece_size_, room);
  }

  [[nodiscard]] std::size_t size_of(std::size_t bucket) const {
    return std::min(kNarrowValues, tiles_.size() - bucket * kNarrowValues);
  }

  /// Where a bucket starts within a piece; the one after the last starts at its end.
  std::uint32_t& bound(std::size_t piece, std::size_t bucket) { return bounds_[piece * (buckets_ + 1) + bucket]; }

  /// Splits a piece's values of the buckets [first, end), and returns their inversions between buckets. `free` is as
  /// long as the values are, and so is `spare`, which may be where they lie.
  std::uint64_t split(std::size_t piece, std::span<const Tile> values, std::size_t first, std::size_t end, Tile* free,
                      Tile* spare) {
    if (end - first == 1) {
      store(piece, values, first);
      return 0;
    }
    const std::size_t half = std::bit_floor(end - first - 1);
    const auto bit = static_cast<unsigned>(std::countr_zero(half * kNarrowValues));
    const auto [lows, crossings] = kernels_.split(values.data(), values.size(), bit, free);
    const std::size_t highs = values.size() - lows;
    const std::uint64_t among_lows = split(piece, {free, lows}, first, first + half, spare, free);
    const std::uint64_t among_highs = split(piece, {free + lows, highs}, first + half, end, spare + lows, free + lows);
    return (runs_backward(first) ? lows * highs - crossings : crossings) + among_lows + among_highs;
  }

  void store(std::size_t piece, std::span<const Tile> values, std::size_t bucket) {
    const std::uint32_t start = bound(piece, bucket);
    bound(piece, bucket + 1) = start + static_cast<std::uint32_t>(values.size());
    if (!kernels_.narrow(values.data(), values.size(), static_cast<Tile>(bucket * kNarrowValues),
                         static_cast<Tile>(size_of(bucket)), narrowed_ + piece * piece_size_ + start)) {
      is_permutation_ = false;
    }
    if (bucket == 0 && kernels_.find_blank(values.data(), values.size()) < values.size()) piece_with_blank_ = piece;
  }

  /// The inversions within a bucket, and those of its values with higher buckets in earlier pieces.
  std::uint64_t finish(std::size_t bucket, NarrowTile* values) {
    const std::size_t size = size_of(bucket);
    const bool is_backward = runs_backward(bucket);
    std::uint64_t crossings = 0;
    std::uint64_t higher = 0;
    std::size_t collected = 0;
    for (std::size_t piece = 0; piece < pieces_; ++piece) {
      const std::size_t part = bound(piece, bucket + 1) - bound(piece, bucket);
      // If one bucket is short, another is overfull.
      if (collected + part > size) {
        is_permutation_ = false;
        return 0;
      }
      std::copy_n(narrowed_ + piece * piece_size_ + bound(piece, bucket), part,
                  values + (is_backward ? size - collected - part : collected));
      collected += part;
      crossings += part * higher;
      higher += bound(piece, buckets_) - bound(piece, bucket + 1);
    }
    if (collected < size) return 0;
    const auto monotone = count_if_monotone<NarrowTile>({values, size});
    const Tally within = monotone ? Tally{*monotone, 0, true} : kernels_.count_narrow(values, size);
    if (!within.is_permutation) is_permutation_ = false;
    return crossings + forward_inversions(bucket, size, within.inversions);
  }

  const JoinedTiles& tiles_;
  const Kernels& kernels_;
  std::size_t piece_size_;
  std::size_t pieces_;
  std::size_t buckets_;
  std::size_t workers_;
  std::size_t scratch_size_;
  Tile* scratch_;
  NarrowTile* narrowed_;  ///< each piece in its place, bucket after bucket
  std::vector<std::uint32_t> bounds_;
  std::atomic<std::size_t> piece_with_blank_ = 0;
  std::atomic<bool> is_permutation_ = true;
};

}  // namespace

std::optional<Tally> count_fragments_by_partition(Fragments fragments, CountContext context) {
  const JoinedTiles tiles(fragments);
  if (tiles.size() <= kNarrowValues) return std::nullopt;
  return LargePartition(tiles, context).count();
}

Tally count_board_by_partition(std::span<const Tile> tiles, CountContext context) {
  const Kernels& kernels = context.kernels;
  const std::size_t cells = tiles.size();
  Tally tally;
  if (cells <= kSmallBoardCells) {
    kernels.count_small_boards(tiles.data(), cells, 0, 1, &tally);
    return tally;
  }
  if (const auto inversions = count_if_monotone(tiles)) return Tally::without_blank(*inversions, tiles.front());
  if (cells > kNarrowValues) return LargePartition(JoinedTiles({&tiles, 1}), context).count();

  auto* values = context.workspace.first.reserve<NarrowTile>(2 * (cells + kPartitionSlack));
  if (kernels.narrow(tiles.data(), cells, 0, static_cast<Tile>(cells), values))
    tally = kernels.count_narrow(values, cells);
  return tally.is_permutation ? Tally::without_blank(tally.inversions, kernels.find_blank(tiles.data(), cells))
                              : Tally{};
}

}  // namespace loyd
