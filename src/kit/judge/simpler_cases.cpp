#include "judge/simpler_cases.hpp"

#include <algorithm>

#include "generate/case_maker.hpp"
#include "search/grid.hpp"

namespace loyd {
namespace {

std::span<Value> stretch_of(Arrangement& arrangement, std::size_t first, std::size_t count) {
  return std::span(arrangement.order).subspan(first, count);
}

/// Calls `attempt(step)` with a power of two of up to `gap()`, and with half of that once it fails.
template <class Gap, class Attempt>
void try_halving_steps(const Gap& gap, const Attempt& attempt) {
  for (std::uint64_t step = std::bit_floor<std::uint64_t>(gap()); step > 0;) {
    if (step > gap() || !attempt(step)) step /= 2;
  }
}

class SequenceShrinker {
 public:
  SequenceShrinker(const InputRules& rules, const TestCase& current, const OfferCase& offer)
      : range_(rules.bounds().values), current_(current), offer_(offer) {}

  void run() {
    const auto length = [&] { return current_.start.order.size(); };
    for_each_stretch(length, [&](std::size_t first, std::size_t count) { return drop(first, count); });
    for_each_stretch(length, [&](std::size_t first, std::size_t count) {
      TestCase sorted = current_;
      std::ranges::sort(stretch_of(sorted.start, first, count));
      return offer_(std::move(sorted));
    });
    if (range_) lower_values();
  }

 private:
  bool drop(std::size_t first, std::size_t count) {
    TestCase shorter = current_;
    std::vector<Value>& values = shorter.start.order;
    const auto from = values.begin() + static_cast<std::ptrdiff_t>(first);
    values.erase(from, from + static_cast<std::ptrdiff_t>(count));
    shorter.shape.rows = static_cast<std::uint32_t>(values.size());
    if (!range_) replace_by_ranks(values, 1);
    return offer_(std::move(shorter));
  }

  void lower_values() {
    constexpr std::size_t kMostSingleValues = 32;
    const Value nearest_zero = std::clamp<Value>(0, range_->least, range_->most);
    TestCase ranked = current_;
    replace_by_ranks(ranked.start.order, 0);
    const Value top = std::ranges::max(ranked.start.order);
    replace_by_ranks(ranked.start.order, std::min(nearest_zero, range_->most - top));
    offer_(std::move(ranked));
    if (current_.start.order.size() > kMostSingleValues) return;
    for (std::size_t index = 0; index < current_.start.order.size(); ++index) move_value(index, nearest_zero);
  }

  /// Equal values move together, as the failure may need the tie.
  void move_value(std::size_t index, Value aim) {
    const auto value = [&] { return current_.start.order[index]; };
    const auto gap = [&] { return ValueRange{std::min(value(), aim), std::max(value(), aim)}.span(); };
    try_halving_steps(gap, [&](std::uint64_t step) {
      const auto bits = static_cast<std::uint64_t>(value());
      TestCase moved = current_;
      std::ranges::replace(moved.start.order, value(), static_cast<Value>(value() > aim ? bits - step : bits + step));
      return offer_(std::move(moved));
    });
  }

  std::optional<ValueRange> range_;
  const TestCase& current_;
  const OfferCase& offer_;
};

/// A smaller board of the first tiles in their order, with the blank as far from the last row and column as it was, if
/// there is room.
Arrangement cut_down(Arrangement arrangement, Shape from, Shape to) {
  arrangement.order.resize(to.cells() - 1);
  replace_by_ranks(arrangement.order, 1);
  const Point blank = point_of(from, arrangement.blank);
  const auto place = [](int old_place, std::uint32_t old_side, std::uint32_t side) {
    return std::max(0, old_place + static_cast<int>(side) - static_cast<int>(old_side));
  };
  arrangement.blank =
      cell_of(to, {place(blank.row, from.rows, to.rows), place(blank.column, from.columns, to.columns)});
  return arrangement;
}

class BoardShrinker {
 public:
  BoardShrinker(InputRules& rules, const TestCase& current, const OfferCase& offer)
      : rules_(rules), sizes_(*rules.bounds().sizes), current_(current), offer_(offer) {}

  void run() {
    try_smallest_shapes();
    shorten(true, true);
    shorten(true, false);
    shorten(false, true);
    try_other_proportions();
    if (is_paired(rules_.target())) put_in_order(&TestCase::goal);
    play_toward_goal();
    put_in_order(&TestCase::start);
  }

 private:
  using WhichBoard = Arrangement TestCase::*;  ///< the start or the goal

  /// Many mistakes show on one parity only, and most changes alter that. So the case is also offered with two
  /// neighbours swapped: two that are out of order, if there are any.
  bool offer_both_parities(TestCase candidate, WhichBoard board = &TestCase::start) {
    if (offer_(candidate)) return true;
    std::vector<Value>& order = (candidate.*board).order;
    if (order.size() < 2) return false;
    const auto second = std::is_sorted_until(order.rbegin(), order.rend() - 1, std::greater<>());
    const auto swapped = *second > *(second - 1) ? second : order.rbegin() + 1;
    std::iter_swap(swapped, swapped - 1);
    return offer_(std::move(candidate));
  }

