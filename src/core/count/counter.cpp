#include "count/counter.hpp"

#include <cassert>

#include "count/auto.hpp"
#include "count/sort.hpp"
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

bool is_auto(const Algorithm& algorithm) { return &algorithm == &algorithms().front(); }

}  // namespace

std::size_t Counter::held_bytes() const {
  return scratch_.joined.capacity() + scratch_.converted.capacity() + scratch_.first.capacity() +
         scratch_.second.capacity() + scratch_.ranks.capacity() + scratch_.repeats.capacity();
}

Tally Counter::count_board(Fragments tiles, Need need) {
  const JoinedNumbers joined(tiles);
  assert(joined.size() > 0);
  return algorithm_->count_board(joined, need, context());
}

std::optional<std::uint64_t> Counter::count_sequence(Fragments values) {
  const JoinedNumbers joined(values);
  return joined.size() == 0 ? 0 : algorithm_->count_sequence(joined, context());
}

/// A board of a few hundred tiles takes no longer than the way to it through JoinedNumbers. So for `auto` and
/// `partition`, a board in 16 bits goes straight to the kernel, if that may read on after the board.
inline Tally Counter::count_listed_board(const CaseList& cases, std::size_t first, Shape shape, Need need) {
  const std::size_t cells = shape.cells();
  if (shape.is_line()) need = Need::kCount;
  const auto* tiles = std::get_if<std::span<const std::uint16_t>>(&cases.numbers);
  const bool has_kernel = algorithm_->uses_lanes && tiles != nullptr && kernels_->level != SimdLevel::kScalar;
  if (!has_kernel || cells >= kNarrowValues || may_be_sorted((*tiles)[first], cells) ||
      !cases.has_slack_after(first + cells))
    return count_board(slice(cases.numbers, first, cells), need);
  return kernels_->of(need).count_listed_board(&(*tiles)[first], cells,
                                               scratch_.first.reserve<NarrowTile>(cells + kPartitionSlack),
                                               scratch_.second.reserve<NarrowTile>(cells + kPartitionSlack));
}

void Counter::count_boards(const CaseList& cases, Tallies out, Need need, unsigned which_board) {
  assert(which_board < cases.spacing.orders_per_case && !is_wide(cases.numbers));
  const bool uses_lanes = algorithm_->uses_lanes;
  if (uses_lanes && !is_auto(*algorithm_)) need = Need::kCount;
  if (uses_lanes && !count_short_boards(need, cases, which_board, out)) return;
  count_one_by_one(cases, which_board, uses_lanes ? kMostInLane + 1 : 0, out,
                   [&](std::size_t first, Shape shape) { return count_listed_board(cases, first, shape, need); });
}

void Counter::count_sequences(const CaseList& cases, Tallies out) {
  // The lanes take any values, and so cannot stand in for an algorithm that refuses some.
  const bool uses_lanes = algorithm_->uses_lanes && algorithm_->takes_any_values;
  if (uses_lanes && !count_short_sequences(cases, out)) return;
  count_one_by_one(cases, 0, uses_lanes ? kMostInLane + 1 : 0, out, [&](std::size_t first, Shape shape) {
    const std::optional<std::uint64_t> count = count_sequence(slice(cases.numbers, first, shape.cells()));
    return Tally{count.value_or(0), 0, count.has_value()};
  });
}

std::span<const Tile> Counter::sorting_order(std::span<const Value> values) {
  return sorted_positions(JoinedNumbers(values), context());
}

std::string_view method_name(const Algorithm& algorithm, Need need, SimdLevel level, std::size_t most_cells) {
  return is_auto(algorithm) && finds_parity_alone(need, level, most_cells) ? "auto (parity alone)" : algorithm.name;
}

}  // namespace loyd
