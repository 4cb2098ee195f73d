// Single passes over numbers, which prepare a count or use its results.
#pragma once

#include <algorithm>
#include <limits>

#include "kernels/kernels.hpp"
#include "simd/vector.hpp"

namespace loyd::kernels {

template <class Level, class Mask>
LOYD_INLINE bool any_true(Mask mask) {
  if constexpr (Level::kHasVectors) {
    return Level::count_true(simd::as<simd::Vector<std::int32_t, sizeof mask>>(mask) != 0) != 0;
  } else {
    return mask[0] != 0;
  }
}

template <class Level, class Number>
std::size_t find(const Number* numbers, std::size_t count, Number wanted) {
  using Row = typename Level::template Vec<Number>;
  constexpr std::size_t kLanes = simd::kLanesOf<Row>;
  std::size_t index = 0;
  while (index + kLanes <= count && !any_true<Level>(simd::load<Row>(numbers + index) == wanted)) index += kLanes;
  while (index < count && numbers[index] != wanted) ++index;
  return index;
}

template <class Level, class Number>
void extend_range(const Number* numbers, std::size_t count, Value& least, Value& most) {
  Number low = std::numeric_limits<Number>::max();
  Number high = std::numeric_limits<Number>::min();
  for (std::size_t index = 0; index < count; ++index) {
    low = std::min(low, numbers[index]);
    high = std::max(high, numbers[index]);
  }
  least = std::min<Value>(least, low);
  most = std::max<Value>(most, high);
}

template <class Level, class Number>
bool narrow(const Number* numbers, std::size_t count, Tile base, Tile most, NarrowTile* out) {
  using Narrow = typename Level::template Vec<NarrowTile>;
  constexpr std::size_t kLanes = simd::kLanesOf<Narrow>;
  if constexpr (Level::kHasVectors && (sizeof(Number) == 2 || sizeof(Number) == 4)) {
    using Row = typename Level::template Vec<Number>;
    Row largest{};
    const auto offsets_at = [&](std::size_t index) {
      const Row offsets = simd::load<Row>(numbers + index) - static_cast<Number>(base);
      largest = simd::max(largest, offsets);
      return offsets;
    };
    const auto narrow_at = [&](std::size_t index) {
      if constexpr (sizeof(Number) == 2) {
        simd::store(out + index, simd::as<Narrow>(offsets_at(index)) ^ kNarrowZero);
      } else {
        const auto narrowed = simd::halves<0>(offsets_at(index), offsets_at(index + kLanes / 2));
        simd::store(out + index, narrowed ^ kNarrowZero);
      }
    };
    if (count >= kLanes) {
      for (std::size_t index = 0; index + kLanes < count; index += kLanes) narrow_at(index);
      narrow_at(count - kLanes);
      return !any_true<Level>(largest > static_cast<Number>(most));
    }
  }
  Tile largest = 0;
  for (std::size_t index = 0; index < count; ++index) {
    const Tile offset = static_cast<Tile>(numbers[index]) - base;
    largest = std::max(largest, offset);
    out[index] = to_narrow(offset);
  }
  return largest <= most;
}

template <class Level, class Number>
void saturate(const Number* numbers, std::size_t count, std::uint8_t* __restrict out) {
  for (std::size_t index = 0; index < count; ++index)
    out[index] = static_cast<std::uint8_t>(
        std::min<std::make_unsigned_t<Number>>(static_cast<std::make_unsigned_t<Number>>(numbers[index]), 255));
}

template <class Level>
void flip_parities(const std::uint64_t* inversions, const std::uint32_t* blanks, std::size_t count, std::uint64_t flips,
                   bool* answers) {
  // The compiler makes vector code of this only if it writes plain bytes.
  auto* __restrict bytes = reinterpret_cast<std::uint8_t*>(answers);
  const auto low = static_cast<std::uint32_t>(flips);
  const auto high = static_cast<std::uint32_t>(flips >> 32);
  for (std::size_t index = 0; index < count; ++index) {
    const std::uint32_t flip = (blanks[index] < 32 ? low : high) >> blanks[index] % 32;
    bytes[index] = static_cast<std::uint8_t>((static_cast<std::uint32_t>(inversions[index]) ^ flip) & 1);
  }
}

}  // namespace loyd::kernels
