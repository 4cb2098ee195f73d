// Short cases, one in each lane. They are transposed, so that vector i holds number i of every case, and one comparison
// then serves the same pair of positions in all of them. Work O(n^2 / lanes) for a case of n numbers.
//
// The same comparisons check a board. A tile's rank is its position, less the larger tiles before it, plus the smaller
// ones after it. The ranks are always a permutation, so the board is one just if each tile equals its rank.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>

#include "kernels/kernels.hpp"
#include "kernels/parity.hpp"
#include "simd/vector.hpp"

namespace loyd::kernels {

template <class Level, class Number, bool kAreBoards, Need kNeed = Need::kCount>
class Lanes {
 public:
  static void count(std::span<const Number> numbers, ShortCases cases, Tallies out) {
    for (std::size_t first = 0; first < cases.count; first += kLanes) {
      const Group group{numbers.data(), numbers.size(), cases.starts + first, cases.sizes + first};
      const Tallies place{out.inversions + first, out.blanks + first};
      if constexpr (kAreBoards && Level::kHasVectors) {
        if (const auto sizes = simd::load<Column>(group.sizes); !Level::any_lane(sizes > kMostInTinyBoard)) {
          Level::any_lane(sizes > 9) ? count_tiny_boards<kMostInTinyBoard>(group, place)
                                     : count_tiny_boards<9>(group, place);
          continue;
        }
      }
      std::uint8_t longest = 0;
      for (std::size_t lane = 0; lane < kLanes; ++lane) longest = std::max(longest, group.sizes[lane]);
      assert(longest <= kMostInLane);
      const std::size_t size = (longest + kBlock - 1) / kBlock * kBlock;
      Columns keys;
      for (std::size_t position = 0; position < size; position += kPiece) transpose(group, position, &keys[position]);
      const auto sizes = __builtin_convertvector(simd::load<simd::Vector<std::uint8_t, kLanes>>(group.sizes), Column);
      if constexpr (kNeed == Need::kParity) {
        find_parities(keys, size, sizes, place);
      } else {
        count_group(keys, size, sizes, place);
      }
    }
  }

 private:
  using Lane = std::make_unsigned_t<Number>;
  using Column = simd::Vector<Lane, Level::kLaneBytes>;
  using Signed = simd::Vector<std::make_signed_t<Number>, Level::kLaneBytes>;
  using Columns = std::array<Column, kMostInLane>;
  static constexpr std::size_t kLanes = simd::kLanesOf<Column>;
  static constexpr std::size_t kPiece = 16 / sizeof(Lane);  ///< the numbers of a case that are loaded at once
  static constexpr std::size_t kBlock = 4;  ///< the columns that stay in registers while the earlier ones pass
  static constexpr Lane kTopBit = Lane{1} << (8 * sizeof(Lane) - 1);
  static_assert(kLanes <= kTallySlack && 16 <= kCaseListSlack);

  struct Group {
    const Number* numbers;
    std::size_t end;
    const std::uint32_t* starts;
    const std::uint8_t* sizes;
  };

  /// Sums that may outgrow lanes of one byte.
  struct Sums {
    Column low = simd::broadcast<Column>(kTopBit);  ///< offset, so that a signed comparison finds the carry
    Column high{};

    LOYD_INLINE void add(Column terms) {
      if constexpr (sizeof(Lane) == 1) high -= is_larger(low, low + terms);
      low += terms;
    }
  };

  /// Sets all bits of each lane in which `first` is larger. SSE2 and AVX2 compare only signed numbers.
  LOYD_INLINE static Column is_larger(Column first, Column second) {
    return simd::as<Column>(simd::as<Signed>(first) > simd::as<Signed>(second));
  }

  /// Adds kStep, which is 1 or -1, where `first` is larger. With AVX-512 that is one addition under a mask.
  template <int kStep>
  LOYD_INLINE static Column count_larger(Column counts, Column first, Column second) {
    if constexpr (sizeof(Column) == 64) {
      return simd::opaque(simd::as<Signed>(first) > simd::as<Signed>(second) ? counts + static_cast<Lane>(kStep)
                                                                             : counts);
    } else {
      return simd::opaque(kStep > 0 ? counts - is_larger(first, second) : counts + is_larger(first, second));
    }
  }

