#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <variant>

namespace loyd {

/// The pairs i < j with values[i] > values[j]; equal values are no inversion.
/// Takes O(n log n) time and O(n) memory. Long spans use up to `threads` threads; 0 means all that the process may use.
/// Throws Error for more than 2^28 values.
std::uint64_t count_inversions(std::span<const std::int32_t> values, unsigned threads = 0);
std::uint64_t count_inversions(std::span<const std::uint32_t> values, unsigned threads = 0);
std::uint64_t count_inversions(std::span<const std::int64_t> values, unsigned threads = 0);
std::uint64_t count_inversions(std::span<const std::uint64_t> values, unsigned threads = 0);
/// -0.0 equals 0.0. Throws Error for a NaN.
std::uint64_t count_inversions(std::span<const double> values, unsigned threads = 0);

/// Any of the spans above, or one of narrower numbers. A vector or an array converts to it.
using ValueSpan = std::variant<std::span<const std::int32_t>, std::span<const std::uint32_t>,
                               std::span<const std::int64_t>, std::span<const std::uint64_t>, std::span<const double>,
                               std::span<const std::int8_t>, std::span<const std::uint8_t>,
                               std::span<const std::int16_t>, std::span<const std::uint16_t>, std::span<const float>>;

/// The same by an algorithm of the program's option -a, such as "merge" or "fenwick".
/// Throws Error if there is none of that name, or if it cannot count these values.
std::uint64_t count_inversions(ValueSpan values, std::string_view algorithm, unsigned threads = 0);

/// The pairs i, j with first[i] < first[j] but second[i] > second[j]: Kendall's discordant pairs.
/// Throws Error if the lengths differ.
std::uint64_t count_discordant_pairs(ValueSpan first, ValueSpan second, unsigned threads = 0);

}  // namespace loyd
