#include "count/algorithm.hpp"

#include <array>

#include "base/named_rows.hpp"
#include "count/auto.hpp"
#include "count/value_range.hpp"

namespace loyd {

// Each is defined in the file of its name.
CountBoard count_board_by_merge, count_board_by_fenwick, count_board_by_textbook_merge, count_board_naively,
    count_board_by_cycles;
CountValues count_values_by_fenwick, count_values_by_textbook_merge;

namespace {

// clang-format off
constexpr auto kAlgorithms = std::to_array<Algorithm>({
    {.name = "auto", .count_board = count_board_automatically, .count_values = count_values_automatically,
     .count_fragments = count_fragments_automatically,
     .uses_vectors = true, .uses_threads = true, .uses_small_board_kernel = true},
    {.name = "partition", .count_board = count_board_by_partition, .count_fragments = count_fragments_by_partition,
     .uses_vectors = true, .uses_threads = true, .uses_small_board_kernel = true},
    {.name = "merge", .count_board = count_board_by_merge, .count_values = count_values_by_merge,
     .uses_vectors = true, .uses_threads = true},
    {.name = "bitset", .count_board = count_board_by_bitset, .uses_vectors = true},
    {.name = "fenwick", .count_board = count_board_by_fenwick, .count_values = count_values_by_fenwick},
    {.name = "merge-textbook", .count_board = count_board_by_textbook_merge,
     .count_values = count_values_by_textbook_merge},
    {.name = "naive", .count_board = count_board_naively, .count_values = count_values_naively,
     .feasible_cells = 1U << 14},
    {.name = "cycles", .count_board = count_board_by_cycles, .is_exact = false},
});
// clang-format on

}  // namespace

std::optional<std::uint64_t> Algorithm::count_sequence(std::span<const Value> values, CountContext context) const {
  if (values.empty()) return 0;
  if (count_values != nullptr) return count_values(values, context);
  return count_as_permutation(count_board, values, range_of(values, context), context);
}

std::span<const Algorithm> algorithms() { return kAlgorithms; }

const Algorithm& find_algorithm(std::string_view name) { return find_row(kAlgorithms, "algorithm", name); }

const Algorithm& second_opinion(const Algorithm& first, bool for_sequences) {
  const Algorithm& usual = find_algorithm(for_sequences ? "merge-textbook" : "fenwick");
  return first.name != usual.name ? usual : find_algorithm("merge");
}

}  // namespace loyd
