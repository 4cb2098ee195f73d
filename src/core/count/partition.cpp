// `partition`: a radix sort from the top bit down, for permutations only.
//
// Two values are in or out of order by the highest bit in which they differ. A stable split by the top bit counts the
// inversions that this bit decides; the rest lie within the halves. In a permutation each half has a known size and
// each last group of values is complete, which is the whole check for repeats.
//
// A large board passes through memory only twice. Each piece of it is split down to buckets of 2^16 values, which fit
// 16-bit lanes, while the next piece is fetched; then the parts of each bucket are joined and finished. Threads share
// the pieces, and then the buckets. Work O(n log n), span O(n log n / pieces).
//
// The splits are those that build a wavelet tree. Chan and Patrascu count inversions in this way, in "Counting
// inversions, offline orthogonal range counting, and related problems" (2010).
#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <utility>
#include <vector>

#include "base/parallel.hpp"
#include "count/algorithm.hpp"
#include "count/sorted.hpp"

namespace loyd {
namespace {

class LargePartition {
 public:
  LargePartition(const JoinedNumbers& tiles, Need need, CountContext context)
      : tiles_(tiles),
        need_(need),
        kernels_(context.kernels),
        threads_(context.scratch.parallel ? threads_at_hand() : 1),
        piece_room_(std::max(kLeastPieceRoom, std::bit_floor(tiles.size() / std::max(kFullPieces, 4 * threads_)))),
        piece_starts_(cut_into_pieces(tiles, piece_room_)),
        pieces_(piece_starts_.size() - 1),
        buckets_(divide_up(tiles.size(), kNarrowValues)),
        workers_(std::min(pieces_, threads_)),
        scratch_size_(2 * piece_room_ + kPartitionSlack),
        scratch_(context.scratch.first.reserve<Tile>(workers_ * scratch_size_)),
        narrowed_(context.scratch.second.reserve<NarrowTile>(tiles.size())),
        part_starts_(pieces_ * buckets_ + 1, static_cast<std::uint32_t>(tiles.size())) {}

  Tally count() {
    std::uint64_t inversions = share(pieces_, [&](std::size_t index, Tile* scratch) {
      const std::size_t next = std::min(index + workers_, pieces_ - 1);
      Piece piece{index, piece_starts_[index], tiles_.in_place<Tile>(piece_starts_[next], size_of_piece(next))};
      return split(piece, read_piece(index, scratch + piece_room_), 0, buckets_, scratch, scratch + piece_room_);
    });
    if (!is_permutation_) return {};
    inversions += share(buckets_, [&](std::size_t bucket, Tile* scratch) {
      return finish(bucket, reinterpret_cast<NarrowTile*>(scratch));
    });
    if (!is_permutation_) return {};
    const std::span<const Tile> piece = read_piece(piece_with_blank_, scratch_);
    return Tally::without_blank(inversions,
                                piece_starts_[piece_with_blank_] + kernels_.find_tile(piece.data(), piece.size(), 0));
  }

 private:
  /// A piece of this size and its scratch memory fit the second-level cache.
  static constexpr std::size_t kLeastPieceRoom = std::size_t{1} << 15;
  /// With more pieces, a bucket's part of each would be too short to repay a split and a wait for memory. A board has
  /// more only on many threads, which keeps their scratch memory at two bytes a tile.
  static constexpr std::size_t kFullPieces = 256;
  static constexpr std::size_t kBucketRoom = kNarrowValues + kPartitionSlack;
  static_assert((2 * kLeastPieceRoom + kPartitionSlack) * sizeof(Tile) >= 2 * kBucketRoom * sizeof(NarrowTile),
                "the scratch memory of a piece serves a bucket too");

  struct Piece {
    std::size_t index;
    std::size_t next_narrowed;       ///< where its next bucket goes
    std::span<const Tile> upcoming;  ///< what is not yet fetched of the piece that its thread is likely to take next

    /// The tiles to prefetch during a split of `values`: upcoming ones, or `values` again if too few of those are left.
    const Tile* take_upcoming(std::span<const Tile> values) {
      const std::size_t count = values.size() / kSplitsPerFetch;
      return count > upcoming.size() ? values.data() : std::exchange(upcoming, upcoming.subspan(count)).data();
    }
  };

  /// Where each piece starts, and the last ends. A long fragment is cut into equal pieces, which need no copy.
  static std::vector<std::size_t> cut_into_pieces(const JoinedNumbers& tiles, std::size_t room) {
    std::vector<std::size_t> starts = {0};
    while (starts.back() < tiles.size()) {
      const std::size_t in_place = tiles.in_place<Tile>(starts.back(), 4 * room).size();
      const std::size_t size = in_place >= room / 4 ? divide_up(in_place, divide_up(in_place, room)) : room;
      starts.push_back(std::min(tiles.size(), starts.back() + size));
    }
    return starts;
  }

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

  [[nodiscard]] std::size_t size_of_piece(std::size_t piece) const {
    return piece_starts_[piece + 1] - piece_starts_[piece];
  }

  std::span<const Tile> read_piece(std::size_t piece, Tile* room) const {
    return tiles_.read(piece_starts_[piece], size_of_piece(piece), room);
  }

  /// The tiles of one piece that belong to one bucket.
  [[nodiscard]] std::span<const NarrowTile> part_of(std::size_t piece, std::size_t bucket) const {
    const std::size_t index = piece * buckets_ + bucket;
    return {narrowed_ + part_starts_[index], narrowed_ + part_starts_[index + 1]};
  }

