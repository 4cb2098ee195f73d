// What the operations on text of every vector level take and return.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "simd/vector.hpp"

namespace loyd::simd {

/// Text is read in blocks of this many bytes, so that a mask with a bit for each byte is one word.
constexpr std::size_t kBlockBytes = 64;
/// Each step of the tokeniser passes over a strip of up to this many blocks, which stays in the first-level cache.
constexpr std::size_t kStripBlocks = 64;
constexpr std::size_t kStripBytes = kStripBlocks * kBlockBytes;
constexpr std::size_t kStripNumbers = kStripBytes / 2;
/// The first strip is short, so that little is lost if the scalar scanner, or a wider token, is needed soon.
constexpr std::size_t kFirstStripBytes = 8 * kBlockBytes;

/// Some ASCII bytes, in a form that a byte shuffle can search: each stands at the index of its low nibble, so that the
/// shuffle gives back just these bytes unchanged. Bytes with the same low nibble go to different layers.
struct ByteSet {
  consteval ByteSet(const char* bytes) {
    std::array<std::size_t, 16> used{};
    for (BytePattern& layer : layers) {
      for (std::size_t nibble = 0; nibble < 16; ++nibble) layer.at(nibble) = static_cast<std::uint8_t>(nibble ^ 1);
    }
    for (const char byte : std::string_view(bytes)) {
      const auto member = static_cast<std::uint8_t>(byte);
      members.at(size++) = member;
      layers.at(used.at(member % 16)++).at(member % 16) = member;
    }
    depth = std::ranges::max(used);
  }

  [[nodiscard]] LOYD_INLINE constexpr bool contains(char byte) const {
    const auto wanted = static_cast<std::uint8_t>(byte);
    return layers[0][wanted % 16] == wanted || layers[1][wanted % 16] == wanted || layers[2][wanted % 16] == wanted;
  }

  std::array<std::uint8_t, 16> members{};
  std::size_t size = 0;
  std::array<BytePattern, 3> layers{};
  std::size_t depth = 0;  ///< the layers in use
};

constexpr ByteSet kDigits = "0123456789";
/// The single bytes that stand between numbers.
constexpr ByteSet kSeparators = " \t\r\n,;|[](){}\"'";

/// Fetches half a strip from memory in the course of a loop over a whole one. The two longest loops of the tokeniser
/// take a half each: one loop alone would ask faster than memory can answer.
LOYD_INLINE void prefetch_half(const char* upcoming, std::size_t block) {
  __builtin_prefetch(upcoming + block * (kBlockBytes / 2));
}

/// Blocks of text whose numbers are known to be short enough for the converter that gets them. A byte next to a number
/// is below '0' and has bit 4 clear, so that a subtraction, a comparison or that bit tells it from a digit.
struct Numerals {
  const char* text;  ///< a block and a half before it are readable
  std::size_t blocks;
  const std::uint64_t* ends;  ///< for each block, the bytes that follow a number's last digit
  const char* upcoming;       ///< for `prefetch_half`
};

}  // namespace loyd::simd
