// How often the tiles of one group, a pattern, must move to get home, if all other tiles move for free.
// The distances of disjoint patterns add up to a lower bound for the board (Korf and Felner, "Disjoint pattern database
// heuristics", 2002). An entry knows in which region between the pattern's tiles the blank is. Every move of these
// tiles then changes the distance by exactly one, and one bit tells which way (Clausecker and Reinefeld, "Zero-aware
// pattern databases with 1-bit compression for sliding tile puzzles", 2019).
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/buffer.hpp"
#include "puzzle/shape.hpp"

namespace loyd {

constexpr unsigned kMaxTableCells = 16;
constexpr unsigned kMaxPatternTiles = 8;

/// A bit for each cell.
using CellSet = std::uint16_t;

/// Where the tiles of a pattern are.
struct Placement {
  CellSet cells;
  std::uint16_t order;  ///< of the tiles in these cells: the rank of their permutation, 0 at home
};

/// Numbers the placements of a number of tiles on a shape. They come in blocks: a block has every order of the tiles
/// in one set of cells, with the blank in one region.
class Placements {
 public:
  struct Block {
    CellSet cells;
    CellSet region;
  };

  /// The shape has no more columns than rows.
  Placements(Shape shape, unsigned tiles);

  /// The rank of an order of different numbers.
  static std::uint16_t order_of(std::span<const std::uint8_t> tiles);

  [[nodiscard]] std::span<const Block> blocks() const { return blocks_; }
  [[nodiscard]] std::size_t words_per_block() const { return words_per_block_; }
  [[nodiscard]] std::size_t words() const { return blocks_.size() * words_per_block_; }
  [[nodiscard]] std::size_t bytes() const;

  [[nodiscard]] std::size_t block_of(CellSet cells, unsigned blank) const {
    const std::uint64_t regions = regions_[sets_before_[cells >> 8] + rank_of_byte_[cells & 255]];
    return (regions >> kFirstBlockShift) + (regions >> (kRegionBits * blank) & ((1U << kRegionBits) - 1));
  }

  /// Whether the sum of the cells' rows and columns is odd. Every move of a tile changes that.
  [[nodiscard]] bool is_odd(CellSet cells) const { return count(cells & odd_cells_) % 2 != 0; }

  static CellSet moved(CellSet cells, unsigned from, unsigned to) {
    return static_cast<CellSet>(cells ^ 1U << from ^ 1U << to);
  }

  /// The new order for each old one, when the tile in `from` slides to `to`.
  [[nodiscard]] const std::uint16_t* reordering(CellSet cells, unsigned from, unsigned to) const {
    return &orders_[reorderings_[count(cells & ((1U << from) - 1))][count((cells ^ 1U << from) & ((1U << to) - 1))]];
  }
  [[nodiscard]] bool keeps_order(const std::uint16_t* new_orders) const { return new_orders == orders_.data(); }

  [[nodiscard]] Placement slide(Placement placement, unsigned from, unsigned to) const {
    return {moved(placement.cells, from, to), reordering(placement.cells, from, to)[placement.order]};
  }

  /// Calls `visit(from, to)` for each way that a tile can slide into the blank's region, until it returns false.
  template <class Visit>
  void for_each_slide(Block block, const Visit& visit) const {
    for (unsigned region = block.region; region != 0; region &= region - 1) {
      const auto to = static_cast<unsigned>(std::countr_zero(region));
      for (unsigned tiles = neighbours_[to] & block.cells; tiles != 0; tiles &= tiles - 1) {
        if (!visit(static_cast<unsigned>(std::countr_zero(tiles)), to)) return;
      }
    }
  }

 private:
  static constexpr unsigned kRegionBits = 3;
  static constexpr unsigned kFirstBlockShift = kRegionBits * kMaxTableCells;
  static constexpr auto kBitsInByte = [] {
    std::array<std::uint8_t, 256> bits{};
    for (unsigned byte = 0; byte < bits.size(); ++byte) bits[byte] = static_cast<std::uint8_t>(std::popcount(byte));
    return bits;
  }();

  /// The cells in a set. The base x86-64 has no instruction to count bits, so std::popcount would be a call.
  static unsigned count(unsigned cells) { return unsigned{kBitsInByte[cells & 255]} + kBitsInByte[cells >> 8]; }

  void add_blocks(CellSet cells, unsigned empty);
  void add_reorderings(unsigned tiles, unsigned farthest);

  std::array<CellSet, kMaxTableCells> neighbours_{};
  CellSet odd_cells_ = 0;
  std::size_t words_per_block_ = 0;
  std::vector<Block> blocks_;
  /// The sets of cells ascend. Two small tables give the rank of a set, from its high and its low byte.
  std::array<std::uint16_t, 256> sets_before_{};
  std::array<std::uint8_t, 256> rank_of_byte_{};
  /// For each set: its first block, and the number of each empty cell's region.
  std::vector<std::uint64_t> regions_;
  /// Where in `orders_` the table starts that takes a tile from one place in the order to another.
  std::array<std::array<std::uint32_t, kMaxPatternTiles>, kMaxPatternTiles> reorderings_{};
  std::vector<std::uint16_t> orders_;
};

class PatternDatabase {
 public:
  /// For the tiles whose homes are `homes`. It holds nothing until it is built.
  PatternDatabase(std::shared_ptr<const Placements> placements, CellSet homes, unsigned blank_home);

  /// A breadth-first search from the goal, which takes as much memory again while it runs. False if it was cancelled.
  bool build(bool parallel, const std::atomic<bool>* cancel);

  [[nodiscard]] const Placements& placements() const { return *placements_; }
  [[nodiscard]] CellSet homes() const { return homes_; }
  [[nodiscard]] std::size_t bytes() const { return placements_->words() * sizeof(std::uint64_t); }

  /// The word that has the placement's entry.
  [[nodiscard]] const std::uint64_t* word_of(Placement placement, unsigned blank) const {
    return bits_.data<std::uint64_t>() +
           placements_->block_of(placement.cells, blank) * placements_->words_per_block() + placement.order / 64;
  }

  /// Whether a placement is farther from home than the one before it, which was at `distance`.
  static bool is_farther(const std::uint64_t* word, Placement placement, unsigned distance) {
    return ((*word >> placement.order % 64 ^ (distance + 1) >> 1) & 1) == 0;
  }

  /// Finds a placement's distance by walking all the way home, which is quick enough only for the start of a search.
  [[nodiscard]] unsigned distance(Placement placement, unsigned blank) const;

 private:
  std::shared_ptr<const Placements> placements_;
  CellSet homes_;
  std::size_t home_block_;
  Buffer bits_;  ///< the second lowest bit of each distance; the lowest follows from the cells
};

}  // namespace loyd
