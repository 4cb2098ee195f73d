// The batch calls that count sequences, and pairs of them.
#include "count/value_range.hpp"
#include "cpp/array_cases.hpp"
#include "cpp/calls.hpp"
#include "cpp/keys.hpp"

namespace loyd {
namespace {

/// The keys of some cases. `side` is 1 for the second of two arrays that are read at once.
Keys read_keys(const ArrayCases& cases, std::size_t first, std::size_t count, Tools& tools, std::size_t side = 0) {
  return keys_of(cases.read(first, count, tools.gathered.at(side), tools.counter.is_parallel()),
                 tools.converted.at(side), tools.counter);
}

/// Throws at a NaN among the keys of the cases from `first` on, unless the options allow it.
void check_nan(const Keys& keys, const ArrayCases& cases, std::size_t first, const batch::Options& options,
               std::string_view name = "") {
  if (keys.without_nan && options.nan_policy == batch::NanPolicy::kRaise)
    refuse_nan(cases.index_of_value(first * cases.length() + keys.first_nan()), name);
}

/// Appends the keys of the rows in which neither column has a NaN.
void append_without_nan(const Keys& keys, const Keys& other, std::vector<Value>& out) {
  for (std::size_t row = 0, rows = size_of(keys.numbers); row < rows; ++row) {
    if (!keys.is_nan(row) && !other.is_nan(row)) out.push_back(number_at(keys.numbers, row));
  }
}

/// Counts `cases` sequences of one length into the tools' tallies.
void count_without_nan(const Keys& keys, std::size_t cases, Shape shape, Tools& tools) {
  std::vector<Run> runs = {{0, static_cast<std::uint32_t>(cases), shape}};
  std::vector<Value> kept;
  if (keys.without_nan) {
    runs.clear();
    for (std::size_t index = 0; index < cases; ++index) {
      const auto first = static_cast<std::uint32_t>(kept.size());
      const Keys own = keys.part(index * shape.cells(), shape.cells());
      append_without_nan(own, own, kept);
      runs.push_back({first, 1, {static_cast<std::uint32_t>(kept.size()) - first, 1}});
    }
  }
  tools.counter.count_sequences({keys.without_nan ? std::span<const Value>(kept) : keys.numbers, runs, {}},
                                tools.tallies.reserve(cases));
}

PairTally count_pairs_without_nan(const Keys& x, const Keys& y, Counter& counter) {
  if (!x.without_nan && !y.without_nan) return counter.count_pairs(x.numbers, y.numbers);
  std::vector<Value> kept_x;
  std::vector<Value> kept_y;
  append_without_nan(x, y, kept_x);
  append_without_nan(y, x, kept_y);
  return counter.count_pairs(std::span<const Value>(kept_x), std::span<const Value>(kept_y));
}

batch::Kendall to_kendall(const PairTally& tally) {
  const auto count = [](std::uint64_t pairs) { return static_cast<std::int64_t>(pairs); };
  return {tally.tau(),         count(tally.concordant), count(tally.discordant),
          count(tally.tied_x), count(tally.tied_y),     count(tally.tied_both)};
}

/// A column of a table, which is sorted only once.
struct TableColumn {
  TableColumn() = default;
  TableColumn(const Keys& keys, Counter& counter) : ranked(counter.rank_column(keys.numbers)) {
    if (!keys.without_nan) return;
    ValueRange range = kNoValues;
    for (std::size_t row = 0; row < ranked.ranks.size(); ++row) {
      const Value rank = ranked.ranks[row];
      if (!keys.is_nan(row)) range = {std::min(range.least, rank), std::max(range.most, rank)};
    }
    without_nan = range;
  }

  [[nodiscard]] double tau_with(const TableColumn& other, Counter& counter) const {
    if (!without_nan && !other.without_nan) return counter.count_pairs(ranked, other.ranked).tau();
    return count_pairs_without_nan({std::span(ranked.ranks), without_nan},
                                   {std::span(other.ranked.ranks), other.without_nan}, counter)
        .tau();
  }

