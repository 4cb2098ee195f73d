#include "simd/split_tables.hpp"

#include <bit>

namespace loyd::simd {
namespace {

/// Fills `pattern` from both ends. A lane takes kIndices entries of it.
template <unsigned kLanes, unsigned kIndices>
consteval void fill_pattern(unsigned lows, std::uint8_t* pattern) {
  unsigned low_slot = 0;
  unsigned high_slot = kLanes;
  for (unsigned lane = 0; lane < kLanes; ++lane) {
    const unsigned slot = ((lows >> lane) & 1) != 0 ? low_slot++ : --high_slot;
    for (unsigned part = 0; part < kIndices; ++part)
      pattern[slot * kIndices + part] = static_cast<std::uint8_t>(lane * kIndices + part);
  }
}

consteval SplitTables make_split_tables() {
  SplitTables tables{};
  for (unsigned lows = 0; lows < 256; ++lows) {
    fill_pattern<8, 1>(lows, tables.eight_ints[lows].data());
    fill_pattern<8, 2>(lows, tables.eight_shorts[lows].data());
    if (lows < 16) fill_pattern<4, 4>(lows, tables.four_ints[lows].data());
    const auto low_bytes = static_cast<unsigned>(2 * std::popcount(lows));
    for (unsigned byte = 0; byte < 16; ++byte) {
      const std::uint8_t source = tables.eight_shorts[lows][byte];
      const unsigned mark = byte < low_bytes ? 0 : SplitTables::kOpposite;
      tables.second_half[lows][byte] = static_cast<std::uint8_t>(byte);
      tables.second_half[lows][16 + byte] = source;
      tables.first_half[lows][byte] = static_cast<std::uint8_t>(source | mark);
      tables.first_half[lows][16 + byte] = static_cast<std::uint8_t>((byte - low_bytes) % 16 | mark);
    }
  }
  return tables;
}

}  // namespace

constinit const SplitTables kSplit = make_split_tables();

}  // namespace loyd::simd
