// Discordant pairs as inversions: sort the rows by one column, and count the other. That is the method of Knight, "A
// computer method for calculating Kendall's tau with ungrouped data" (1966).
//
// The sort is a radix sort from the top digit down. Each part takes its digit from its own range of keys, so keys that
// crowd in places, as those of doubles do, need few passes too. A pass removes five bits or more. Work O(n).
#include "count/rankings.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/parallel.hpp"
#include "count/auto.hpp"

namespace loyd {
namespace {

struct KeyedValue {
  Value key;
  Value value;

  bool operator<(const KeyedValue& other) const { return key < other.key || (key == other.key && value < other.value); }
};

/// So few rows are sorted by insertion.
constexpr std::size_t kFewRows = 24;
constexpr std::size_t kRowsWorthThreads = std::size_t{1} << 15;

/// The top digit of the keys in a range.
class TopDigit {
 public:
  template <class RowAt>
  TopDigit(std::size_t rows, const RowAt& row_at) : least_(row_at(0).key) {
    constexpr unsigned kMostBits = 11;
    Value most = least_;
    for (std::size_t row = 1; row < rows; ++row) {
      least_ = std::min(least_, row_at(row).key);
      most = std::max(most, row_at(row).key);
    }
    const unsigned bits = std::min(kMostBits, static_cast<unsigned>(std::bit_width(rows)) + 1);
    shift_ = std::max(bits, static_cast<unsigned>(std::bit_width(of(most)))) - bits;
    bins_ = of(most) + 1;
  }

  [[nodiscard]] std::uint64_t of(Value key) const {
    return (static_cast<std::uint64_t>(key) - static_cast<std::uint64_t>(least_)) >> shift_;
  }
  [[nodiscard]] std::size_t bins() const { return bins_; }

 private:
  Value least_;
  unsigned shift_ = 0;
  std::size_t bins_ = 0;
};

/// Copies the rows to `out`, bin after bin, and returns where each bin ends.
template <class RowAt>
std::vector<std::uint32_t> distribute(std::size_t rows, RowAt row_at, KeyedValue* out, bool parallel) {
  const TopDigit digit(rows, row_at);
  const std::size_t pieces = parallel ? std::min(threads_at_hand(), divide_up(rows, kRowsWorthThreads)) : 1;
  // The last piece has the first counters, which in the end are those to return.
  std::vector<std::uint32_t> places(pieces * digit.bins());
  const auto for_each_row = [&](const auto& visit) {
    for_each_index(parallel, pieces, [&, digit, row_at](std::size_t piece) {
      std::uint32_t* const own = places.data() + (pieces - 1 - piece) * digit.bins();
      for (std::size_t row = rows * piece / pieces, end = rows * (piece + 1) / pieces; row < end; ++row)
        visit(row_at(row), own[digit.of(row_at(row).key)]);
    });
  };
  for_each_row([](KeyedValue /*row*/, std::uint32_t& count) { ++count; });
  std::uint32_t start = 0;
  for (std::size_t bin = 0; bin < digit.bins(); ++bin) {
    for (std::size_t piece = pieces; piece-- > 0;) start += std::exchange(places[piece * digit.bins() + bin], start);
  }
  for_each_row([out](KeyedValue row, std::uint32_t& place) { out[place++] = row; });
  places.resize(digit.bins());
  return places;
}

/// For rows of which none is far from its place.
void finish_by_insertion(std::span<KeyedValue> rows, Value* out) {
  for (std::size_t next = 1; next < rows.size(); ++next) {
    const KeyedValue row = rows[next];
    std::size_t place = next;
    for (; place > 0 && row < rows[place - 1]; --place) rows[place] = rows[place - 1];
    rows[place] = row;
  }
  std::ranges::transform(rows, out, &KeyedValue::value);
}

/// Writes the values of the sorted rows to `out`. The rows come from `row_at`, and may lie in `spare` or `out`.
template <class RowAt>
void sort_rows(std::size_t rows, RowAt row_at, KeyedValue* binned, KeyedValue* spare, Value* out, bool parallel);

void sort_bin(std::span<KeyedValue> rows, KeyedValue* spare, Value* out, bool parallel) {
  const auto has_first_key = [&](const KeyedValue& row) { return row.key == rows.front().key; };
  if (std::ranges::all_of(rows, has_first_key)) {  // Then the values decide.
    if (std::is_sorted(rows.begin(), rows.end())) return finish_by_insertion(rows, out);
    for (KeyedValue& row : rows) row.key = row.value;
  }
  const auto row_at = [first = rows.data()](std::size_t row) { return first[row]; };
  sort_rows(rows.size(), row_at, spare, rows.data(), out, parallel);
}

template <class RowAt>
void sort_rows(std::size_t rows, RowAt row_at, KeyedValue* binned, KeyedValue* spare, Value* out, bool parallel) {
  parallel = parallel && rows > kRowsWorthThreads;
  const std::vector<std::uint32_t> ends = distribute(rows, row_at, binned, parallel);
  const std::size_t shares = parallel ? ends.size() : 1;
  for_each_index(parallel, shares, [&](std::size_t share) {
    // Small bins that follow each other are finished together.
    std::size_t start = share == 0 ? 0 : ends[share - 1];
    std::size_t done = start;
    for (const std::size_t end : std::span(ends).subspan(share, ends.size() / shares)) {
      if (end - start > kFewRows) {
        finish_by_insertion({binned + done, binned + start}, out + done);
        sort_bin({binned + start, binned + end}, spare + start, out + start, parallel);
        done = end;
      }
      start = end;
    }
    finish_by_insertion({binned + done, binned + start}, out + done);
  });
}

}  // namespace

void order_by(std::span<const Value> values, std::span<const Value> by, Value* out, Scratch& scratch) {
  assert(values.size() == by.size() && values.size() <= kMaxCells);
  if (values.empty()) return;
  const auto row_at = [values, by](std::size_t row) { return KeyedValue{by[row], values[row]}; };
  sort_rows(values.size(), row_at, scratch.first.reserve<KeyedValue>(values.size()),
            scratch.second.reserve<KeyedValue>(values.size()), out, scratch.parallel);
}

}  // namespace loyd
