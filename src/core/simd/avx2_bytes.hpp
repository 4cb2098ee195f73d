// Operations on 32 bytes that AVX2 has no single instruction for.
#pragma once

#include "simd/vector.hpp"
#include "simd/x86_intrinsics.hpp"

namespace loyd::simd {

using Bytes32 = Vector<std::uint8_t, 32>;

LOYD_INLINE __m256i in_both_halves(const void* bytes) { return _mm256_broadcastsi128_si256(load<__m128i>(bytes)); }

/// Each half of `indices` reads its own half of `table`.
LOYD_INLINE Bytes32 look_up(Bytes32 table, Bytes32 indices) {
  return as<Bytes32>(_mm256_shuffle_epi8(as<__m256i>(table), as<__m256i>(indices)));
}

/// The set bits of each byte.
LOYD_INLINE Bytes32 count_bits_in_bytes(Bytes32 bytes) {
  const auto table =
      as<Bytes32>(_mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4)));
  return look_up(table, bytes & 15) + look_up(table, bytes >> 4);
}

LOYD_INLINE Vector<std::uint64_t, 32> sums_of_eight(Bytes32 bytes) {
  return as<Vector<std::uint64_t, 32>>(_mm256_sad_epu8(as<__m256i>(bytes), _mm256_setzero_si256()));
}

LOYD_INLINE std::uint32_t sum_of_bytes(Bytes32 bytes) {
  const auto sums = as<__m256i>(sums_of_eight(bytes));
  const __m128i two_sums = _mm_add_epi64(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
  return static_cast<std::uint32_t>(_mm_cvtsi128_si32(_mm_add_epi64(two_sums, _mm_srli_si128(two_sums, 8))));
}

}  // namespace loyd::simd
