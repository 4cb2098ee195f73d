// The hot loops, compiled once for each vector level and reached through one table.
// They neither allocate nor start threads; their callers do that.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <tuple>

#include "kernels/text_kernels.hpp"
#include "puzzle/numbers.hpp"
#include "puzzle/tally.hpp"
#include "simd/level.hpp"

namespace loyd {

/// With kParity only the lowest bit of a count has to be right. Every tile is still checked, and the blank found.
enum class Need : std::uint8_t { kParity, kCount };

struct SplitResult {
  std::size_t lows;
  std::uint64_t crossings;  ///< pairs of a high and a later low

  /// The inversions between the lows and the highs among `count` values.
  [[nodiscard, gnu::always_inline]] std::uint64_t inversions(std::size_t count, bool were_backward) const {
    return were_backward ? lows * (count - lows) - crossings : crossings;
  }
};

/// A split reverses its highs, so after several the k-th range of values runs backward if k has an odd number of set
/// bits.
[[gnu::always_inline]] inline bool runs_backward(std::size_t range) { return __builtin_parityll(range) != 0; }

/// In a range that runs backward, the pairs that seem in order are the inversions.
[[gnu::always_inline]] inline std::uint64_t forward_inversions(std::size_t range, std::size_t size,
                                                               std::uint64_t descents) {
  return runs_backward(range) ? pairs(size) - descents : descents;
}

/// A value below kNarrowValues, plus kNarrowZero: AVX2 compares only signed numbers.
using NarrowTile = std::int16_t;
constexpr NarrowTile kNarrowZero = INT16_MIN;

[[gnu::always_inline]] inline NarrowTile to_narrow(std::size_t value) {
  return static_cast<NarrowTile>(value + static_cast<std::size_t>(kNarrowZero));
}

/// The partition kernel finishes this many values in 16-bit lanes.
constexpr std::size_t kNarrowValues = std::size_t{1} << 16;
/// The two arrays of `count_narrow` have room for this many more values than it counts.
constexpr std::size_t kPartitionSlack = 256;
/// Fetching a tile from memory takes less time than splitting this many.
constexpr std::size_t kSplitsPerFetch = 4;
/// A board of up to this many cells can be counted in one machine word.
constexpr std::size_t kMostInWord = 64;

/// A case of up to this many numbers can be counted in one lane of a vector.
constexpr std::size_t kMostInLane = 128;
/// With vectors, a board of up to this many cells is counted exactly whatever the need, as that takes no longer.
constexpr std::size_t kMostInTinyBoard = 16;
/// The kernels for lists of cases read up to this many bytes past the last case. Those bytes may hold anything.
constexpr std::size_t kCaseListSlack = 128;
constexpr std::size_t kTallySlack = 64;
constexpr std::uint32_t kNoPermutation = ~0U;

/// One entry for each case, in order, and then kTallySlack more that may be overwritten.
struct Tallies {
  std::uint64_t* inversions;
  /// kNoPermutation for a bad board, or a sequence that the algorithm cannot take; 0 for other sequences.
  std::uint32_t* blanks;
};

/// Where cases of up to kMostInLane numbers lie in an array. Both lists go on with kTallySlack zeros.
struct ShortCases {
  const std::uint32_t* starts;
  const std::uint8_t* sizes;
  std::size_t count;
};

/// The kernels that read numbers of any width.
template <class Number>
struct WidthKernels {
  /// Counts a sequence in each lane. Sequences that share a vector take as long as the longest of them.
  void (*count_short_sequences)(std::span<const Number> numbers, ShortCases cases, Tallies out);
  /// Widens `least` and `most` to take in the numbers.
  void (*extend_range)(const Number* numbers, std::size_t count, Value& least, Value& most);
  /// Narrows each number less `base`, modulo 2^32. False if one then exceeds `most`, which is below kNarrowValues.
  bool (*narrow)(const Number* numbers, std::size_t count, Tile base, Tile most, NarrowTile* out);
  /// Copies the numbers as bytes. A number that fits no byte becomes 255.
  void (*saturate)(const Number* numbers, std::size_t count, std::uint8_t* out);
};

/// The kernels that can save work if only the parity is needed.
struct BoardKernels {
  /// Counts a board in each lane. Boards that share a vector take as long as the largest of them.
  void (*count_short_boards)(std::span<const std::uint8_t> tiles, ShortCases cases, Tallies out);
  /// Counts all inversions of values below `count`, which must be a permutation. They and `spare` are overwritten.
  Tally (*count_narrow)(NarrowTile* values, std::size_t count, NarrowTile* spare);
  /// A board of fewer than kNarrowValues tiles, after which kCaseListSlack bytes are readable. It overwrites two arrays
  /// like those of `count_narrow`.
  Tally (*count_listed_board)(const std::uint16_t* tiles, std::size_t count, NarrowTile* values, NarrowTile* spare);
};

constexpr std::size_t kBitsetChildren = 16;

/// Zeroed memory for count/bitset.cpp. The tiers go from the words upward.
struct BitsetTree {
  static constexpr std::size_t kLowTiers = 2;   // 64 * 16^2 fits 16 bits,
  static constexpr std::size_t kMostTiers = 6;  // and 64 * 16^6 exceeds kMaxCells.

