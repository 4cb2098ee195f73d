#include "loyd/inversions.hpp"

#include <cmath>
#include <numeric>

#include "count/rankings.hpp"
#include "cpp/calls.hpp"

namespace loyd {
namespace {

/// The type of the same width that the algorithms take.
template <class Number>
using Countable = std::conditional_t<sizeof(Number) == sizeof(Tile), Tile, Value>;

/// Numbers in the same order and of the same width. They are copied to `room` only if their bits have to change.
template <std::integral Number>
std::span<const Countable<Number>> countable(std::span<const Number> numbers, Buffer& room) {
  using Result = Countable<Number>;
  constexpr auto kTopBit = static_cast<Number>(std::uint64_t{1} << (8 * sizeof(Number) - 1));
  if (std::is_same_v<Number, Result> ||
      (std::reduce(numbers.begin(), numbers.end(), Number{0}, std::bit_or()) & kTopBit) == 0)
    return {reinterpret_cast<const Result*>(numbers.data()), numbers.size()};
  auto* const flipped = room.reserve<Result>(numbers.size());
  std::ranges::transform(numbers, flipped, [](Number number) { return static_cast<Result>(number ^ kTopBit); });
  return {flipped, numbers.size()};
}

std::span<const Value> countable(std::span<const double> numbers, Buffer& room) {
  auto* const values = room.reserve<Value>(numbers.size());
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    if (std::isnan(numbers[index]))
      fail_with(Status::kBadData, "", fmt::format("the value at index {} is NaN, which has no order", index));
    values[index] = ordered_value(numbers[index]);
  }
  return {values, numbers.size()};
}

Numbers numbers_of(ValueSpan values, Buffer& room) {
  return std::visit([&](auto all) { return Numbers(countable(all, room)); }, values);
}

std::size_t length_of(ValueSpan values) {
  return std::visit([](auto all) { return all.size(); }, values);
}

/// Values as a column of the sort behind the discordant pairs, whose keys have 64 bits.
class Column {
 public:
  explicit Column(ValueSpan values) {
    const Numbers numbers = numbers_of(values, converted_);
    values_ = JoinedNumbers({&numbers, 1}).read_all<Value>(widened_);
  }

  [[nodiscard]] std::span<const Value> values() const { return values_; }

 private:
  Buffer converted_;
  Buffer widened_;
  std::span<const Value> values_;
};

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
    const Algorithm& row = find_algorithm(algorithm);
    if (!row.is_exact) fail("algorithm {} finds only the parity of the inversions, not their count", algorithm);
    const auto count = count_with_threads(row, length_of(values), threads, [&](Counter& counter) {
      Buffer converted;
      return counter.count_sequence(numbers_of(values, converted));
    });
    if (!count) fail("algorithm {} takes only a permutation of consecutive integers; choose auto or merge", algorithm);
    return *count;
  });
}

std::uint64_t count_discordant_pairs(ValueSpan first, ValueSpan second, unsigned threads) {
  return with_public_errors([&] {
    if (length_of(first) != length_of(second)) {
      fail_with(Status::kBadData, "",
                fmt::format("the first column has {}, but the second has {}", plural(length_of(first), "value"),
                            length_of(second)));
    }
    return count_with_threads(algorithms().front(), length_of(first), threads, [&](Counter& counter) {
      return counter.count_discordant_pairs(Column(first).values(), Column(second).values());
    });
  });
}

}  // namespace loyd
