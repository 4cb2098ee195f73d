#include "loyd/inversions.hpp"

#include <algorithm>

#include "api/counting.hpp"

namespace loyd {
namespace {

/// `to_value` keeps the order.
template <class Number, class ToValue>
std::uint64_t count_as_values(std::span<const Number> numbers, unsigned threads, ToValue to_value) {
  return count_with_threads(numbers.size(), threads, [&](const Algorithm& algorithm, CountContext context) {
    auto* values = context.workspace.gathered.reserve<Value>(numbers.size());
    std::ranges::transform(numbers, values, to_value);
    return algorithm.count_values({values, numbers.size()}, context);
  });
}

}  // namespace

std::uint64_t count_inversions(std::span<const std::int32_t> values, unsigned threads) {
  return count_as_values(values, threads, std::identity());
}

std::uint64_t count_inversions(std::span<const std::uint32_t> values, unsigned threads) {
  return count_as_values(values, threads, std::identity());
}

std::uint64_t count_inversions(std::span<const std::int64_t> values, unsigned threads) {
  return count_with_threads(values.size(), threads, [&](const Algorithm& algorithm, CountContext context) {
    return algorithm.count_values(values, context);
  });
}

std::uint64_t count_inversions(std::span<const std::uint64_t> values, unsigned threads) {
  return count_as_values(values, threads,
                         [](std::uint64_t value) { return static_cast<Value>(value ^ std::uint64_t{1} << 63); });
}

}  // namespace loyd
