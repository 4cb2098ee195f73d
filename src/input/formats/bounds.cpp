#include "formats/bounds.hpp"

#include <algorithm>
#include <numeric>

#include "base/fault.hpp"

namespace loyd {
namespace {

constexpr Range kPojSides = {2, 999};

std::optional<Range> parse_range(std::string_view text) {
  const std::optional<ValueRange> range = parse_value_range(text);
  if (!range || range->least < 1 || range->most > Value{kMaxCells}) return std::nullopt;
  return Range{static_cast<std::uint32_t>(range->least), static_cast<std::uint32_t>(range->most)};
}

bool is_one_even_side(Range range) { return range.least == range.most && range.least % 2 == 0; }

Range odd_part(Range range) { return {range.least | 1, range.most - (range.most + 1) % 2}; }

std::uint64_t cells_in(const std::vector<CasesOfShape>& cases) {
  return std::transform_reduce(cases.begin(), cases.end(), std::uint64_t{0}, std::plus(),
                               [](const CasesOfShape& some) { return some.count * some.shape.cells(); });
}

/// Each case is as large as it can be while it leaves room for the smallest shape in all later ones.
std::vector<CasesOfShape> share_total(const Sizes& sizes, std::uint64_t total, std::uint64_t count) {
  const std::size_t least = sizes.smallest_shapes().front().cells();
  std::vector<CasesOfShape> cases;
  for (std::uint64_t spare = total - count * least; count > 0; count -= cases.back().count) {
    const Shape shape = *sizes.largest_shape(least + spare);
    const std::size_t extra = shape.cells() - least;
    cases.push_back({shape, extra == 0 ? count : std::min(count, spare / extra)});
    spare -= cases.back().count * extra;
  }
  return cases;
}

}  // namespace

std::optional<ValueRange> parse_value_range(std::string_view text) {
  const auto ends = split_at(text, "..");
  const std::optional<Value> least = parse_as<Value>(ends.front());
  const std::optional<Value> most = parse_as<Value>(ends.back());
  if (ends.size() > 2 || !least || !most || *least > *most) return std::nullopt;
  return ValueRange{*least, *most};
}

std::optional<Shape> Sizes::only_shape() const {
  return rows.least == rows.most && columns.least == columns.most ? std::optional(Shape{rows.least, columns.least})
                                                                  : std::nullopt;
}

std::vector<Shape> Sizes::smallest_shapes() const {
  constexpr std::uint32_t kKindsOfSide = 5;  // A side of 1, and each remainder by 4.
  std::vector<Shape> shapes;
  for (std::uint32_t index = 0; index < kKindsOfSide * kKindsOfSide; ++index) {
    const Shape shape{rows.least + index / kKindsOfSide, columns.least + index % kKindsOfSide};
    if (admits(shape)) shapes.push_back(shape);
  }
  std::ranges::stable_sort(shapes, {}, &Shape::cells);
  return shapes;
}

std::vector<Shape> Sizes::extreme_shapes() const {
  std::vector<Shape> shapes;
  const auto add = [&](Shape shape) {
    if (admits(shape) && std::ranges::find(shapes, shape) == shapes.end()) shapes.push_back(shape);
  };
  const auto inward = [](std::uint32_t side, Range range) { return side == range.least ? side + 1 : side - 1; };
  for (const std::uint32_t row_count : {rows.least, rows.most}) {
    for (const std::uint32_t column_count : {columns.least, columns.most}) {
      add({row_count, column_count});
      if (admits({row_count, column_count}) || is_square) continue;
      add({row_count, inward(column_count, columns)});
      add({inward(row_count, rows), column_count});
    }
  }
  if (Shape{rows.most, columns.most}.cells() > most_cells) add(*largest_shape(most_cells));
  std::ranges::stable_sort(shapes, {}, &Shape::cells);
  return shapes;
}

std::optional<Shape> Sizes::largest_shape(std::uint64_t cells, std::optional<bool> odd_width) const {
  cells = std::min(cells, most_cells);
  // The narrower range has 2^14 sides at most, and each of them is tried.
  const bool tries_rows = rows.most - rows.least < columns.most - columns.least;
  const auto [tried, fitted] = tries_rows ? std::pair(rows, columns) : std::pair(columns, rows);
  const auto size_then_squareness = [](Shape shape) {
    return std::pair(shape.cells(), std::min(shape.rows, shape.columns));
  };
  Shape best;
  for (std::uint32_t side = tried.least; side <= tried.most; ++side) {
    const auto longest =
        static_cast<std::uint32_t>(std::min<std::uint64_t>(is_square ? side : fitted.most, cells / side));
    for (const std::uint32_t other : {longest, longest - 1}) {
      const Shape shape = tries_rows ? Shape{side, other} : Shape{other, side};
      if (admits(shape) && odd_width != (shape.columns % 2 == 0))
        best = std::ranges::max(best, shape, {}, size_then_squareness);
    }
  }
  return best.cells() > 0 ? std::optional(best) : std::nullopt;
}

Sizes Sizes::within(std::uint64_t total) const {
  const Shape smallest = smallest_shapes().front();
  if (smallest.cells() > total)
    fail("--total {} is less than the smallest case, which has {}", total, smallest.cells());
  Sizes fitting = *this;
  fitting.most_cells = std::min(most_cells, total);
  // A side is longest beside the shortest other side, or the next if one of them has to be odd.
  const auto shorten = [&](Range& range, std::uint32_t shortest, auto shape_of) {
    const auto fits = [&](std::uint32_t other) { return fitting.admits(shape_of(range.most, other)); };
    range.most = static_cast<std::uint32_t>(std::min<std::uint64_t>(range.most, total / shortest));
    while (!fits(is_square ? range.most : shortest) && !fits(shortest + 1)) --range.most;
  };
  shorten(fitting.rows, columns.least, [](std::uint32_t side, std::uint32_t other) { return Shape{side, other}; });
  shorten(fitting.columns, rows.least, [](std::uint32_t side, std::uint32_t other) { return Shape{other, side}; });
  return fitting;
}

std::vector<CasesOfShape> fill_total(const Sizes& sizes, std::uint64_t total, std::optional<std::uint64_t> most_cases) {
  // Boards do not have every number of cells, and a few more small ones often make up the rest.
  constexpr std::uint64_t kMostExtraCases = 8;
  const std::uint64_t most = std::min(most_cases.value_or(total), total / sizes.smallest_shapes().front().cells());
  const std::uint64_t fewest = std::min(most, (total - 1) / sizes.extreme_shapes().back().cells() + 1);
  std::vector<CasesOfShape> best;
  for (std::uint64_t count = fewest; count <= std::min(most, fewest + kMostExtraCases); ++count) {
    if (auto cases = share_total(sizes, total, count); cells_in(cases) > cells_in(best)) best = std::move(cases);
  }
  return best;
}

Bounds reachable_bounds(const Format& format, Bounds bounds) {
  bounds.is_distinct |= bounds.is_permutation;
  if (bounds.sizes && bounds.total) {
    const Sizes sizes = *(bounds.sizes = bounds.sizes->within(*bounds.total));
    if (bounds.cases) bounds.cases = std::min(*bounds.cases, *bounds.total / sizes.smallest_shapes().front().cells());
    bounds.total = cells_in(fill_total(sizes, *bounds.total, format.is_one_case() ? 1 : bounds.cases));
  }
  if (bounds.is_permutation && bounds.values)
    bounds.values = {1,
                     std::min<Value>(bounds.values->most, bounds.sizes ? bounds.sizes->rows.most : Value{kMaxCells})};
  return bounds;
}

Sizes parse_sizes(std::string_view text, bool is_sequence) {
  std::vector<std::string_view> sides = {text};
  for (const std::string_view times : {"x", "X", "\xC3\x97"}) {
    if (sides.size() == 1) sides = split_at(text, times);
  }
  const std::optional<Range> rows = parse_range(sides.front());
  const std::optional<Range> columns = is_sequence ? Range{1, 1} : parse_range(sides.back());
  if (sides.size() != (is_sequence ? 1 : 2) || !rows || !columns) {
    fail("--size must be {}, not {}", is_sequence ? "a length such as 1000" : "rows and columns such as 3x4",
         quote(text));
  }
  if (Shape{rows->most, columns->most}.cells() > kMaxCells)
    fail("--size {} exceeds the {} cells that a case may have", text, kMaxCells);
  return {*rows, *columns};
}

Shape parse_shape(std::string_view text, const Format* format) {
  const Sizes sizes = parse_sizes(text, format != nullptr && format->is_sequence);
  const std::optional<Shape> shape = sizes.only_shape();
  if (!shape) fail("only gen and validate take a range in --size");
  if (format != nullptr) sizes_for(*format, sizes, OddSide::kNotNeeded);
  return *shape;
}

std::optional<Sizes> sizes_for(const Format& format, std::optional<Sizes> given, OddSide odd_side) {
  const bool is_poj = format.header == Format::Header::kRowsAndColumns;
  const bool is_exact = given && given->only_shape();
  if (const std::optional<Shape> shape = format.only_shape) {
    if (given && given->only_shape() != shape)
      fail("the boards of format {} are {}, which contradicts --size", format.name, shape->text());
    return Sizes{{shape->rows, shape->rows}, {shape->columns, shape->columns}};
  }
  if (!given && !is_poj) return std::nullopt;

  Sizes sizes = given.value_or(Sizes{kPojSides, kPojSides});
  if (format.is_one_word && Shape{sizes.rows.most, sizes.columns.most}.cells() > Format::kMostCellsInWord)
    fail("the boards of format {} have {} cells at most, which contradicts --size", format.name,
         Format::kMostCellsInWord);
  sizes.is_square = format.header == Format::Header::kSide;
  if (sizes.is_square) sizes.rows = sizes.columns = sizes.rows.overlap(sizes.columns);
  if (sizes.rows.least > sizes.rows.most)
    fail("the boards of format {} are square, which contradicts --size", format.name);
  sizes.needs_odd_side = odd_side == OddSide::kNeeded || (odd_side == OddSide::kByFormat && is_poj && !is_exact);
  if (sizes.needs_odd_side && is_one_even_side(sizes.rows) && is_one_even_side(sizes.columns))
    fail("--size has no odd side, which contradicts --odd");
  if (sizes.needs_odd_side && sizes.is_square) sizes.rows = sizes.columns = odd_part(sizes.rows);
  if (sizes.needs_odd_side && is_one_even_side(sizes.rows)) sizes.columns = odd_part(sizes.columns);
  if (sizes.needs_odd_side && is_one_even_side(sizes.columns)) sizes.rows = odd_part(sizes.rows);
  return sizes;
}

}  // namespace loyd
