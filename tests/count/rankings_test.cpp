// The sort of general values and the pair counts, at every vector level, against std::stable_sort and the definition.
#include "count/rankings.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <random>

#include "base/parallel.hpp"
#include "count/counter.hpp"
#include "count/stored_numbers.hpp"

namespace loyd {
namespace {

using Column = std::vector<Value>;

/// Columns with few and many ties, with keys that crowd or share their high bits, in order, and with the whole range.
std::vector<Column> columns_of(std::size_t rows) {
  std::mt19937_64 random(rows);
  std::normal_distribution<double> normal;
  Value next = 0;
  const std::vector<std::function<Value()>> kinds = {
      [] { return 7; },
      [&] { return static_cast<Value>(random() % 3) - 1; },
      [&] { return static_cast<Value>(random()); },
      [&] { return static_cast<Value>(random()) >> random() % 64; },
      [&] { return std::bit_cast<Value>(normal(random)); },
      [&] { return static_cast<Value>(random() % (rows / 2 + 1)); },
      [&] { return static_cast<Value>(random() % (2 * rows + 1)); },
      [&] { return static_cast<Value>(random() % 2 << 63 | random() % 2 << 36 | random() % 900); },
      [&] { return random() % 200 == 0 ? static_cast<Value>(random()) : 5; },
      [&] { return ++next / 2; }};
  std::vector<Column> columns(kinds.size(), Column(rows));
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) std::ranges::generate(columns[kind], kinds[kind]);
  return columns;
}

PairTally pairs_by_definition(const Column& x, const Column& y) {
  PairTally tally;
  for (std::size_t later = 0; later < x.size(); ++later) {
    for (std::size_t row = 0; row < later; ++row) {
      if (x[row] == x[later]) {
        ++(y[row] == y[later] ? tally.tied_both : tally.tied_x);
      } else if (y[row] == y[later]) {
        ++tally.tied_y;
      } else {
        ++((x[row] < x[later]) == (y[row] < y[later]) ? tally.concordant : tally.discordant);
      }
    }
  }
  return tally;
}

std::vector<Tile> stable_order(const Column& values) {
  std::vector<Tile> order(values.size());
  std::iota(order.begin(), order.end(), 0U);
  std::stable_sort(order.begin(), order.end(), [&](Tile one, Tile other) { return values[one] < values[other]; });
  return order;
}

template <class Real, class Key>
void expect_order_of_reals(bool (*write_keys)(const Real*, std::size_t, Key*)) {
  using Limits = std::numeric_limits<Real>;
  std::vector<Real> numbers = {0, Limits::denorm_min(), Limits::min(),     0.125, 1, 2,
                               3, Limits::max(),        Limits::infinity()};
  for (const Real number : std::vector(numbers)) numbers.push_back(-number);
  std::vector<Key> keys(numbers.size());
  EXPECT_FALSE(write_keys(numbers.data(), numbers.size(), keys.data()));
  for (std::size_t one = 0; one < numbers.size(); ++one) {
    for (std::size_t other = 0; other < numbers.size(); ++other) {
      EXPECT_EQ(keys[one] < keys[other], numbers[one] < numbers[other]);
    }
    std::vector<Real> with_nan = numbers;
    with_nan[one] = std::copysign(Limits::quiet_NaN(), numbers[one]);
    EXPECT_TRUE(write_keys(with_nan.data(), numbers.size(), std::vector(keys).data()));
  }
}

TEST(CountLevelsRankings, KeysKeepTheOrderOfFloatsAndDoubles) {
  for (const SimdLevel level : supported_levels()) {
    expect_order_of_reals(kernels_for(level).keys_of_floats);
    expect_order_of_reals(kernels_for(level).keys_of_doubles);
  }
}

TEST(CountLevelsRankings, TheSortIsStable) {
  for (const std::size_t rows : {0U, 1U, 2U, 31U, 33U, 97U, 700U, 2048U, 2049U, 9000U}) {
    for (const Column& values : columns_of(rows)) {
      const std::vector<Tile> expected = stable_order(values);
      for (const SimdLevel level : supported_levels()) {
        Counter counter(algorithms().front(), kernels_for(level));
        EXPECT_TRUE(std::ranges::equal(counter.sorting_order(values), expected)) << name_of(level) << ' ' << rows;
      }
    }
  }
}

TEST(CountLevelsRankings, PairCountsAreThoseOfTheDefinition) {
  for (const std::size_t rows : {0U, 1U, 2U, 13U, 48U, 49U, 200U}) {
    for (const Column& x : columns_of(rows)) {
      for (Column y : columns_of(rows)) {
        std::ranges::reverse(y);
        const PairTally expected = pairs_by_definition(x, y);
        const test::StoredNumbers stored_x(x, {});
        const test::StoredNumbers stored_y(y, {});
        for (const SimdLevel level : supported_levels()) {
          Counter counter(algorithms().front(), kernels_for(level));
          EXPECT_EQ(counter.count_pairs(stored_x.fragments()[0], stored_y.fragments()[0]), expected) << rows;
          EXPECT_EQ(counter.count_pairs(counter.rank_column(x), counter.rank_column(y)), expected) << rows;
        }
      }
    }
  }
}

TEST(CountLarge, ThreadsOrderLongColumnsAndFindTheirTies) {
  const std::vector<Column> columns = columns_of(70'000);
  Counter counter;
  counter.set_parallel(true);
  for (std::size_t kind = 0; kind < columns.size(); ++kind) {
    const Column& x = columns[kind];
    const Column& y = columns[(kind + 1) % columns.size()];
    std::vector<std::pair<Value, Value>> rows(x.size());
    for (std::size_t row = 0; row < rows.size(); ++row) rows[row] = {x[row], y[row]};
    std::sort(rows.begin(), rows.end());
    Column sorted_y(rows.size());
    std::ranges::transform(rows, sorted_y.begin(), &std::pair<Value, Value>::second);

    std::vector<Tile> ranks(rows.size());
    Ties ties;
    with_threads(3, [&] { ties = counter.order_by(std::array{Numbers(x)}, std::array{Numbers(y)}, ranks.data()); });
    EXPECT_EQ(Counter().count_sequence(ranks), Counter(find_algorithm("fenwick")).count_sequence(sorted_y)) << kind;
    Ties run;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      ties.in_x -= run.in_x = row > 0 && rows[row].first == rows[row - 1].first ? run.in_x + 1 : 0;
      ties.in_both -= run.in_both = row > 0 && rows[row] == rows[row - 1] ? run.in_both + 1 : 0;
    }
    EXPECT_EQ(ties.in_x, 0U) << kind;
    EXPECT_EQ(ties.in_both, 0U) << kind;
  }
}

TEST(CountLarge, ThreadsShareTheTableOfFewValues) {
  std::mt19937_64 random(1);
  Counter counter;
  counter.set_parallel(true);
  for (const auto& [height, width] : {std::pair(1U, 9U), {2U, 1U}, {5U, 5U}, {23U, 17U}}) {
    Column x(1500);
    Column y(x.size());
    std::ranges::generate(x, [&random, end = height] { return static_cast<Value>(random() % end); });
    std::ranges::generate(y, [&random, end = width] { return static_cast<Value>(random() % end); });
    with_threads(3, [&] { EXPECT_EQ(counter.count_pairs(Numbers(x), Numbers(y)), pairs_by_definition(x, y)); });
  }
}

}  // namespace
}  // namespace loyd
