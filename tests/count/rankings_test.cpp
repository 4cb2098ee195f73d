#include "count/rankings.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <random>

#include "base/parallel.hpp"
#include "count/counter.hpp"

namespace loyd {
namespace {

using Column = std::vector<Value>;

/// Columns with few and many ties, with keys that crowd, and with the whole range.
std::vector<Column> columns_of(std::size_t rows) {
  std::mt19937_64 random(rows);
  std::normal_distribution<double> normal;
  const std::vector<std::function<Value()>> kinds = {
      [] { return 7; }, [&] { return static_cast<Value>(random() % 3) - 1; },
      [&] { return static_cast<Value>(random()); }, [&] { return static_cast<Value>(random()) >> random() % 64; },
      [&] { return ordered_value(normal(random)); }};
  std::vector<Column> columns(kinds.size(), Column(rows));
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) std::ranges::generate(columns[kind], kinds[kind]);
  return columns;
}

std::uint64_t opposite_pairs(const Column& first, const Column& second) {
  std::uint64_t count = 0;
  for (std::size_t one = 0; one < first.size(); ++one) {
    for (std::size_t other = 0; other < first.size(); ++other)
      count += first[one] < first[other] && second[one] > second[other] ? 1U : 0U;
  }
  return count;
}

TEST(Rankings, ValuesKeepTheOrderOfDoubles) {
  using Limits = std::numeric_limits<double>;
  std::vector<double> numbers = {0.0, Limits::denorm_min(), Limits::min(), 0.1, 1.0, Limits::max(), Limits::infinity()};
  for (const double number : std::vector(numbers)) numbers.push_back(-number);
  for (const double one : numbers) {
    for (const double other : numbers) EXPECT_EQ(ordered_value(one) < ordered_value(other), one < other);
  }
}

TEST(Rankings, DiscordantPairsAreThoseOfTheDefinition) {
  Counter counter;
  for (const std::size_t rows : {0U, 1U, 2U, 24U, 25U, 300U}) {
    for (const Column& first : columns_of(rows)) {
      for (Column second : columns_of(rows)) {
        std::ranges::reverse(second);
        EXPECT_EQ(counter.count_discordant_pairs(first, second), opposite_pairs(first, second));
      }
    }
  }
}

TEST(Rankings, ThreadsOrderLongColumnsInPlace) {
  const std::vector<Column> columns = columns_of(70'000);
  Counter counter;
  counter.set_parallel(true);
  for (std::size_t kind = 0; kind < columns.size(); ++kind) {
    Column values = columns[(kind + 2) % columns.size()];
    std::vector<std::pair<Value, Value>> rows;
    for (std::size_t row = 0; row < values.size(); ++row) rows.emplace_back(columns[kind][row], values[row]);
    std::sort(rows.begin(), rows.end());
    with_threads(3, [&] { counter.order_by(values, columns[kind], values.data()); });
    EXPECT_TRUE(std::ranges::equal(values, rows, {}, {}, &std::pair<Value, Value>::second)) << kind;
  }
}

}  // namespace
}  // namespace loyd
