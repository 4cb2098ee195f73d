#include "count/sorting_order.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

namespace loyd {
namespace {

struct Positioned {
  Value value;
  Tile position;
};

/// A radix sort from the lowest digit up, over the digits in which the values differ. The result is in either array.
std::span<Positioned> sort_by_digits(std::span<Positioned> entries, Positioned* spare) {
  constexpr unsigned kDigitBits = 8;
  const auto [least, most] = std::ranges::minmax(entries, {}, &Positioned::value);
  const auto offset_of = [base = static_cast<std::uint64_t>(least.value)](const Positioned& entry) {
    return static_cast<std::uint64_t>(entry.value) - base;
  };
  for (unsigned shift = 0; shift < static_cast<unsigned>(std::bit_width(offset_of(most))); shift += kDigitBits) {
    std::array<std::uint32_t, 1U << kDigitBits> places{};
    for (const Positioned& entry : entries) ++places[(offset_of(entry) >> shift) % places.size()];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
    for (const Positioned& entry : entries) spare[places[(offset_of(entry) >> shift) % places.size()]++] = entry;
    entries = {std::exchange(spare, entries.data()), entries.size()};
  }
  return entries;
}

}  // namespace

std::span<const Tile> sorting_order(std::span<const Value> values, Scratch& scratch) {
  constexpr std::size_t kWorthDigits = 128;
  std::span entries(scratch.first.reserve<Positioned>(values.size()), values.size());
  for (Tile position = 0; position < values.size(); ++position) entries[position] = {values[position], position};
  if (values.size() < kWorthDigits) {
    std::ranges::sort(entries, {}, [](const Positioned& entry) { return std::pair(entry.value, entry.position); });
  } else {
    entries = sort_by_digits(entries, scratch.second.reserve<Positioned>(values.size()));
  }
  Tile* positions = scratch.converted.reserve<Tile>(values.size());
  std::ranges::transform(entries, positions, &Positioned::position);
  return {positions, values.size()};
}

}  // namespace loyd
