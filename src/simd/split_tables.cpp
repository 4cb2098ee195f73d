#include "simd/split_tables.hpp"

namespace loyd::simd {
namespace {

/// Fills `pattern` from both ends. A lane takes kIndices entries of it.
template <unsigned kLanes, unsigned kIndices, class Index>
consteval void fill_pattern(unsigned highs, Index* pattern, std::size_t slots) {
  std::size_t low_slot = 0;
  for (unsigned lane = 0; lane < kLanes; ++lane) {
    const std::size_t slot = ((highs >> lane) & 1) == 0 ? low_slot++ : --slots;
    for (unsigned part = 0; part < kIndices; ++part)
      pattern[slot * kIndices + part] = static_cast<Index>(lane * kIndices + part);
  }
}

consteval SplitTables make_split_tables() {
  SplitTables tables{};
  for (auto& pattern : tables.outer_shorts) pattern.fill(kZeroByte);
  for (auto& pattern : tables.inner_shorts) pattern.fill(kZeroByte);
  for (unsigned highs = 0; highs < 256; ++highs) {
    fill_pattern<8, 1>(highs, tables.eight_ints[highs].data(), 8);
    fill_pattern<8, 2>(highs, tables.outer_shorts[highs].data(), 16);
    fill_pattern<8, 2>(highs, tables.inner_shorts[highs].data() + 16, 8);
    fill_pattern<8, 2>(highs, tables.eight_shorts[highs].data(), 8);
    if (highs < 16) fill_pattern<4, 4>(highs, tables.four_ints[highs].data(), 4);
    for (unsigned position = 0; position < 32; ++position)
      tables.position_sums[position / 8][highs] += (~highs >> position % 8 & 1) * position;
  }
  return tables;
}

}  // namespace

constinit const SplitTables kSplit = make_split_tables();

}  // namespace loyd::simd