  bool resize(Shape shape) {
    if (!sizes_.admits(shape) || shape.cells() >= current_.shape.cells()) return false;
    TestCase smaller{shape, cut_down(current_.start, current_.shape, shape)};
    if (is_paired(rules_.target())) smaller.goal = cut_down(current_.goal, current_.shape, shape);
    if (offer_both_parities(smaller)) return true;
    if (shape.rows == 1) return false;
    std::uint32_t& blank = smaller.start.blank;
    blank = blank >= shape.columns ? blank - shape.columns : blank + shape.columns;
    return offer_both_parities(std::move(smaller));
  }

  /// A failure need not survive each step on the way down, so the smallest shapes also get boards of their own.
  void try_smallest_shapes() {
    constexpr std::size_t kShapes = 8;
    constexpr std::uint64_t kBoardsOfEach = 8;
    CaseMaker maker(rules_.target(), DrawOptions());
    for (std::size_t tried = 0; const Shape shape : sizes_.smallest_shapes()) {
      if (++tried > kShapes || shape.cells() >= current_.shape.cells() || resize(shape)) return;
      for (std::uint64_t number = 0; number < kBoardsOfEach; ++number) {
        maker.make_board({.shape = shape, .number = number});
        if (offer_(rules_.from_tiles(shape, maker.numbers(), maker.goal()))) return;
      }
    }
  }

  /// Takes away rows, columns or both. All steps but the last are even, and so keep the parity of a side.
  void shorten(bool rows, bool columns) {
    const auto spare = [](bool counts, std::uint32_t side, Range range) {
      return counts ? side - range.least : range.most + kMaxCells;
    };
    const auto gap = [&] {
      return std::min(spare(rows, current_.shape.rows, sizes_.rows),
                      spare(columns, current_.shape.columns, sizes_.columns));
    };
    try_halving_steps(gap, [&](std::uint64_t long_step) {
      const auto step = static_cast<std::uint32_t>(long_step);
      return resize({current_.shape.rows - (rows ? step : 0), current_.shape.columns - (columns ? step : 0)});
    });
  }

  /// If the failure needs some number of cells, a board of other proportions may come nearer to that number.
  void try_other_proportions() {
    constexpr std::size_t kShapes = 6;
    const std::size_t fewer = current_.shape.cells() - 1;
    std::vector<Shape> shapes;
    for (std::uint32_t rows = sizes_.rows.least; rows <= sizes_.rows.most && rows <= fewer; ++rows) {
      const Shape shape{rows, static_cast<std::uint32_t>(fewer / rows)};
      if (sizes_.admits(shape)) shapes.push_back(shape);
    }
    std::ranges::stable_sort(shapes, std::greater<>(), &Shape::cells);
    for (std::size_t index = 0; index < std::min(shapes.size(), kShapes); ++index) resize(shapes[index]);
  }

  /// Sorting tiles seldom keeps a board within a bound on its distance, but each of its shortest moves does.
  void play_toward_goal() {
    Moves moves = rules_.shortest_moves(current_, DistanceMaker::kMostMoves).value_or(Moves());
    try_halving_steps([&] { return moves.size(); },
                      [&](std::uint64_t count) {
                        const Shape shape = current_.shape;
                        std::vector<Tile> tiles = rules_.board_of(current_);
                        Point blank = point_of(shape, current_.start.blank);
                        for (const Move move : std::span(moves).first(count)) {
                          std::swap(tiles[cell_of(shape, blank)], tiles[cell_of(shape, blank + move)]);
                          blank = blank + move;
                        }
                        if (!offer_(rules_.from_tiles(shape, tiles, rules_.goal_of(current_)))) return false;
                        moves.erase(moves.begin(), moves.begin() + static_cast<std::ptrdiff_t>(count));
                        return true;
                      });
  }

  void put_in_order(WhichBoard board) {
    const Shape shape = current_.shape;
    const std::uint32_t home =
        board == &TestCase::start ? rules_.goal_blank_of(current_) : tally_of_goal(rules_.target(), shape).blank;
    TestCase solved = current_;
    std::ranges::sort((solved.*board).order);
    (solved.*board).blank = home;
    offer_both_parities(std::move(solved), board);
    for_each_stretch([&] { return shape.cells() - 1; },
                     [&](std::size_t first, std::size_t count) {
                       TestCase sorted = current_;
                       std::ranges::sort(stretch_of(sorted.*board, first, count));
                       return offer_both_parities(std::move(sorted), board);
                     });
    for (int Point::*axis : {&Point::row, &Point::column}) move_blank(board, axis, point_of(shape, home).*axis);
  }

  void move_blank(WhichBoard board, int Point::*axis, int aim) {
    const auto blank = [&] { return point_of(current_.shape, (current_.*board).blank); };
    const auto gap = [&] { return static_cast<std::uint64_t>(std::abs(blank().*axis - aim)); };
    try_halving_steps(gap, [&](std::uint64_t step) {
      Point nearer = blank();
      nearer.*axis += static_cast<int>(step) * (nearer.*axis < aim ? 1 : -1);
      TestCase moved = current_;
      (moved.*board).blank = cell_of(moved.shape, nearer);
      return offer_both_parities(std::move(moved), board);
    });
  }

  InputRules& rules_;
  const Sizes& sizes_;
  const TestCase& current_;
  const OfferCase& offer_;
};

}  // namespace

void offer_simpler_cases(InputRules& rules, const TestCase& current, const OfferCase& offer) {
  if (rules.format().is_sequence) {
    SequenceShrinker(rules, current, offer).run();
  } else {
    BoardShrinker(rules, current, offer).run();
  }
}

}  // namespace loyd
