#include "simd/digit_tables.hpp"

namespace loyd::simd {
namespace {

consteval PickPatterns make_pick_patterns(unsigned token_bytes) {
  PickPatterns patterns{};
  for (unsigned picks = 0; picks < patterns.size(); ++picks) {
    std::uint8_t* source = patterns[picks].data();
    for (unsigned lane = 0; lane < 8; ++lane) {
      if ((picks >> (lane % 4 * 2 + lane / 4) & 1) == 0) continue;
      for (unsigned byte = 0; byte < token_bytes; ++byte) *source++ = static_cast<std::uint8_t>(2 * lane + byte);
    }
  }
  return patterns;
}

}  // namespace

alignas(64) constinit const std::array<PickPatterns, 2> kPickPatterns = {make_pick_patterns(1), make_pick_patterns(2)};

}  // namespace loyd::simd
