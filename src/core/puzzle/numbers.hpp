// The numbers of cases, as they lie in memory.
#pragma once

#include <cstdint>
#include <span>
#include <variant>

#include "puzzle/shape.hpp"

namespace loyd {

/// An element of a sequence.
using Value = std::int64_t;

/// Numbers are kept in the narrowest type that holds them, so that a vector takes more of them at once.
/// Only a sequence needs the last.
using Numbers = std::variant<std::span<const std::uint8_t>, std::span<const std::uint16_t>, std::span<const Tile>,
                             std::span<const Value>>;

/// The numbers of one case, which may lie in several places and have several widths.
using Fragments = std::span<const Numbers>;

inline std::size_t size_of(const Numbers& numbers) {
  return std::visit([](auto all) { return all.size(); }, numbers);
}

inline bool is_wide(const Numbers& numbers) { return std::holds_alternative<std::span<const Value>>(numbers); }

inline Value number_at(const Numbers& numbers, std::size_t index) {
  return std::visit([index](auto all) { return Value{all[index]}; }, numbers);
}

inline Numbers slice(const Numbers& numbers, std::size_t first, std::size_t count) {
  return std::visit([=](auto all) { return Numbers(all.subspan(first, count)); }, numbers);
}

template <class Visit>
void for_each_number(Fragments fragments, Visit visit) {
  const auto visit_all = [&](auto numbers) {
    for (const auto number : numbers) visit(number);
  };
  for (const Numbers& fragment : fragments) std::visit(visit_all, fragment);
}

/// Cases of one shape that follow each other.
struct Run {
  std::uint32_t first;  ///< the index of the first case's first number, its header included
  std::uint32_t cases;
  Shape shape;
};

/// How many numbers a case has besides those of its first board or its sequence.
struct Spacing {
  unsigned lead = 0;  ///< before the first tile or value: a header or a running number
  unsigned orders_per_case = 1;

  /// From the start of one case to the start of the next.
  [[nodiscard]] constexpr std::size_t stride(Shape shape) const { return lead + shape.cells() * orders_per_case; }
};

}  // namespace loyd
