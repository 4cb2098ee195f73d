#include "puzzle/target.hpp"

#include <algorithm>
#include <numeric>

namespace loyd {
namespace {

/// One straight stretch of the spiral, and the rectangle that is left after it.
struct Leg {
  enum Side : std::uint8_t { kTop, kRight, kBottom, kLeft };

  Side side;
  std::uint64_t length;
  std::uint64_t breadth_left;
  std::int64_t first_cell;
  std::int64_t step;
};

template <class Visit>
void for_each_leg(Shape shape, Visit visit) {
  const std::int64_t width = shape.columns;
  std::uint64_t length = shape.columns;
  std::uint64_t breadth = shape.rows;
  std::int64_t cell = -1;
  for (unsigned turn = 0; length > 0; ++turn) {
    const std::int64_t step = (turn % 2 == 0 ? 1 : width) * (turn % 4 < 2 ? 1 : -1);
    visit(Leg{static_cast<Leg::Side>(turn % 4), length, --breadth, cell + step, step});
    cell += step * static_cast<std::int64_t>(length);
    std::swap(length, breadth);
  }
}

/// For each cell of a leg, the cells that are read before it but numbered after it.
std::uint64_t inversions_of(const Leg& leg) {
  const std::uint64_t pairs = leg.length * (leg.length - 1) / 2;
  switch (leg.side) {
    case Leg::kRight:
      return leg.breadth_left * (pairs + leg.length);
    case Leg::kBottom:
      return pairs + leg.length * leg.length * leg.breadth_left;
    case Leg::kLeft:
      return pairs * (leg.breadth_left + 1);
    default:
      return 0;
  }
}

Tally tally_of_snail(Shape shape) {
  std::uint64_t inversions = 0;
  std::int64_t blank = 0;
  for_each_leg(shape, [&](const Leg& leg) {
    inversions += inversions_of(leg);
    blank = leg.first_cell + leg.step * static_cast<std::int64_t>(leg.length - 1);
  });
  // So far the blank has counted as the largest tile.
  const std::uint64_t after_blank = shape.cells() - 1 - static_cast<std::uint64_t>(blank);
  return {inversions - after_blank, static_cast<std::uint32_t>(blank), true};
}

bool is_named(const Target& target, NamedGoal name) {
  return std::holds_alternative<NamedGoal>(target) && std::get<NamedGoal>(target) == name;
}

}  // namespace

Tally tally_of_goal(const Target& target, Shape shape) {
  if (const GivenBoard* board = given_board(target)) return board->tally;
  if (is_named(target, NamedGoal::kSnail)) return tally_of_snail(shape);
  return {0, is_named(target, NamedGoal::kFirst) ? 0 : static_cast<std::uint32_t>(shape.cells() - 1), true};
}

void lay_out_goal(const Target& target, Shape shape, std::span<Tile> tiles) {
  if (const GivenBoard* board = given_board(target)) {
    std::ranges::copy(board->tiles, tiles.begin());
  } else if (is_named(target, NamedGoal::kSnail)) {
    Tile tile = 0;
    for_each_leg(shape, [&](const Leg& leg) {
      std::int64_t cell = leg.first_cell;
      for (std::uint64_t left = leg.length; left > 0; --left, cell += leg.step) {
        tiles[static_cast<std::size_t>(cell)] = ++tile == tiles.size() ? 0 : tile;
      }
    });
  } else if (is_named(target, NamedGoal::kFirst)) {
    std::iota(tiles.begin(), tiles.end(), 0U);
  } else {
    std::iota(tiles.begin(), tiles.end(), 1U);
    tiles.back() = 0;
  }
}

}  // namespace loyd