  /// Splits a piece's values of the buckets [first, end), and returns their inversions between buckets. The split
  /// writes to `free`, and the splits after it to `spare`, which may be the memory of `values`. Both have their length.
  std::uint64_t split(Piece& piece, std::span<const Tile> values, std::size_t first, std::size_t end, Tile* free,
                      Tile* spare) {
    if (end - first <= 2) return split_last(piece, values, first, end);
    const std::size_t half = std::bit_floor(end - first - 1);
    const auto bound = static_cast<Tile>((first + half) * kNarrowValues);
    const SplitResult result = kernels_.split(values.data(), values.size(), bound, free, piece.take_upcoming(values));
    const std::size_t lows = result.lows;
    const std::uint64_t among_lows = split(piece, {free, lows}, first, first + half, spare, free);
    const std::uint64_t among_highs =
        split(piece, {free + lows, values.size() - lows}, first + half, end, spare + lows, free + lows);
    return result.inversions(values.size(), runs_backward(first)) + among_lows + among_highs;
  }

  /// The last split of a piece, into two buckets or one. It drops the top half of each value.
  std::uint64_t split_last(Piece& piece, std::span<const Tile> values, std::size_t first, std::size_t end) {
    // A tile that is out of range has come to the first bucket, as a negative number, or to the last.
    if (first == 0 || end == buckets_) {
      Value least = 1;
      Value most = 0;
      kernels_.of(values).extend_range(values.data(), values.size(), least, most);
      if (least == 0) piece_with_blank_ = piece.index;
      if (most >= static_cast<Value>(tiles_.size())) is_permutation_ = false;
    }
    const std::size_t start = std::exchange(piece.next_narrowed, piece.next_narrowed + values.size());
    const SplitResult result =
        kernels_.split_and_narrow(values.data(), values.size(), static_cast<Tile>((first + 1) * kNarrowValues),
                                  narrowed_ + start, piece.take_upcoming(values));
    part_starts_[piece.index * buckets_ + first] = static_cast<std::uint32_t>(start);
    if (end - first == 2)
      part_starts_[piece.index * buckets_ + first + 1] = static_cast<std::uint32_t>(start + result.lows);
    return result.inversions(values.size(), runs_backward(first));
  }

  /// The inversions within a bucket, and those of its values with higher buckets in earlier pieces.
  std::uint64_t finish(std::size_t bucket, NarrowTile* values) {
    const std::size_t size = std::min(kNarrowValues, tiles_.size() - bucket * kNarrowValues);
    const bool is_backward = runs_backward(bucket);
    std::uint64_t crossings = 0;
    std::uint64_t higher = 0;
    std::size_t joined = 0;
    for (std::size_t piece = 0; piece < pieces_; ++piece) {
      const std::span<const NarrowTile> part = part_of(piece, bucket);
      joined += part.size();
      if (joined <= size)
        std::copy_n(part.data(), part.size(), values + (is_backward ? size - joined : joined - part.size()));
      crossings += part.size() * higher;
      higher += piece_starts_[piece + 1] - part_starts_[piece * buckets_ + bucket + 1];
    }
    // A board that is sorted but for a few tiles has many sorted buckets.
    if (joined == size &&
        is_progression<NarrowTile>({values, size}, to_narrow(is_backward ? size - 1 : 0), is_backward ? -1 : 1))
      return crossings;
    const Tally within = joined == size ? kernels_.of(need_).count_narrow(values, size, values + kBucketRoom) : Tally{};
    if (!within.is_permutation) is_permutation_ = false;
    return crossings + forward_inversions(bucket, size, within.inversions);
  }

  const JoinedNumbers& tiles_;
  Need need_;
  const Kernels& kernels_;
  std::size_t threads_;
  std::size_t piece_room_;
  std::vector<std::size_t> piece_starts_;
  std::size_t pieces_;
  std::size_t buckets_;
  std::size_t workers_;
  std::size_t scratch_size_;
  Tile* scratch_;
  NarrowTile* narrowed_;                    ///< each piece in its place, sorted by bucket
  std::vector<std::uint32_t> part_starts_;  ///< in `narrowed_`, for each piece and bucket
  std::atomic<std::size_t> piece_with_blank_ = 0;
  std::atomic<bool> is_permutation_ = true;
};

Tally count_one_bucket(const JoinedNumbers& tiles, Need need, CountContext context) {
  const std::size_t cells = tiles.size();
  auto* values = context.scratch.first.reserve<NarrowTile>(cells + kPartitionSlack);
  auto* spare = context.scratch.second.reserve<NarrowTile>(cells + kPartitionSlack);
  if (!tiles.narrow(0, cells, static_cast<Tile>(cells - 1), values, context.kernels)) return {};
  const std::size_t blank = context.kernels.find_narrow(values, cells, kNarrowZero);
  const Tally tally = context.kernels.of(need).count_narrow(values, cells, spare);
  return tally.is_permutation ? Tally::without_blank(tally.inversions, blank) : Tally{};
}

}  // namespace

Tally count_board_by_partition(const JoinedNumbers& tiles, Need need, CountContext context) {
  if (tiles.size() <= kMostInWord) {
    std::array<Tile, kMostInWord> room;
    return context.kernels.count_in_word(tiles.read(0, tiles.size(), room.data()).data(), tiles.size());
  }
  if (const auto tally = count_if_sorted(tiles)) return *tally;
  return tiles.size() <= kNarrowValues ? count_one_bucket(tiles, need, context)
                                       : LargePartition(tiles, need, context).count();
}

}  // namespace loyd
