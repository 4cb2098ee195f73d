// The limits of a problem's statement, which `gen` keeps and `validate` demands.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/format.hpp"
#include "puzzle/range.hpp"

namespace loyd {

/// A sequence's lengths are its rows.
struct Sizes {
  Range rows;
  Range columns;
  bool needs_odd_side = false;
  bool is_square = false;
  std::uint64_t most_cells = kMaxCells;

  [[nodiscard]] bool admits(Shape shape) const {
    return rows.contains(shape.rows) && columns.contains(shape.columns) && shape.cells() <= most_cells &&
           (!is_square || shape.rows == shape.columns) &&
           (!needs_odd_side || shape.rows % 2 != 0 || shape.columns % 2 != 0);
  }

  [[nodiscard]] std::optional<Shape> only_shape() const;
  /// The smallest admitted shapes: one of each kind that the rule or a wrong solution tells apart.
  [[nodiscard]] std::vector<Shape> smallest_shapes() const;
  /// Admitted shapes that between them reach all four bounds, the largest last.
  [[nodiscard]] std::vector<Shape> extreme_shapes() const;
  /// The largest admitted shape of up to so many cells, and with an odd or an even width if that is asked for.
  [[nodiscard]] std::optional<Shape> largest_shape(std::uint64_t cells, std::optional<bool> odd_width = {}) const;
  /// Only the shapes that fit a file's total. Throws if none does.
  [[nodiscard]] Sizes within(std::uint64_t total) const;
};

struct CasesOfShape {
  Shape shape;
  std::uint64_t count;
};

/// Few and large cases whose cells add up to the total, or else come near it. For sequences nothing comes nearer.
std::vector<CasesOfShape> fill_total(const Sizes& sizes, std::uint64_t total, std::optional<std::uint64_t> most_cases);

struct Bounds {
  std::optional<Sizes> sizes;
  std::optional<std::uint64_t> cases;  ///< in a file
  std::optional<std::uint64_t> bytes;  ///< of a file's text
  std::optional<std::uint64_t> total;  ///< the cells or values of all cases of a file
  std::optional<bool> solvable;        ///< the answer of every board
  std::optional<Range> distance;       ///< the fewest moves of every solvable board
  std::optional<ValueRange> values;
  bool is_distinct = false;     ///< no sequence has a value twice
  bool is_permutation = false;  ///< each sequence holds 1 to its length
};

/// The same bounds, each narrowed to what the others let a file reach: a length cannot exceed the total, for example.
Bounds reachable_bounds(const Format& format, Bounds bounds);

/// "-5..20", or one number.
std::optional<ValueRange> parse_value_range(std::string_view text);

/// "3x4" or "2..50x2..999"; for a sequence "12" or "1..500". Throws for anything else.
Sizes parse_sizes(std::string_view text, bool is_sequence);

/// The same, where a range is not allowed.
Shape parse_shape(std::string_view text, const Format* format);

/// Whether a board needs an odd side. Of the formats only poj2893 asks for one, unless it is given an exact size.
enum class OddSide : std::uint8_t { kByFormat, kNotNeeded, kNeeded };

/// Adds what the format itself demands, and drops the sides that no admitted shape has. Throws if none is left.
std::optional<Sizes> sizes_for(const Format& format, std::optional<Sizes> given, OddSide odd_side);

}  // namespace loyd
