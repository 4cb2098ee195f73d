#include "pipeline/order_matcher.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "count/value_range.hpp"

namespace loyd {
namespace {

constexpr Tile kNoPlace = ~Tile{0};

}  // namespace

std::optional<std::size_t> OrderMatcher::match(const Numbers& values, const Numbers& goal, Tile* places,
                                               Counter& counter) {
  const auto match_as = [&]<class Number>(std::span<const Number> typed) {
    const auto typed_goal = std::get<std::span<const Number>>(goal);
    if constexpr (sizeof(Number) <= sizeof(std::uint16_t)) {
      return match_by_table(typed, typed_goal, {0, std::numeric_limits<Number>::max()}, places);
    } else {
      const ValueRange range = range_of_values(std::array{values, goal}, counter.kernels());
      if (range.span() < std::max(kNarrowValues, 2 * typed.size()))
        return match_by_table(typed, typed_goal, range, places);
      return match_by_sorting(values, goal, places, counter);
    }
  };
  return std::visit(match_as, values);
}

/// The places of each value in the goal make a linked list. A match uses up all the lists, which spares the next case
/// from clearing the table.
template <class Number>
std::optional<std::size_t> OrderMatcher::match_by_table(std::span<const Number> values, std::span<const Number> goal,
                                                        ValueRange range, Tile* places) {
  if (first_places_.size() <= range.span()) first_places_.resize(range.span() + 1, kNoPlace);
  const auto first_place = [table = first_places_.data(), least = range.least](Value value) -> Tile& {
    return table[value - least];
  };
  Tile* const later_places = later_places_.reserve<Tile>(goal.size());
  for (auto place = static_cast<Tile>(goal.size()); place-- > 0;)
    later_places[place] = std::exchange(first_place(goal[place]), place);
  std::size_t matched = 0;
  for (; matched < values.size(); ++matched) {
    Tile& place = first_place(values[matched]);
    if (place == kNoPlace) break;
    places[matched] = std::exchange(place, later_places[place]);
  }
  if (matched < goal.size()) {
    for (const Number value : goal) first_place(value) = kNoPlace;
  }
  return matched < values.size() ? std::optional(matched) : std::nullopt;
}

std::optional<std::size_t> OrderMatcher::match_by_sorting(const Numbers& values, const Numbers& goal, Tile* places,
                                                          Counter& counter) {
  const std::span<const Value> wide_values = JoinedNumbers(values).read_all<Value>(wide_values_);
  const std::span<const Value> wide_goal = JoinedNumbers(goal).read_all<Value>(wide_goal_);
  const Tile* place = later_places_.reserve<Tile>(wide_goal.size());
  const Tile* const end = std::ranges::copy(counter.sorting_order(wide_goal), later_places_.data<Tile>()).out;
  std::optional<std::size_t> stray;
  for (const Tile index : counter.sorting_order(wide_values)) {
    while (place != end && wide_goal[*place] < wide_values[index]) ++place;
    if (place != end && wide_goal[*place] == wide_values[index]) {
      places[index] = *place++;
    } else if (!stray || index < *stray) {
      stray = index;
    }
  }
  return stray;
}

}  // namespace loyd
