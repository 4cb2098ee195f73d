#include "count/algorithm.hpp"

#include <array>

#include "base/named_rows.hpp"
#include "count/auto.hpp"
#include "count/sorting_order.hpp"

namespace loyd {

// The plain algorithms take a case as one array. Each function is defined in the file of its algorithm.
using CountTiles = Tally(std::span<const Tile> tiles, CountContext context);
using CountValues = std::uint64_t(std::span<const Value> values, CountContext context);
CountTiles count_board_by_merge, count_board_by_fenwick, count_board_by_textbook_merge, count_board_naively,
    count_board_by_cycles;
CountValues count_values_by_fenwick, count_values_by_textbook_merge;

namespace {

template <CountTiles& kCount>
Tally on_tiles(const JoinedNumbers& tiles, Need /*need*/, CountContext context) {
  return kCount(tiles.read_all<Tile>(context.scratch.joined), context);
}

template <CountValues& kCount>
std::optional<std::uint64_t> on_values(const JoinedNumbers& values, CountContext context) {
  return kCount(values.read_all<Value>(context.scratch.joined), context);
}

/// Lets an algorithm for boards count a sequence that is a permutation of consecutive numbers.
template <CountBoard& kCount>
std::optional<std::uint64_t> as_board(const JoinedNumbers& values, CountContext context) {
  return offsets_of(values, context).count_as_board([&](const JoinedNumbers& tiles) {
    return kCount(tiles, Need::kCount, context);
  });
}

/// Whoever names `partition` gets its whole count.
Tally count_exactly_by_partition(const JoinedNumbers& tiles, Need /*need*/, CountContext context) {
  return count_board_by_partition(tiles, Need::kCount, context);
}

// clang-format off
constexpr std::array kAlgorithms = {
    Algorithm{.name = "auto", .count_board = count_board_automatically, .count_sequence = count_values_automatically,
              .uses_vectors = true, .uses_threads = true, .uses_lanes = true},
    Algorithm{.name = "partition", .count_board = count_exactly_by_partition,
              .count_sequence = as_board<count_board_by_partition>, .takes_any_values = false,
              .uses_vectors = true, .uses_threads = true, .uses_lanes = true},
    Algorithm{.name = "merge", .count_board = on_tiles<count_board_by_merge>, .count_sequence = count_values_by_merge,
              .uses_vectors = true, .uses_threads = true},
    Algorithm{.name = "bitset", .count_board = count_board_by_bitset, .count_sequence = as_board<count_board_by_bitset>,
              .takes_any_values = false, .uses_vectors = true},
    Algorithm{.name = "fenwick", .count_board = on_tiles<count_board_by_fenwick>,
              .count_sequence = on_values<count_values_by_fenwick>},
    Algorithm{.name = "merge-textbook", .count_board = on_tiles<count_board_by_textbook_merge>,
              .count_sequence = on_values<count_values_by_textbook_merge>},
    Algorithm{.name = "naive", .count_board = on_tiles<count_board_naively>,
              .count_sequence = on_values<count_values_naively>, .feasible_cells = 1U << 14},
    Algorithm{.name = "cycles", .count_board = on_tiles<count_board_by_cycles>,
              .count_sequence = as_board<on_tiles<count_board_by_cycles>>, .takes_any_values = false, .is_exact = false},
};
// clang-format on

std::uint64_t count_order_by_bitset(std::span<const Value> values, CountContext context) {
  return count_board_by_bitset(JoinedNumbers(sorting_order(values, context.scratch)), Need::kCount, context)
      .with_blank();
}

/// As a second opinion the bitset takes any sequence.
constexpr Algorithm kSecondBitset = {.name = "bitset",
                                     .count_board = count_board_by_bitset,
                                     .count_sequence = on_values<count_order_by_bitset>,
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
