#include "simd/digit_tables.hpp"

namespace loyd::simd {
namespace {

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

}  // namespace

alignas(64) constinit const std::array<BytePattern, 4096> kDigitPatterns = make_digit_patterns();

}  // namespace loyd::simd
