// The compilers' generic vectors, for the operations that need no intrinsic of their own.
// Everything here is forced inline: a copy compiled for one level must never be linked into another.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#define LOYD_INLINE [[gnu::always_inline]] inline
#define LOYD_INLINE_LAMBDA __attribute__((always_inline))

namespace loyd::simd {

/// The source of each byte in a 16-byte shuffle.
using BytePattern = std::array<std::uint8_t, 16>;

/// What the `Leaf` of a level finds.
struct LeafCount {
  std::uint32_t inversions;
  bool is_permutation;
};

template <class Lane, std::size_t kBytes>
struct VectorOf {
  using Type [[gnu::vector_size(kBytes)]] = Lane;
};

template <class Lane, std::size_t kBytes>
using Vector = typename VectorOf<Lane, kBytes>::Type;

template <class V>
using LaneOf = std::remove_cvref_t<decltype(std::declval<V>()[0])>;

template <class V>
constexpr std::size_t kLanesOf = sizeof(V) / sizeof(LaneOf<V>);

template <class V>
LOYD_INLINE V load(const void* from) {
  V value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <class V>
LOYD_INLINE void store(void* to, V value) {
  std::memcpy(to, &value, sizeof value);
}

LOYD_INLINE std::uint32_t count_bits(std::uint64_t word) {
#if defined(__x86_64__) && !defined(__POPCNT__)
  // The compiler would call a library function.
  word -= word >> 1 & 0x5555555555555555;
  word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
  return static_cast<std::uint32_t>(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
#else
  return static_cast<std::uint32_t>(__builtin_popcountll(word));
#endif
}

template <class To, class From>
LOYD_INLINE To as(From value) {
  return __builtin_bit_cast(To, value);
}

/// The same value, of which the compiler then knows nothing, so that it keeps the instructions as they are written.
template <class V>
LOYD_INLINE V opaque(V value) {
#if defined(__x86_64__)
  if constexpr (sizeof(V) > 8) {  // NOLINT(bugprone-branch-clone): the constraints differ
    asm("" : "+v"(value));
  } else if constexpr (std::is_scalar_v<V>) {
    asm("" : "+r"(value));
  }
#endif
  return value;
}

template <class V>
LOYD_INLINE V broadcast(LaneOf<V> lane) {
  return V{} + lane;
}

template <class V, std::size_t... kLane>
LOYD_INLINE V lane_numbers(std::index_sequence<kLane...> /*lanes*/) {
  return V{static_cast<LaneOf<V>>(kLane)...};
}

/// 0, 1, 2, ...
template <class V>
LOYD_INLINE V lane_numbers() {
  return lane_numbers<V>(std::make_index_sequence<kLanesOf<V>>());
}

template <class V, class Source, std::size_t... kLane>
LOYD_INLINE V shuffle(V first, V second, Source /*source*/, std::index_sequence<kLane...> /*lanes*/) {
#if defined(__clang__) || __GNUC__ >= 12
  return __builtin_shufflevector(first, second, Source{}(kLane)...);
#else
  return __builtin_shuffle(first, second, V{static_cast<LaneOf<V>>(Source{}(kLane))...});
#endif
}

/// Lane i of the result is lane `source(i)` of `first` followed by `second`. `source` is a lambda with no captures.
template <class V, class Source>
LOYD_INLINE V shuffle(V first, V second, Source source) {
  return shuffle(first, second, source, std::make_index_sequence<kLanesOf<V>>());
}

/// Lane i of the result is lane i ^ kFlip.
template <std::size_t kFlip, class V>
LOYD_INLINE V flip_lanes(V value) {
  return shuffle(value, value, [](std::size_t lane) { return lane ^ kFlip; });
}

template <class V>
LOYD_INLINE V reverse(V value) {
  return flip_lanes<kLanesOf<V> - 1>(value);
}

/// Of each two neighbouring groups of kGroup lanes, `first` gets the earlier of both vectors and `second` the later.
///
///     a b c d | e f g h     becomes     a b e f | c d g h     and the other way round
template <std::size_t kGroup, class V>
LOYD_INLINE void regroup(V& first, V& second) {
  const V earlier = shuffle(first, second,
                            [](std::size_t lane) { return (lane & kGroup) != 0 ? lane - kGroup + kLanesOf<V> : lane; });
  second = shuffle(first, second,
                   [](std::size_t lane) { return (lane & kGroup) != 0 ? lane + kLanesOf<V> : lane + kGroup; });
  first = earlier;
}

/// Interleaves each group of kGroup lanes with the same group of the other vector.
///
///     a b c d | e f g h     becomes     a e b f | c g d h
template <std::size_t kGroup, class V>
LOYD_INLINE void zip(V& first, V& second) {
  const V earlier = shuffle(first, second, [](std::size_t lane) {
    return lane / kGroup * kGroup + lane % kGroup / 2 + lane % 2 * kLanesOf<V>;
  });
  second = shuffle(first, second, [](std::size_t lane) {
    return lane / kGroup * kGroup + (kGroup + lane % kGroup) / 2 + lane % 2 * kLanesOf<V>;
  });
  first = earlier;
}

/// The low (0) or high (1) half of each 32 bits of `first` and then of `second`.
template <std::size_t kWhich, class V>
LOYD_INLINE auto halves(V first, V second) {
  using Halves = Vector<std::int16_t, sizeof(V)>;
  return shuffle(as<Halves>(first), as<Halves>(second), [](std::size_t lane) { return 2 * lane + kWhich; });
}

/// Transposes the square that the first 16 bytes of the vectors form, and likewise each later 16 bytes.
template <class V, std::size_t kSide>
LOYD_INLINE void transpose_pieces(std::array<V, kSide>& rows) {
  static_assert(kSide * sizeof(LaneOf<V>) == 16);
#pragma GCC unroll 4
  for (std::size_t distance = kSide / 2; distance > 0; distance /= 2) {
#pragma GCC unroll 16
    for (std::size_t row = 0; row < kSide; ++row) {
      if ((row & distance) == 0) zip<kSide>(rows[row], rows[row + distance]);
    }
  }
}

template <class V>
LOYD_INLINE V min(V first, V second) {
  return first < second ? first : second;
}

template <class V>
LOYD_INLINE V max(V first, V second) {
  return first < second ? second : first;
}

template <class V, std::size_t kHalf = kLanesOf<V> / 2>
LOYD_INLINE LaneOf<V> sum_of_lanes(V value) {
  if constexpr (kHalf == 0) {
    return value[0];
  } else {
    return sum_of_lanes<V, kHalf / 2>(value + flip_lanes<kHalf>(value));
  }
}

template <class V, std::size_t kHalf = kLanesOf<V> / 2>
LOYD_INLINE LaneOf<V> xor_of_lanes(V value) {
  if constexpr (kHalf == 0) {
    return value[0];
  } else {
    return xor_of_lanes<V, kHalf / 2>(value ^ flip_lanes<kHalf>(value));
  }
}

/// Lanes of 32 bits that have the same sum as these unsigned ones.
template <class V>
LOYD_INLINE auto widen_sum(V value) {
  if constexpr (sizeof(LaneOf<V>) == 2 && kLanesOf<V> > 1) {
    const auto two = as<Vector<std::uint32_t, sizeof(V)>>(value);
    return (two & 0xFFFF) + (two >> 16);
  } else {
    return value;
  }
}

/// For each lane of `first`, minus the number of smaller ones in the same group of kGroup lanes of `second`.
template <std::size_t kGroup, class V>
LOYD_INLINE V smaller_in_group(V first, V second) {
  if constexpr (kGroup == 1) {
    return first > second;
  } else {
    return smaller_in_group<kGroup / 2>(first, second) +
           smaller_in_group<kGroup / 2>(first, flip_lanes<kGroup / 2>(second));
  }
}

/// Lanes that add up to minus the inversions of `first` followed by `second`. After the pairs between the two, their
/// halves are regrouped so that the pairs between those are next.
///
///     a b c d | e f g h     then     a b e f | c d g h     then     a c e g | b d f h
template <class V, std::size_t kGroup = kLanesOf<V>>
LOYD_INLINE V descents(V first, V second) {
  const V between = smaller_in_group<kGroup>(first, second);
  if constexpr (kGroup == 1) {
    return between;
  } else {
    regroup<kGroup / 2>(first, second);
    return between + descents<V, kGroup / 2>(first, second);
  }
}

/// Whether each key is larger than the one kTurn lanes on, around its group of eight.
template <std::size_t kTurn, class V>
LOYD_INLINE V is_larger_than_turned(V keys) {
  return keys > shuffle(keys, keys, [](std::size_t lane) { return lane / 8 * 8 + (lane + kTurn) % 8; });
}

/// True in a number of lanes that has the parity of the inversions within each eight keys, which all differ. Six
/// comparisons wrap around and mean the opposite, which leaves the parity as it is. Half a turn meets each pair twice.
template <class V>
LOYD_INLINE V descents_in_eights(V keys) {
  return is_larger_than_turned<1>(keys) ^ is_larger_than_turned<2>(keys) ^ is_larger_than_turned<3>(keys) ^
         (is_larger_than_turned<4>(keys) & ((lane_numbers<V>() & 4) == 0));
}

}  // namespace loyd::simd
