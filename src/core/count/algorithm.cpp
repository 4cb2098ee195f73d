#include "count/algorithm.hpp"

#include <algorithm>
#include <array>

#include "base/named_rows.hpp"
#include "count/auto.hpp"
#include "count/sorting_order.hpp"

namespace loyd {

// Each is defined in the file of its name.
CountBoard count_board_by_merge, count_board_by_fenwick, count_board_by_textbook_merge, count_board_naively,
    count_board_by_cycles;
CountValues count_values_by_fenwick, count_values_by_textbook_merge;

namespace {

template <CountJoinedBoard* kCount>
Tally on_span(std::span<const Tile> tiles, CountContext context) {
  const Numbers numbers = tiles;
  return kCount(JoinedNumbers({&numbers, 1}), Need::kCount, context);
}

template <CountJoinedValues* kCount>
std::uint64_t on_span(std::span<const Value> values, CountContext context) {
  const Numbers numbers = values;
  return kCount(JoinedNumbers({&numbers, 1}), context);
}

/// Whoever names `partition` gets its whole count.
Tally count_exactly_by_partition(const JoinedNumbers& tiles, Need /*need*/, CountContext context) {
  return count_board_by_partition(tiles, Need::kCount, context);
}

// clang-format off
constexpr auto kAlgorithms = std::to_array<Algorithm>({
    {.name = "auto", .count_board = on_span<count_board_automatically>,
     .count_values = on_span<count_values_automatically>,
     .count_joined_board = count_board_automatically, .count_joined_values = count_values_automatically,
     .uses_vectors = true, .uses_threads = true, .uses_lanes = true},
    {.name = "partition", .count_board = on_span<count_board_by_partition>,
     .count_joined_board = count_exactly_by_partition,
     .uses_vectors = true, .uses_threads = true, .uses_lanes = true},
    {.name = "merge", .count_board = count_board_by_merge, .count_values = on_span<count_values_by_merge>,
     .count_joined_values = count_values_by_merge, .uses_vectors = true, .uses_threads = true},
    {.name = "bitset", .count_board = on_span<count_board_by_bitset>, .count_joined_board = count_board_by_bitset,
     .uses_vectors = true},
    {.name = "fenwick", .count_board = count_board_by_fenwick, .count_values = count_values_by_fenwick},
    {.name = "merge-textbook", .count_board = count_board_by_textbook_merge,
     .count_values = count_values_by_textbook_merge},
    {.name = "naive", .count_board = count_board_naively, .count_values = count_values_naively,
     .feasible_cells = 1U << 14},
    {.name = "cycles", .count_board = count_board_by_cycles, .is_exact = false},
});
// clang-format on

constexpr bool can_count(const Algorithm& row) {
  return row.takes_any_values() || row.count_board != nullptr || row.count_joined_board != nullptr;
}
static_assert(std::ranges::all_of(kAlgorithms, can_count), "a row of the table has no function");

std::uint64_t count_order_by_bitset(std::span<const Value> values, CountContext context) {
  if (values.empty()) return 0;
  const Tally tally = on_span<count_board_by_bitset>(sorting_order(values, context.workspace), context);
  return tally.inversions + tally.blank;  // A board's count leaves out the numbers before 0, which are all larger.
}

/// As a second opinion the bitset takes any sequence.
constexpr Algorithm kSecondBitset = {.name = "bitset",
                                     .count_board = on_span<count_board_by_bitset>,
                                     .count_values = count_order_by_bitset,
                                     .count_joined_board = count_board_by_bitset,
                                     .uses_vectors = true};

}  // namespace

std::span<const Algorithm> algorithms() { return kAlgorithms; }

const Algorithm& find_algorithm(std::string_view name) { return find_row(kAlgorithms, "algorithm", name); }

const Algorithm& second_opinion(const Algorithm& first, bool for_sequences, SimdLevel level) {
  if (first.name == "bitset") return find_algorithm(for_sequences ? "merge" : "partition");
  // `fenwick` sorts a sequence as the bitset would, and without vectors `auto` may itself be the bitset.
  if (first.name == "fenwick" && for_sequences) return find_algorithm("merge");
  return first.name == "auto" && level == SimdLevel::kScalar ? find_algorithm("fenwick") : kSecondBitset;
}

}  // namespace loyd
