// Counts cases as they lie in memory after the tokeniser: in any width, many in one array or one in many fragments.
#pragma once

#include <optional>

#include "count/algorithm.hpp"

namespace loyd {

/// Whole cases in one array, after which kCaseListSlack bytes are readable.
struct CaseList {
  Numbers numbers;
  std::span<const Run> runs;
  Spacing spacing;
};

/// `which_board` is 0, or 1 for the second board of each pair. The tiles may be any numbers, but not of type Value.
/// A single row or column is counted whatever the need, as its parity does not decide it.
void count_boards(const Algorithm& algorithm, Need need, const CaseList& cases, unsigned which_board, Tallies out,
                  CountContext context);

/// One board of one or more tiles. The fragments need no slack, and may be empty.
Tally count_board(const Algorithm& algorithm, Need need, Fragments tiles, CountContext context);

/// The shape of a sequence is {length, 1}, and the length may be 0.
void count_sequences(const Algorithm& algorithm, const CaseList& cases, Tallies out, CountContext context);

/// Empty if the algorithm cannot take these values.
std::optional<std::uint64_t> count_sequence(const Algorithm& algorithm, Fragments values, CountContext context);

/// What ran on boards of up to `most_cells` cells: the algorithm's name, and whether it found only the parity of some.
/// Sequences always have Need::kCount.
std::string_view method_name(const Algorithm& algorithm, Need need, SimdLevel level, std::size_t most_cells);

}  // namespace loyd
