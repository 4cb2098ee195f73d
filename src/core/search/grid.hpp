// Rows and columns of cells, for the solvers.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <span>

#include "puzzle/move.hpp"
#include "puzzle/shape.hpp"

namespace loyd {

struct Point {
  int row;
  int column;

  constexpr Point operator+(Move move) const { return {row + row_step(move), column + column_step(move)}; }
  bool operator==(const Point&) const = default;
};

constexpr Point point_of(Shape shape, std::uint32_t cell) {
  return {static_cast<int>(cell / shape.columns), static_cast<int>(cell % shape.columns)};
}

constexpr std::uint32_t cell_of(Shape shape, Point point) {
  return static_cast<std::uint32_t>(point.row) * shape.columns + static_cast<std::uint32_t>(point.column);
}

constexpr bool is_on(Shape shape, Point point) {
  return static_cast<std::uint32_t>(point.row) < shape.rows && static_cast<std::uint32_t>(point.column) < shape.columns;
}

inline std::uint32_t blank_of(std::span<const Tile> tiles) {
  return static_cast<std::uint32_t>(std::find(tiles.begin(), tiles.end(), 0) - tiles.begin());
}

/// The Manhattan distance.
inline int steps_between(Point from, Point to) {
  return std::abs(from.row - to.row) + std::abs(from.column - to.column);
}

/// Makes a legal move, and returns where the blank is then.
inline Point slide(Shape shape, std::span<Tile> tiles, Point blank, Move move) {
  std::swap(tiles[cell_of(shape, blank)], tiles[cell_of(shape, blank + move)]);
  return blank + move;
}

/// One of the eight ways to turn a board or turn it over.
struct Symmetry {
  bool flips_rows = false;
  bool flips_columns = false;
  bool transposes = false;  ///< after the flips

  [[nodiscard]] constexpr Shape of(Shape shape) const { return transposes ? Shape{shape.columns, shape.rows} : shape; }

  [[nodiscard]] constexpr Point of(Shape shape, Point point) const {
    if (flips_rows) point.row = static_cast<int>(shape.rows) - 1 - point.row;
    if (flips_columns) point.column = static_cast<int>(shape.columns) - 1 - point.column;
    return transposes ? Point{point.column, point.row} : point;
  }

  [[nodiscard]] constexpr std::uint32_t of(Shape shape, std::uint32_t cell) const {
    return cell_of(of(shape), of(shape, point_of(shape, cell)));
  }
};

}  // namespace loyd
