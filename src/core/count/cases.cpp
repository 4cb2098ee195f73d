#include "count/cases.hpp"

#include <cassert>

#include "count/auto.hpp"
#include "count/short_cases.hpp"
#include "count/sorted.hpp"

namespace loyd {
namespace {

/// Fills in `count(first, shape)` for each case of at least `least_cells`, where `first` is an index of the numbers.
template <class Count>
void count_one_by_one(const CaseList& cases, unsigned which_board, std::size_t least_cells, Tallies out,
                      const Count& count) {
  for (const Run& run : cases.runs) {
    const std::size_t cells = run.shape.cells();
    const std::size_t first = run.first + cases.spacing.lead + which_board * cells;
    for (std::size_t index = 0; cells >= least_cells && index < run.cases; ++index) {
      const Tally tally = count(first + index * cases.spacing.stride(run.shape), run.shape);
      out.inversions[index] = tally.inversions;
      out.blanks[index] = tally.is_permutation ? tally.blank : kNoPermutation;
    }
    out = {out.inversions + run.cases, out.blanks + run.cases};
  }
}

std::uint64_t count_any_values(const Algorithm& algorithm, const JoinedNumbers& values, CountContext context) {
  if (algorithm.count_joined_values != nullptr) return algorithm.count_joined_values(values, context);
  return algorithm.count_values(values.read_all<Value>(context.workspace.joined), context);
}

/// For an algorithm that has no function for boards.
Tally count_as_sequence(const Algorithm& algorithm, const JoinedNumbers& tiles, CountContext context) {
  const Tally checked = find_parity(tiles, context.workspace);
  return checked.is_permutation ? Tally::without_blank(count_any_values(algorithm, tiles, context), checked.blank)
                                : Tally{};
}

Tally count_joined(const Algorithm& algorithm, Need need, const JoinedNumbers& tiles, CountContext context) {
  assert(tiles.size() > 0);
  if (algorithm.count_joined_board != nullptr) return algorithm.count_joined_board(tiles, need, context);
  if (algorithm.count_board == nullptr) return count_as_sequence(algorithm, tiles, context);
  return algorithm.count_board(tiles.read_all<Tile>(context.workspace.joined), context);
}

bool is_auto(const Algorithm& algorithm) { return algorithm.count_joined_board == count_board_automatically; }

Tally count_slice(const Algorithm& algorithm, Need need, const Numbers& numbers, std::size_t first, Shape shape,
                  CountContext context) {
  const Numbers tiles = slice(numbers, first, shape.cells());
  return count_board(algorithm, shape.is_line() ? Need::kCount : need, {&tiles, 1}, context);
}

/// For `auto` and `partition`. A board of a few hundred tiles takes no longer than the way to it through JoinedNumbers,
/// so those in 16 bits go straight to the kernel.
void count_long_boards(const Algorithm& algorithm, Need need, const CaseList& cases, unsigned which_board, Tallies out,
                       CountContext context) {
  const auto* tiles = std::get_if<std::span<const std::uint16_t>>(&cases.numbers);
  const bool has_kernel = tiles != nullptr && context.kernels.level != SimdLevel::kScalar;
  count_one_by_one(cases, which_board, kMostInLane + 1, out, [&](std::size_t first, Shape shape) {
    const std::size_t cells = shape.cells();
    if (!has_kernel || cells >= kNarrowValues || may_be_sorted((*tiles)[first], cells))
      return count_slice(algorithm, need, cases.numbers, first, shape, context);
    return context.kernels.of(shape.is_line() ? Need::kCount : need)
        .count_listed_board(&(*tiles)[first], cells,
                            context.workspace.first.reserve<NarrowTile>(cells + kPartitionSlack),
                            context.workspace.second.reserve<NarrowTile>(cells + kPartitionSlack));
  });
}

}  // namespace

void count_boards(const Algorithm& algorithm, Need need, const CaseList& cases, unsigned which_board, Tallies out,
                  CountContext context) {
  assert(which_board < cases.spacing.boards_per_case && !std::holds_alternative<std::span<const Value>>(cases.numbers));
  if (algorithm.uses_lanes) {
    if (!is_auto(algorithm)) need = Need::kCount;
    if (count_short_boards(need, cases, which_board, out, context))
      count_long_boards(algorithm, need, cases, which_board, out, context);
  } else if (algorithm.count_board != nullptr) {
    const auto tiles = JoinedNumbers({&cases.numbers, 1}).read_all<Tile>(context.workspace.joined);
    count_one_by_one(cases, which_board, 0, out, [&](std::size_t first, Shape shape) {
      return algorithm.count_board(tiles.subspan(first, shape.cells()), context);
    });
  } else {
    count_one_by_one(cases, which_board, 0, out, [&](std::size_t first, Shape shape) {
      return count_slice(algorithm, need, cases.numbers, first, shape, context);
    });
  }
}

Tally count_board(const Algorithm& algorithm, Need need, Fragments tiles, CountContext context) {
  return count_joined(algorithm, need, JoinedNumbers(tiles), context);
}

void count_sequences(const Algorithm& algorithm, const CaseList& cases, Tallies out, CountContext context) {
  // The lanes take any values, and so cannot stand in for an algorithm that refuses some.
  const bool uses_lanes = algorithm.uses_lanes && algorithm.takes_any_values();
  if (uses_lanes && !count_short_sequences(cases, out, context)) return;
  count_one_by_one(cases, 0, uses_lanes ? kMostInLane + 1 : 0, out, [&](std::size_t first, Shape shape) {
    const Numbers values = slice(cases.numbers, first, shape.cells());
    const std::optional<std::uint64_t> count = count_sequence(algorithm, {&values, 1}, context);
    return Tally{count.value_or(0), 0, count.has_value()};
  });
}

std::optional<std::uint64_t> count_sequence(const Algorithm& algorithm, Fragments values, CountContext context) {
  const JoinedNumbers joined(values);
  if (joined.size() == 0) return 0;
  if (algorithm.takes_any_values()) return count_any_values(algorithm, joined, context);
  return offsets_of(joined, context).count_as_board([&](const JoinedNumbers& tiles) {
    return count_joined(algorithm, Need::kCount, tiles, context);
  });
}

std::string_view method_name(const Algorithm& algorithm, Need need, SimdLevel level, std::size_t most_cells) {
  return is_auto(algorithm) && finds_parity_alone(need, level, most_cells) ? "auto (parity alone)" : algorithm.name;
}

}  // namespace loyd
