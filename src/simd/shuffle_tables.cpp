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
consteval std::array<SplitPattern, 1U << kLanes> make_split_patterns() {
  std::array<SplitPattern, 1U << kLanes> patterns{};
  for (unsigned highs = 0; highs < patterns.size(); ++highs) {
    SplitPattern& pattern = patterns[highs];
    std::uint64_t high_slot = kLanes;
    for (unsigned lane = 0; lane < kLanes; ++lane) {
      const bool high = ((highs >> lane) & 1) != 0;
      const std::uint64_t slot = high ? --high_slot : pattern.lows++;
      if (!high) pattern.low_lane_sum += lane;
      for (unsigned part = 0; part < kIndicesPerLane; ++part) {
        pattern.source[slot * kIndicesPerLane + part] = static_cast<std::uint8_t>(lane * kIndicesPerLane + part);
      }
    }
  }
  return patterns;
}

}  // namespace

alignas(64) constinit const std::array<BytePattern, 4096> kDigitPatterns = make_digit_patterns();
constinit const std::array<SplitPattern, 256> kSplitEightLanes = make_split_patterns<8, 1>();
constinit const std::array<SplitPattern, 256> kSplitEightShorts = make_split_patterns<8, 2>();
constinit const std::array<SplitPattern, 16> kSplitFourInts = make_split_patterns<4, 4>();

}  // namespace loyd::simd
