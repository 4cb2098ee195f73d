// The size of a board. A sequence of n values has n rows and one column.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace loyd {

using Tile = std::uint32_t;

/// The most cells or values in a case.
constexpr std::uint64_t kMaxCells = std::uint64_t{1} << 28;

struct Shape {
  std::uint32_t rows = 0;
  std::uint32_t columns = 0;

  [[nodiscard]] constexpr std::size_t cells() const { return std::size_t{rows} * columns; }
  /// In a single row or column, tiles cannot pass each other.
  [[nodiscard]] constexpr bool is_line() const { return (rows < columns ? rows : columns) == 1; }
  [[nodiscard]] std::string text() const { return std::to_string(rows) + 'x' + std::to_string(columns); }

  bool operator==(const Shape&) const = default;
};

}  // namespace loyd