  /// Fills kColumns columns from `position` on.
  template <std::size_t kColumns = kPiece>
  LOYD_INLINE static void transpose(const Group& group, std::size_t position, Column* columns) {
    std::array<Column, kPiece> rows;
#pragma GCC unroll 16
    for (std::size_t row = 0; row < kPiece; ++row) {
      rows[row] = simd::as<Column>(Level::load_lane_pieces([&](std::size_t piece) {
        const std::size_t index = group.starts[piece * kPiece + row] + position;
        // A short case is read as far as the longest. For bytes the slack covers that.
        return group.numbers + (sizeof(Number) * kMostInLane <= kCaseListSlack ? index : std::min(index, group.end));
      }));
    }
    simd::transpose_pieces(rows);
#pragma GCC unroll 16
    for (std::size_t row = 0; row < kColumns; ++row) columns[row] = rows[row];
  }

  /// Pads the cases that have ended with numbers that add no inversion, and makes the order a signed one.
  LOYD_INLINE static Column to_keys(Column numbers, Column position, Column sizes) {
    const auto is_past_end = simd::as<Signed>(position) > simd::as<Signed>(sizes - 1);
    if constexpr (kAreBoards) return is_past_end ? position : numbers;
    constexpr Lane kOffset = std::is_signed_v<Number> ? 0 : kTopBit;
    return is_past_end ? simd::broadcast<Column>(kTopBit - 1) : numbers ^ kOffset;
  }

  /// Compares kBlock columns from `first` on with each other and with all earlier ones. Returns the larger keys before
  /// each, and takes each smaller one off the `excess` of the earlier column.
  LOYD_INLINE static auto compare_block(const Columns& keys, std::size_t first, Columns& excess) {
    std::array<Column, kBlock> larger_before{};
    const auto compare = [&](std::size_t earlier, std::size_t from) {
      Column rest = kAreBoards ? excess[earlier] : Column{};
#pragma GCC unroll 4
      for (std::size_t later = from; later < kBlock; ++later) {
        larger_before[later] = count_larger<1>(larger_before[later], keys[earlier], keys[first + later]);
        if constexpr (kAreBoards) rest = count_larger<-1>(rest, keys[earlier], keys[first + later]);
      }
      if constexpr (kAreBoards) excess[earlier] = rest;
    };
    for (std::size_t earlier = 0; earlier < first; ++earlier) compare(earlier, 0);
#pragma GCC unroll 4
    for (std::size_t column = 0; column + 1 < kBlock; ++column) compare(first + column, column + 1);
    return larger_before;
  }

  /// AVX2 has 16 registers. A compiler that tries to keep as many tiles in them moves the sums to memory instead.
  template <std::size_t kCells>
  static constexpr bool kTilesStayInMemory = kCells > 9 && sizeof(Column) == 32;

  /// The cell of the blank, with all bits set for a bad board. With 16 tiles at most, two byte shuffles give each its
  /// bit in a set, which checks a board in fewer steps than ranks do.
  template <std::size_t kCells>
  LOYD_INLINE static Column check_tiny_boards(const Column* tiles) {
    Column seen_low{};
    Column seen_high{};
    Column largest{};
    Column from_blank_on{};
    const auto add = [&](Column tile) LOYD_INLINE_LAMBDA {
      seen_low = simd::opaque(seen_low | Level::look_up_lanes({1, 2, 4, 8, 16, 32, 64, 128}, tile));
      if constexpr (kCells > 9)
        seen_high =
            simd::opaque(seen_high | Level::look_up_lanes({0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128}, tile));
      largest = simd::opaque(simd::max(largest, tile));
      from_blank_on = simd::opaque(from_blank_on + (seen_low & 1));
    };
    constexpr std::size_t kAtOnce = kTilesStayInMemory<kCells> ? 4 : kCells;
#pragma GCC unroll 1
    for (std::size_t first = 0; first < kCells; first += kAtOnce) {
#pragma GCC unroll 16
      for (std::size_t cell = 0; cell < kAtOnce; ++cell) add(tiles[first + cell]);
    }
    // Of nine tiles, the largest is the only one that the low set lacks.
    const auto is_bad = (seen_low != 0xFF) | (seen_high != (kCells > 9 ? 0xFF : 0)) | (largest != kCells - 1);
    return (static_cast<Lane>(kCells) - from_blank_on) | simd::as<Column>(is_bad);
  }

  /// The inversions whose earlier tile is one of the first eight, which stay in registers while the later ones pass.
  template <std::size_t kCells>
  LOYD_INLINE static Column count_from_first_eight(const Column* tiles) {
    std::array<Column, 8> held;
    std::array<Column, 2> sums{};  // One would make each addition wait for the last.
#pragma GCC unroll 16
    for (std::size_t cell = 0; cell < kCells; ++cell) {
      const Column tile = simd::opaque(tiles[cell]);
      if (cell < 8) held[cell] = tile;
#pragma GCC unroll 8
      for (std::size_t earlier = 0; earlier < 8; ++earlier) {
        if (earlier < cell) sums[earlier % 2] = count_larger<1>(sums[earlier % 2], held[earlier], tile);
      }
    }
    return sums[0] + sums[1];
  }

