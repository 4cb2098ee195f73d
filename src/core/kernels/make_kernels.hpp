// Fills the table of kernels from the operations of one level.
#pragma once

#include "kernels/bitset.hpp"
#include "kernels/kernels.hpp"
#include "kernels/lanes.hpp"
#include "kernels/merge.hpp"
#include "kernels/partition.hpp"
#include "kernels/scan.hpp"
#include "kernels/sort.hpp"
#include "kernels/word.hpp"

namespace loyd::kernels {

template <class Level, class Key>
consteval MergeKernels<Key> make_merge_kernels() {
  return {Merge<Level, Key>::kStep, Merge<Level, Key>::sort_block, Merge<Level, Key>::merge};
}

template <class Level, class Number>
consteval WidthKernels<Number> make_width_kernels() {
  return {Lanes<Level, Number, false>::count, extend_range<Level, Number>, narrow<Level, Number>,
          saturate<Level, Number>};
}

template <class Level, Need kNeed>
consteval BoardKernels make_board_kernels() {
  using Partition = NarrowPartition<Level, kNeed>;
  return {Lanes<Level, std::uint8_t, true, kNeed>::count, Partition::count, Partition::count_board};
}

template <class Level>
consteval Kernels make_kernels(SimdLevel level, const TextKernels* text) {
  Kernels table{};
  table.level = level;
  table.text = text;
  table.widths = {make_width_kernels<Level, std::uint8_t>(), make_width_kernels<Level, std::uint16_t>(),
                  make_width_kernels<Level, Tile>(), make_width_kernels<Level, Value>()};
  table.exact = make_board_kernels<Level, Need::kCount>();
  table.parity = make_board_kernels<Level, (Level::kHasVectors ? Need::kParity : Need::kCount)>();
  table.flip_parities = flip_parities<Level>;
  table.count_in_word = count_board_in_word<Level>;
  table.find_tile = find<Level, Tile>;
  table.find_narrow = find<Level, NarrowTile>;
  table.split = split_tiles<Level, Tile>;
  table.split_and_narrow = split_tiles<Level, NarrowTile>;
  table.split_narrow = split_narrow<Level>;
  table.merge_narrow = make_merge_kernels<Level, std::int32_t>();
  table.merge_wide = make_merge_kernels<Level, std::int64_t>();
  table.sort_bucket = BucketSort<Level>::sort;
  table.count_rising_pairs = count_rising_pairs<Level>;
  table.keys_of_floats = write_keys<Level, float, Tile>;
  table.keys_of_doubles = write_keys<Level, double, Value>;
  table.count_by_bitset = count_by_bitset<Level>;
  return table;
}

}  // namespace loyd::kernels