  std::size_t cells;
  std::uint64_t* words;
  std::array<std::uint16_t*, kLowTiers> low_tiers;
  std::array<std::uint32_t*, kMostTiers - kLowTiers> high_tiers;
  std::size_t depth;
};

/// The merge kernels sort even keys, and use the lowest bit themselves. A run is a whole number of steps, followed by
/// a step of the largest odd key.
template <class Key>
struct MergeKernels {
  static constexpr std::size_t kBlockKeys = 8192 / sizeof(Key);

  std::size_t step;  ///< in keys
  /// Makes a run at `out` of up to kBlockKeys keys, and returns their inversions.
  std::uint64_t (*sort_block)(const Key* keys, std::size_t count, Key* out);
  /// Writes out[from, to) of the merge of two runs; the bounds are whole steps, and 2^20 keys apart at most. The
  /// results for all parts of `out` add up to the inversions between the runs.
  std::uint64_t (*merge)(const Key* left, std::size_t left_count, const Key* right, std::size_t right_count, Key* out,
                         std::size_t from, std::size_t to);
};

/// The most keys that `sort_bucket` takes.
constexpr std::size_t kMostInBucket = 2048;

/// The pairs of rows of two columns, each pair taken in the direction in which a column rises.
struct RisingPairs {
  std::uint64_t in_x;  ///< with different values of x
  std::uint64_t in_y;
  std::uint64_t concordant;
  std::uint64_t discordant;
};

struct Kernels {
  SimdLevel level;
  const TextKernels* text;

  std::tuple<WidthKernels<std::uint8_t>, WidthKernels<std::uint16_t>, WidthKernels<Tile>, WidthKernels<Value>> widths;
  template <class Number>
  [[nodiscard]] const WidthKernels<Number>& of(std::span<const Number> /*numbers*/) const {
    return std::get<WidthKernels<Number>>(widths);
  }

  BoardKernels exact;
  BoardKernels parity;
  [[nodiscard]] const BoardKernels& of(Need need) const { return need == Need::kParity ? parity : exact; }

  /// Sets each answer to the parity of a board's inversions, flipped if `flips` has the bit of its blank's cell.
  void (*flip_parities)(const std::uint64_t* inversions, const std::uint32_t* blanks, std::size_t count,
                        std::uint64_t flips, bool* answers);
  /// Counts a board of 1 to kMostInWord tiles.
  Tally (*count_in_word)(const Tile* tiles, std::size_t count);

  /// The place of the first `wanted`, or `count`.
  std::size_t (*find_tile)(const Tile* tiles, std::size_t count, Tile wanted);
  std::size_t (*find_narrow)(const NarrowTile* tiles, std::size_t count, NarrowTile wanted);
  /// Puts the values below `bound` at the start of `out`, in order, and the others after them, reversed. A value of
  /// 2^31 or more counts as negative. Meanwhile it brings count / kSplitsPerFetch tiles from `upcoming` on into the
  /// cache.
  SplitResult (*split)(const Tile* in, std::size_t count, Tile bound, Tile* out, const Tile* upcoming);
  /// Like `split`, but only the low 16 bits of each value are written. `bound` is a multiple of kNarrowValues.
  SplitResult (*split_and_narrow)(const Tile* in, std::size_t count, Tile bound, NarrowTile* out, const Tile* upcoming);
  /// Like `split`, for narrow values.
  SplitResult (*split_narrow)(const NarrowTile* in, std::size_t count, NarrowTile bound, NarrowTile* out);

  MergeKernels<std::int32_t> merge_narrow;
  MergeKernels<std::int64_t> merge_wide;

  /// Writes the indices of the keys in a stable sort. `repeats` gets 1 for each place whose key equals the one before,
  /// and else 0.
  void (*sort_bucket)(const Value* keys, std::size_t count, std::uint16_t* order, std::uint8_t* repeats);
  RisingPairs (*count_rising_pairs)(const Value* x, const Value* y, std::size_t count);
  /// These write integers in the order of the numbers, with -0.0 equal to 0.0. They return whether a number is NaN.
  bool (*keys_of_floats)(const float* numbers, std::size_t count, Tile* out);
  bool (*keys_of_doubles)(const double* numbers, std::size_t count, Value* out);

  /// Adds one or more tiles to the tree, and counts the larger ones before each, if they all differ. Empty if one is
  /// not below `tree.cells`.
  std::optional<std::uint64_t> (*count_by_bitset)(const Tile* tiles, std::size_t count, const BitsetTree& tree);
};

/// The kernels of a level, which the CPU must have.
const Kernels& kernels_for(SimdLevel level);

// Each table is defined in the one file that is compiled for its level.
extern const Kernels kScalarKernels;
extern const Kernels kAvx2Kernels;
extern const Kernels kAvx512Kernels;
extern const Kernels kNeonKernels;

}  // namespace loyd
