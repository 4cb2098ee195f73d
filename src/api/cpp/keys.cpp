#include "cpp/keys.hpp"

#include <atomic>
#include <numeric>

#include "base/parallel.hpp"
#include "cpp/calls.hpp"

namespace loyd {
namespace {

/// The type of the same width that a Counter takes.
template <class Number>
using Countable = typename std::conditional_t<
    sizeof(Number) == sizeof(Value), std::type_identity<Value>,
    std::conditional_t<std::is_integral_v<Number>, std::make_unsigned<Number>, std::type_identity<Tile>>>::type;

template <class Number>
std::span<const Countable<Number>> same_bits(std::span<const Number> numbers) {
  return {reinterpret_cast<const Countable<Number>*>(numbers.data()), numbers.size()};
}

template <std::integral Number>
Keys convert_to_keys(std::span<const Number> numbers, Buffer& room, const Counter& /*counter*/) {
  using Key = Countable<Number>;
  constexpr auto kTopBit = static_cast<Number>(std::uint64_t{1} << (8 * sizeof(Number) - 1));
  if (std::is_same_v<Number, Key> ||
      (std::accumulate(numbers.begin(), numbers.end(), Number{0}, std::bit_or<Number>()) & kTopBit) == 0)
    return {same_bits(numbers)};
  auto* const flipped = room.reserve<Key>(numbers.size());
  std::ranges::transform(numbers, flipped, [](Number number) { return static_cast<Key>(number ^ kTopBit); });
  return {std::span<const Key>(flipped, numbers.size())};
}

template <std::floating_point Number>
Keys convert_to_keys(std::span<const Number> numbers, Buffer& room, const Counter& counter) {
  using Key = Countable<Number>;
  const auto write_keys = std::get<sizeof(Number) == sizeof(double)>(
      std::pair(counter.kernels().keys_of_floats, counter.kernels().keys_of_doubles));
  auto* const keys = room.reserve<Key>(numbers.size());
  std::atomic<bool> has_nan = false;
  for_each_range(counter.is_parallel(), numbers.size(), [&](std::size_t first, std::size_t end) {
    if (write_keys(&numbers[first], end - first, keys + first)) has_nan = true;
  });
  if (!has_nan) return {std::span<const Key>(keys, numbers.size())};
  const std::array ends = {-std::numeric_limits<Number>::infinity(), std::numeric_limits<Number>::infinity()};
  std::array<Key, 2> end_keys{};
  write_keys(ends.data(), ends.size(), end_keys.data());
  return {std::span<const Key>(keys, numbers.size()), ValueRange{end_keys[0], end_keys[1]}};
}

template <class Number>
Numbers convert_to_tiles(std::span<const Number> numbers, std::size_t cells, Buffer& room, const Counter& counter) {
  if constexpr (std::is_integral_v<Number> && sizeof(Number) < sizeof(Value)) {
    // A negative number, read without its sign, is larger than all others of its type.
    if (std::is_unsigned_v<Number> || std::cmp_less_equal(cells - 1, std::numeric_limits<Number>::max()))
      return same_bits(numbers);
  } else if constexpr (std::is_integral_v<Number>) {
    if (cells <= std::numeric_limits<std::uint8_t>::max()) {
      auto* const bytes = room.reserve<std::uint8_t>(numbers.size());
      counter.kernels().of(same_bits(numbers)).saturate(same_bits(numbers).data(), numbers.size(), bytes);
      return std::span<const std::uint8_t>(bytes, numbers.size());
    }
  }
  auto* const tiles = room.reserve<Tile>(numbers.size());
  for_each_range(counter.is_parallel(), numbers.size(), [&](std::size_t first, std::size_t end) {
    std::ranges::transform(numbers.subspan(first, end - first), tiles + first, [](Number number) {
      constexpr auto kNoTile = static_cast<Tile>(kMaxCells);
      if constexpr (std::is_integral_v<Number>) {
        return static_cast<Tile>(std::min(static_cast<std::uint64_t>(number), kMaxCells));
      } else {
        const Tile tile = number >= 0 && number < kNoTile ? static_cast<Tile>(number) : kNoTile;
        return static_cast<Number>(tile) == number ? tile : kNoTile;
      }
    });
  });
  return std::span<const Tile>(tiles, numbers.size());
}

}  // namespace

std::size_t Keys::first_nan() const {
  std::size_t index = 0;
  while (!is_nan(index)) ++index;
  return index;
}

Keys keys_of(ValueSpan values, Buffer& room, const Counter& counter) {
  return std::visit([&](auto all) { return convert_to_keys(all, room, counter); }, values);
}

void refuse_nan(std::string_view index, std::string_view name) {
  fail_bad_data("the value at index {}{}{} is NaN, which has no order", index, name.empty() ? "" : " of ", name);
}

Numbers tiles_of(ValueSpan numbers, std::size_t cells, Buffer& room, const Counter& counter) {
  return std::visit([&](auto all) { return convert_to_tiles(all, cells, room, counter); }, numbers);
}

}  // namespace loyd
