#pragma once

#include <cstdint>
#include <span>

namespace loyd {

/// The pairs i < j with values[i] > values[j]; equal values are no inversion.
/// Takes O(n log n) time and O(n) memory. Long spans use up to `threads` threads; 0 means all that the process may use.
/// Throws Error for more than 2^28 values.
std::uint64_t count_inversions(std::span<const std::int32_t> values, unsigned threads = 0);
std::uint64_t count_inversions(std::span<const std::uint32_t> values, unsigned threads = 0);
std::uint64_t count_inversions(std::span<const std::int64_t> values, unsigned threads = 0);
std::uint64_t count_inversions(std::span<const std::uint64_t> values, unsigned threads = 0);

}  // namespace loyd