  RankedColumn ranked;
  std::optional<ValueRange> without_nan;  ///< of the ranks, as in Keys
};

/// Fills the matrix of the `width` columns from `first_column` on.
void fill_matrix(const ArrayCases& columns, std::size_t first_column, std::size_t width, const batch::Options& options,
                 double* matrix) {
  std::vector<TableColumn> table(width);
  share_cases(width, columns.length(), options, [&](Tools& tools, std::size_t first, std::size_t count) {
    for (std::size_t index = first; index < first + count; ++index) {
      const Keys keys = read_keys(columns, first_column + index, 1, tools);
      check_nan(keys, columns, first_column + index, options);
      table[index] = {keys, tools.counter};
    }
  });
  // The pairs are numbered along the rows of the lower triangle.
  share_cases(pairs(width + 1), columns.length(), options, [&](Tools& tools, std::size_t first, std::size_t count) {
    auto row = static_cast<std::size_t>(std::sqrt(2 * static_cast<double>(first))) + 1;
    while (pairs(row + 1) > first) --row;
    for (std::size_t column = first - pairs(row + 1); count > 0; --count) {
      matrix[row * width + column] = matrix[column * width + row] = table[row].tau_with(table[column], tools.counter);
      column = column < row ? column + 1 : 0;
      row += column == 0 ? 1 : 0;
    }
  });
}

}  // namespace

batch::Results<std::int64_t> batch::count_inversions(const Array& values, const Options& options) {
  return with_public_errors([&] {
    const Algorithm& algorithm = find_exact_algorithm(options.algorithm);
    const ArrayCases cases = ArrayCases::sequences(values, options.axis);
    Results<std::int64_t> results = results_for<std::int64_t>(cases);
    share_cases(cases.count(), cases.length(), options, [&](Tools& tools, std::size_t first, std::size_t count) {
      const Keys keys = read_keys(cases, first, count, tools);
      check_nan(keys, cases, first, options);
      tools.counter.use(algorithm);
      count_without_nan(keys, count, cases.shape(), tools);
      if (!algorithm.takes_any_values &&
          std::count(tools.tallies.blanks(), tools.tallies.blanks() + count, kNoPermutation) > 0)
        refuse_values(algorithm);
      std::copy_n(tools.tallies.inversions(), count, &results.values[first]);
    });
    return results;
  });
}

batch::Results<batch::Kendall> batch::kendall(const Array& x, const Array& y, const Options& options) {
  return with_public_errors([&] {
    ArrayCases cases_x = ArrayCases::sequences(x, options.axis);
    ArrayCases cases_y = ArrayCases::sequences(y, options.axis);
    const std::size_t length = cases_x.length();
    if (length != cases_y.length())
      fail_bad_data("x has {} along the axis, but y has {}", plural(length, "value"), cases_y.length());
    ArrayCases::broadcast(cases_x, cases_y);
    Results<Kendall> results = results_for<Kendall>(cases_x);
    share_cases(cases_x.count(), length, options, [&](Tools& tools, std::size_t first, std::size_t count) {
      const Keys keys_x = read_keys(cases_x, first, count, tools, 0);
      const Keys keys_y = read_keys(cases_y, first, count, tools, 1);
      check_nan(keys_x, cases_x, first, options, "x");
      check_nan(keys_y, cases_y, first, options, "y");
      for (std::size_t index = 0; index < count; ++index) {
        results.values[first + index] = to_kendall(count_pairs_without_nan(
            keys_x.part(index * length, length), keys_y.part(index * length, length), tools.counter));
      }
    });
    return results;
  });
}

batch::Results<double> batch::kendall_matrix(const Array& table, const Options& options) {
  return with_public_errors([&] {
    if (table.shape.size() < 2) fail_bad_data("a table has the shape (..., rows, columns)");
    const ArrayCases columns = ArrayCases::sequences(table, -2);
    const std::size_t width = table.shape.back();
    if (width > kMaxCells || columns.count() > kMaxCells) fail("the table has too many columns");
    Results<double> results{columns.outer_shape(), std::vector<double>(columns.count() * width)};
    results.shape.push_back(width);
    for (std::size_t first = 0; first < columns.count(); first += width)
      fill_matrix(columns, first, width, options, &results.values[first * width]);
    return results;
  });
}

}  // namespace loyd
