#include "simd/split_tables.hpp"

namespace loyd::simd {
namespace {

template <unsigned kLanes, unsigned kIndicesPerLane>
consteval std::array<BytePattern, 1U << kLanes> make_split_patterns() {
  std::array<BytePattern, 1U << kLanes> patterns{};
  for (unsigned lows = 0; lows < patterns.size(); ++lows) {
    unsigned low_slot = 0;
    unsigned high_slot = kLanes;
    for (unsigned lane = 0; lane < kLanes; ++lane) {
      const std::size_t slot = ((lows >> lane) & 1) != 0 ? low_slot++ : --high_slot;
      for (unsigned part = 0; part < kIndicesPerLane; ++part) {
        patterns[lows][slot * kIndicesPerLane + part] = static_cast<std::uint8_t>(lane * kIndicesPerLane + part);
      }
    }
  }
  return patterns;
}

consteval std::array<std::array<std::uint64_t, 256>, 4> make_position_sums() {
  std::array<std::array<std::uint64_t, 256>, 4> sums{};
  for (std::size_t position = 0; position < 32; ++position) {
    for (std::size_t mask = 0; mask < 256; ++mask) sums[position / 8][mask] += (mask >> position % 8 & 1) * position;
  }
  return sums;
}

consteval std::array<std::array<std::uint8_t, 32>, 9> make_nesting_patterns() {
  std::array<std::array<std::uint8_t, 32>, 9> patterns{};
  for (std::size_t lane = 0; lane < patterns.size(); ++lane) {
    patterns[lane].fill(kZeroByte);
    for (std::uint8_t byte = 0; byte < 16; ++byte) patterns[lane][2 * lane + byte] = byte;
  }
  return patterns;
}

}  // namespace

constinit const SplitTables kSplit = {.eight_lanes = make_split_patterns<8, 1>(),
                                      .eight_shorts = make_split_patterns<8, 2>(),
                                      .four_ints = make_split_patterns<4, 4>(),
                                      .nesting = make_nesting_patterns(),
                                      .position_sums = make_position_sums()};

}  // namespace loyd::simd
