// A strip of text, and masks with a bit for each of its bytes. Finding tokens by arithmetic on such masks follows
// Langdale and Lemire, "Parsing Gigabytes of JSON per Second" (2019). Following a run of bytes with a carry follows
// Cameron and others, "Parallel Scanning with Bitstream Addition" (2011).
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "simd/text_types.hpp"

namespace loyd::kernels {

using simd::kBlockBytes;

/// A block's mask moved up by kBytes, and filled from the mask of the block before.
template <unsigned kBytes>
LOYD_INLINE std::uint64_t shift_in(std::uint64_t mask, std::uint64_t before) {
  return mask << kBytes | before >> (64 - kBytes);
}

/// Each run of ones in `runs`, from its first seed on. `before` is the result for the block before.
///
///     runs    0 1 1 1 1 0 1 1
///     seeds   0 0 1 0 0 0 0 0
///     result  0 0 1 1 1 0 0 0      the bits that the carry of runs + seeds passes
LOYD_INLINE std::uint64_t rest_of_runs(std::uint64_t runs, std::uint64_t seeds, std::uint64_t before) {
  seeds = (seeds | before >> 63) & runs;
  return (~(runs + seeds) | seeds) & runs;
}

/// A mask for each block of a strip.
class Masks {
 public:
  LOYD_INLINE Masks() { words_[kFirst - 1] = 0; }

  LOYD_INLINE std::uint64_t& operator[](std::size_t block) { return words_[kFirst + block]; }
  LOYD_INLINE const std::uint64_t& operator[](std::size_t block) const { return words_[kFirst + block]; }
  /// The mask of the block before.
  [[nodiscard]] LOYD_INLINE std::uint64_t before(std::size_t block) const { return words_[kFirst + block - 1]; }
  /// The bytes of a block that follow a marked one.
  [[nodiscard]] LOYD_INLINE std::uint64_t after(std::size_t block) const {
    return shift_in<1>((*this)[block], before(block));
  }

 private:
  static constexpr std::size_t kFirst = 8;  ///< leaves room for an empty mask before the first, which stays aligned
  alignas(64) std::array<std::uint64_t, kFirst + simd::kStripBlocks> words_;
};

constexpr std::size_t kNowhere = ~std::size_t{0};

/// Whole words and the gaps between them, shorter than kStripBytes.
struct Strip {
  const char* text;
  std::size_t size;

  /// The blocks include the byte after the strip, which may be the one that ends its last number.
  [[nodiscard]] LOYD_INLINE std::size_t blocks() const { return size / kBlockBytes + 1; }
  [[nodiscard]] LOYD_INLINE const char* block(std::size_t index) const { return text + index * kBlockBytes; }

  /// Where one of the two halves of the strip after next starts, or would if the text went on.
  [[nodiscard]] LOYD_INLINE const char* upcoming(std::size_t half) const {
    return text + 2 * simd::kStripBytes + half * (simd::kStripBytes / 2);
  }

  [[nodiscard]] LOYD_INLINE std::uint64_t bytes_in_last_block() const {
    return (std::uint64_t{1} << size % kBlockBytes) - 1;
  }
  /// Clears the bits past the end.
  LOYD_INLINE void trim(Masks& masks) const { masks[blocks() - 1] &= bytes_in_last_block(); }

  template <class MaskOf>
  LOYD_INLINE void fill(Masks& masks, MaskOf mask_of) const {
    for (std::size_t index = 0; index < blocks(); ++index) masks[index] = mask_of(index);
    trim(masks);
  }

  template <class MaskOf>
  [[nodiscard]] LOYD_INLINE bool any(MaskOf mask_of) const {
    std::uint64_t all = 0;
    for (std::size_t index = 0; index < blocks(); ++index) all |= mask_of(index);
    return all != 0;
  }
  [[nodiscard]] LOYD_INLINE bool any_in(const Masks& masks) const {
    return any([&](std::size_t index) { return masks[index]; });
  }

  /// The offset of the first marked byte, or kNowhere.
  template <class MaskOf>
  [[nodiscard]] LOYD_INLINE std::size_t first(MaskOf mask_of) const {
    if (!any(mask_of)) return kNowhere;
    std::size_t index = 0;
    while (mask_of(index) == 0) ++index;
    return index * kBlockBytes + static_cast<std::size_t>(std::countr_zero(mask_of(index)));
  }

  [[nodiscard]] LOYD_INLINE std::size_t count(const Masks& masks) const {
    std::size_t total = 0;
#pragma GCC unroll 4
    for (std::size_t index = 0; index < blocks(); ++index) total += simd::count_bits(masks[index]);
    return total;
  }

  /// The part before the word that reaches `offset`.
  [[nodiscard]] LOYD_INLINE Strip before_word_at(std::size_t offset) const {
    while (offset > 0 && !simd::kSeparators.contains(text[offset - 1])) --offset;
    return {text, offset};
  }
};

template <class Level, simd::ByteSet kSet>
LOYD_INLINE void find_all(Strip strip, Masks& found) {
  for (std::size_t block = 0; block < strip.blocks(); ++block)
    found[block] = Level::template find<kSet>(strip.block(block));
  strip.trim(found);
}

}  // namespace loyd::kernels