  template <std::size_t kCells>
  LOYD_INLINE static void count_tiny_boards(const Group& group, Tallies out) {
    std::array<Column, kCells> tiles;
    transpose<kCells>(group, 0, tiles.data());
    if (const auto sizes = simd::load<Column>(group.sizes); Level::any_lane(sizes != kCells)) {
#pragma GCC unroll 16
      for (std::size_t cell = 0; cell < kCells; ++cell)
        tiles[cell] = to_keys(tiles[cell], simd::broadcast<Column>(static_cast<Lane>(cell)), sizes);
    }
    const auto from = [&](std::size_t cell) {
      return kTilesStayInMemory<kCells> ? simd::opaque(&tiles[cell]) : &tiles[cell];
    };
    const Column blanks = check_tiny_boards<kCells>(from(0));
    const Column inversions = count_from_first_eight<kCells>(from(0)) + count_from_first_eight<kCells - 8>(from(8));
    write({.low = inversions ^ kTopBit}, blanks, out);
  }

  LOYD_INLINE static void find_parities(Columns& tiles, std::size_t size, Column sizes, Tallies out) {
    Column position{};
    Column blanks{};
    Column all_bits{};
#pragma GCC unroll 4
    for (std::size_t cell = 0; cell < size; ++cell, position = simd::opaque(position + 1)) {
      tiles[cell] = to_keys(tiles[cell], position, sizes);
      blanks = simd::opaque(tiles[cell] == 0 ? position : blanks);
      all_bits |= tiles[cell];
    }
    const LaneParities<Level, Column> found(tiles.data(), size);
    const Column faults = found.faults() | (all_bits & kTopBit);
    write({.low = found.parities() ^ kTopBit}, blanks | simd::as<Column>(faults != 0), out);
  }

  /// `size` is a multiple of kBlock.
  LOYD_INLINE static void count_group(Columns& keys, std::size_t size, Column sizes, Tallies out) {
    Columns excess;  // of each tile over its rank
    Column position{};
    Column blanks{};
    Sums inversions;
    for (std::size_t first = 0; first < size; first += kBlock) {
#pragma GCC unroll 4
      for (std::size_t column = first; column < first + kBlock; ++column, position = simd::opaque(position + 1)) {
        keys[column] = to_keys(keys[column], position, sizes);
        if constexpr (kAreBoards) excess[column] = keys[column] - position;
        if constexpr (kAreBoards) blanks = simd::opaque(blanks | (simd::as<Column>(keys[column] == 0) & position));
      }
      const auto larger_before = compare_block(keys, first, excess);
#pragma GCC unroll 4
      for (std::size_t column = 0; column < kBlock; ++column) {
        if constexpr (kAreBoards) excess[first + column] += larger_before[column];
        // Two counts still fit a byte.
        if (column % 2 == 0) inversions.add(larger_before[column] + larger_before[column + 1]);
      }
    }
    Column faults{};
    for (std::size_t column = 0; kAreBoards && column < size; ++column) faults |= excess[column];
    write(inversions, blanks | simd::as<Column>(faults != 0), out);
  }

  /// A bad board has all bits of its lane of `blanks` set. The blank, as tile 0, has been counted as smaller than every
  /// tile before it.
  LOYD_INLINE static void write(const Sums& inversions, Column blanks, Tallies out) {
    std::array<Lane, kLanes> low;
    std::array<Lane, kLanes> high;
    std::array<std::make_signed_t<Lane>, kLanes> cells;
    simd::store(low.data(), inversions.low ^ kTopBit);
    simd::store(high.data(), inversions.high);
    simd::store(cells.data(), blanks);
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      out.inversions[lane] = static_cast<std::uint16_t>(low[lane] + high[lane] * 256U - static_cast<Lane>(cells[lane]));
    static_assert(static_cast<std::uint32_t>(-1) == kNoPermutation);
    // NOLINTNEXTLINE(bugprone-signed-char-misuse): the sign is meant to spread
    for (std::size_t lane = 0; lane < kLanes; ++lane) out.blanks[lane] = static_cast<std::uint32_t>(cells[lane]);
  }
};

}  // namespace loyd::kernels
