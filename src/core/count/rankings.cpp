// Discordant pairs as inversions: sort the rows by x, and where that is tied by y; then count the column y. That is the
// method of Knight, "A computer method for calculating Kendall's tau with ungrouped data" (1966).
//
// The rows are sorted by y, and then stably by x. The column y comes out as ranks, which without ties are a
// permutation, and the ties show as neighbours in the two orders.
#include "count/rankings.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "base/parallel.hpp"
#include "count/auto.hpp"
#include "count/sort.hpp"

namespace loyd {
namespace {

/// For each row of a sorted column, 1 if it has the value of the row before, and else 0.
using Repeats = std::span<const std::uint8_t>;

/// The pairs within runs of equal rows. `repeats(row)` is 1 if a row equals the one before it, and else 0.
template <class RepeatsAt>
std::uint64_t count_tied_pairs(std::size_t rows, CountContext context, const RepeatsAt& repeats) {
  struct Share {
    std::uint64_t pairs = 0;
    std::size_t leading = 0;   ///< its first rows that go on with a run from the share before
    std::size_t trailing = 0;  ///< its last rows that repeat
  };
  const auto count_share = [&repeats](std::size_t first, std::size_t end) {
    Share share;
    first = std::max<std::size_t>(first, 1);
    std::uint8_t any = 0;
    for (std::size_t row = first; row < end; ++row) any |= repeats(row);
    if (any == 0) return share;
    while (first + share.leading < end && repeats(first + share.leading) != 0) ++share.leading;
    for (std::size_t row = first; row < end; ++row)
      share.pairs += share.trailing = (share.trailing + 1) & -std::size_t{repeats(row)};
    return share;
  };
  if (rows <= kItemsInRange) return count_share(0, rows).pairs;
  std::vector<Share> shares(divide_up(rows, kItemsInRange));
  for_each_range(context.scratch.parallel, rows,
                 [&](std::size_t first, std::size_t end) { shares[first / kItemsInRange] = count_share(first, end); });
  std::uint64_t tied = 0;
  std::uint64_t run = 0;
  for (const Share& share : shares) {
    tied += share.pairs + run * share.leading;
    run = share.trailing + (share.leading == kItemsInRange ? run : 0);
  }
  return tied;
}

std::uint64_t count_tied_pairs(Repeats repeats, CountContext context) {
  return count_tied_pairs(repeats.size(), context, [repeats](std::size_t row) { return repeats[row]; });
}

/// The pairs that are tied in both columns, from the ranks of y in the order of x.
std::uint64_t count_tied_in_both(Repeats x_repeats, const Tile* ranks, CountContext context) {
  return count_tied_pairs(x_repeats.size(), context, [x_repeats, ranks](std::size_t row) {
    return static_cast<std::uint8_t>(x_repeats[row] & (ranks[row] == ranks[row - 1] ? 1 : 0));
  });
}

/// Writes for each row of a sorted column how many different values are below its own.
void write_ranks(Repeats repeats, Tile* ranks, CountContext context) {
  std::vector<Tile> ranks_before(divide_up(repeats.size(), kItemsInRange));
  for_each_range(context.scratch.parallel, repeats.size(), [&](std::size_t first, std::size_t end) {
    ranks_before[first / kItemsInRange] =
        static_cast<Tile>(end - first) - std::accumulate(&repeats[first], repeats.data() + end, Tile{0});
  });
  std::exclusive_scan(ranks_before.begin(), ranks_before.end(), ranks_before.begin(), Tile{0});
  for_each_range(context.scratch.parallel, repeats.size(), [&](std::size_t first, std::size_t end) {
    Tile rank = ranks_before[first / kItemsInRange] - 1;
    for (std::size_t row = first; row < end; ++row) ranks[row] = rank += 1U - repeats[row];
  });
}

/// Sorts the items within each run of tied rows by insertion, and returns the pairs of equal items within those runs.
template <class Item>
std::uint64_t sort_within_ties(Item* items, Repeats repeats, CountContext context) {
  return sum_over(context.scratch.parallel, divide_up(repeats.size(), kItemsInRange), [=](std::size_t range) {
    // A run belongs to the range in which it starts.
    const auto run_from = [&](std::size_t row) {
      while (row < repeats.size() && repeats[row] != 0) ++row;
      return std::min(row, repeats.size());
    };
    std::uint64_t equal = 0;
    const std::size_t end = run_from((range + 1) * kItemsInRange);
    for (std::size_t row = run_from(range * kItemsInRange); row < end; ++row) {
      if (repeats[row] == 0) continue;
      const Item item = items[row];
      std::size_t place = row;
      for (; repeats[place] != 0 && items[place - 1] > item; --place) items[place] = items[place - 1];
      items[place] = item;
      for (; repeats[place] != 0 && items[place - 1] == item; --place) ++equal;
    }
    return equal;
  });
}

/// Whether the ties of y are so few that `order_by` breaks them by x, and so writes a permutation.
bool breaks_ties(Ties ties, std::size_t rows) { return ties.in_y <= rows / 2; }

/// `order_by`, with x carried through the first sort as an Item.
template <class Item>
Ties order_items_by(const JoinedNumbers& x, const JoinedNumbers& y, Tile* out, CountContext context) {
  const std::size_t rows = x.size();
  assert(rows == y.size() && rows <= kMaxCells);
  const std::span y_repeats(context.scratch.repeats.reserve<std::uint8_t>(2 * rows), rows);
  const std::span x_repeats(y_repeats.data() + rows, rows);
  auto* const x_by_y = context.scratch.joined.reserve<Item>(rows);
  sort_by(y, &x, x_by_y, y_repeats.data(), context);
  Ties ties{.in_y = count_tied_pairs(y_repeats, context)};

  const JoinedNumbers keys(std::span<const Item>(x_by_y, rows));
  if (breaks_ties(ties, rows)) {
    if (ties.in_y > 0) ties.in_both = sort_within_ties(x_by_y, y_repeats, context);
    sort_by(keys, nullptr, out, x_repeats.data(), context);
  } else {
    auto* const ranks = context.scratch.converted.reserve<Tile>(rows);
    write_ranks(y_repeats, ranks, context);
    const JoinedNumbers items(std::span<const Tile>(ranks, rows));
    sort_by(keys, &items, out, x_repeats.data(), context);
    ties.in_both = count_tied_in_both(x_repeats, out, context);
  }
  ties.in_x = count_tied_pairs(x_repeats, context);
  return ties;
}

void gather(std::span<const Tile> order, const Tile* numbers, Tile* out, CountContext context) {
  for_each_range(context.scratch.parallel, order.size(), [=](std::size_t first, std::size_t end) {
#pragma GCC unroll 4
    for (std::size_t row = first; row < end; ++row) out[row] = numbers[order[row]];
  });
}

std::uint64_t count_ranks(std::span<const Tile> ranks, CountContext context) {
  return *count_values_automatically(JoinedNumbers(ranks), context);
}

/// Turns each rank into the next free place of that rank, so that the ranks become a permutation with no more
/// inversions. Eight are read ahead, for the reason that `Split::advance` gives.
void give_places(std::span<Tile> ranks, const RankedColumn& column, Buffer& room) {
  Tile* const next = room.reserve<Tile>(column.first_place.size());
  std::ranges::copy(column.first_place, next);
  std::size_t row = 0;
  for (std::array<Tile, 8> group; row + group.size() <= ranks.size(); row += group.size()) {
    std::copy_n(&ranks[row], group.size(), group.begin());
#pragma GCC unroll 8
    for (std::size_t each = 0; each < group.size(); ++each) ranks[row + each] = next[group[each]]++;
  }
  for (Tile& rank : ranks.subspan(row)) rank = next[rank]++;
}

}  // namespace

Ties order_by(Fragments x, Fragments y, Tile* out, CountContext context) {
  const auto order = std::ranges::any_of(x, is_wide) ? order_items_by<Value> : order_items_by<Tile>;
  return order(JoinedNumbers(x), JoinedNumbers(y), out, context);
}

PairTally count_pairs(const Numbers& x, const Numbers& y, CountContext context) {
  const std::size_t rows = size_of(x);
  // Up to this many rows, comparing all pairs is quicker than two sorts.
  constexpr std::size_t kMostForAllPairs = 48;
  if (rows <= kMostForAllPairs) {
    std::array<Value, kMostForAllPairs> room_x;
    std::array<Value, kMostForAllPairs> room_y;
    const RisingPairs rising =
        context.kernels.count_rising_pairs(JoinedNumbers(x).read(0, rows, room_x.data()).data(),
                                           JoinedNumbers(y).read(0, rows, room_y.data()).data(), rows);
    const std::uint64_t untied = rising.concordant + rising.discordant;
    return {rising.concordant, rising.discordant, rising.in_y - untied, rising.in_x - untied,
            pairs(rows) + untied - rising.in_x - rising.in_y};
  }
  if (const auto tally = count_pairs_by_table(JoinedNumbers(x), JoinedNumbers(y), context)) return *tally;
  const std::span ranks(context.scratch.ranks.reserve<Tile>(rows), rows);
  const Ties ties = order_by({&x, 1}, {&y, 1}, ranks.data(), context);
  return PairTally::of(rows, breaks_ties(ties, rows) ? count_permutation(ranks, context) : count_ranks(ranks, context),
                       ties);
}

RankedColumn rank_column(const Numbers& values, CountContext context) {
  const std::size_t rows = size_of(values);
  RankedColumn column{std::vector<Tile>(rows), std::vector<std::uint8_t>(rows), std::vector<Tile>(rows),
                      std::vector<Tile>(rows)};
  sort_by(JoinedNumbers(values), nullptr, column.order.data(), column.repeats.data(), context);
  column.tied_pairs = count_tied_pairs(column.repeats, context);
  Tile different = 0;
  for (Tile place = 0; place < rows; ++place) {
    column.first_place[different] = place;  // If no new value starts here, a later place overwrites this.
    different += 1U - column.repeats[place];
    column.ranks[column.order[place]] = different - 1;
  }
  column.first_place.resize(different);
  column.first_place.shrink_to_fit();
  return column;
}

PairTally count_pairs(const RankedColumn& x, const RankedColumn& y, CountContext context) {
  const std::size_t rows = x.order.size();
  if (rows == 0) return {};
  if (x.tied_pairs > 0 && y.tied_pairs == 0) {
    PairTally swapped = count_pairs(y, x, context);  // NOLINT(readability-suspicious-call-argument)
    std::swap(swapped.tied_x, swapped.tied_y);
    return swapped;
  }
  Ties ties{x.tied_pairs, y.tied_pairs};
  const std::span ranks(context.scratch.ranks.reserve<Tile>(rows), rows);
  if (x.tied_pairs == 0) {
    gather(x.order, y.ranks.data(), ranks.data(), context);
  } else {
    // A counting sort by x, of the rows in the order of y.
    const std::span places(context.scratch.joined.reserve<Tile>(rows), rows);
    gather(y.order, x.ranks.data(), places.data(), context);
    give_places(places, x, context.scratch.first);
    Tile rank = ~Tile{0};
#pragma GCC unroll 4
    for (std::size_t row = 0; row < rows; ++row) ranks[places[row]] = rank += 1U - y.repeats[row];
    ties.in_both = count_tied_in_both(x.repeats, ranks.data(), context);
  }
  if (has_many_ties(y.first_place.size() - 1, rows)) return PairTally::of(rows, count_ranks(ranks, context), ties);
  if (y.tied_pairs > 0) give_places(ranks, y, context.scratch.first);
  return PairTally::of(rows, count_permutation(ranks, context), ties);
}

}  // namespace loyd
