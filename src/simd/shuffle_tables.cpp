#include "simd/shuffle_tables.hpp"

namespace loyd::simd {
namespace {

constexpr std::uint8_t kZeroByte = 0x80;  // Out of range for both pshufb and tbl.

consteval std::array<BytePattern, 4096> make_digit_patterns() {
  std::array<BytePattern, 4096> patterns{};
  for (unsigned index = 0; index < patterns.size(); ++index) {
    const unsigned digits = index << 4;
    std::uint8_t* lane = patterns[index].data();
    for (unsigned end = 8; end < 16; ++end) {
      if (((digits >> (end - 1)) & 3) != 1) continue;
      bool inside = true;
      for (unsigned back = 1; back <= 4; ++back) {
        inside = inside && ((digits >> (end - back)) & 1) != 0;
        *lane++ = inside ? static_cast<std::uint8_t>(end - back) : kZeroByte;
      }
    }
  }
  return patterns;
}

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

}  // namespace

alignas(64) constinit const std::array<BytePattern, 4096> kDigitPatterns = make_digit_patterns();
alignas(64) constinit const std::array<BytePattern, 256> kSplitEightLanes = make_split_patterns<8, 1>();
alignas(64) constinit const std::array<BytePattern, 256> kSplitEightShorts = make_split_patterns<8, 2>();
alignas(64) constinit const std::array<BytePattern, 16> kSplitFourInts = make_split_patterns<4, 4>();
constinit const std::array<std::array<std::uint64_t, 256>, 4> kPositionSums = make_position_sums();

}  // namespace loyd::simd
