#include "loyd/inversions.hpp"

#include "cpp/array_cases.hpp"
#include "cpp/calls.hpp"
#include "cpp/keys.hpp"

namespace loyd {
namespace {

Numbers keys_without_nan(ValueSpan values, Buffer& room, const Counter& counter) {
  const Keys keys = keys_of(values, room, counter);
  if (keys.without_nan) refuse_nan(std::to_string(keys.first_nan()));
  return keys.numbers;
}

}  // namespace

std::uint64_t count_inversions(std::span<const std::int32_t> values, unsigned threads) {
  return count_inversions(values, "auto", threads);
}

std::uint64_t count_inversions(std::span<const std::uint32_t> values, unsigned threads) {
  return count_inversions(values, "auto", threads);
}

std::uint64_t count_inversions(std::span<const std::int64_t> values, unsigned threads) {
  return count_inversions(values, "auto", threads);
}

std::uint64_t count_inversions(std::span<const std::uint64_t> values, unsigned threads) {
  return count_inversions(values, "auto", threads);
}

std::uint64_t count_inversions(std::span<const double> values, unsigned threads) {
  return count_inversions(values, "auto", threads);
}

std::uint64_t count_inversions(ValueSpan values, std::string_view algorithm, unsigned threads) {
  return with_public_errors([&] {
    const Algorithm& row = find_exact_algorithm(algorithm);
    const auto count = count_with_threads(length_of(values), threads, [&](Tools& tools) {
      tools.counter.use(row);
      return tools.counter.count_sequence(keys_without_nan(values, tools.converted[0], tools.counter));
    });
    if (!count) refuse_values(row);
    return *count;
  });
}

std::uint64_t count_discordant_pairs(ValueSpan first, ValueSpan second, unsigned threads) {
  return with_public_errors([&] {
    if (length_of(first) != length_of(second))
      fail_bad_data("the first column has {}, but the second has {}", plural(length_of(first), "value"),
                    length_of(second));
    return count_with_threads(length_of(first), threads, [&](Tools& tools) {
      const Numbers x = keys_without_nan(first, tools.converted[0], tools.counter);
      return tools.counter.count_pairs(x, keys_without_nan(second, tools.converted[1], tools.counter)).discordant;
    });
  });
}

}  // namespace loyd
