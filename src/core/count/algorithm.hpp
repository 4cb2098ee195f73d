// What a counting algorithm is, and the table that lists them all.
#pragma once

#include <limits>
#include <span>
#include <string_view>

#include "base/buffer.hpp"
#include "count/joined_numbers.hpp"
#include "kernels/kernels.hpp"

namespace loyd {

struct CountContext {
  const Kernels& kernels;
  Workspace& workspace;
};

/// Counts one or more tiles, which may be any numbers at all, and checks that they are a permutation of 0..n-1.
using CountBoard = Tally(std::span<const Tile> tiles, CountContext context);
/// The same with no need to gather the tiles first.
using CountJoinedBoard = Tally(const JoinedNumbers& tiles, Need need, CountContext context);
/// Counts any values, or none; ties are no inversion.
using CountValues = std::uint64_t(std::span<const Value> values, CountContext context);
using CountJoinedValues = std::uint64_t(const JoinedNumbers& values, CountContext context);

/// A row needs one of the four functions; count/cases.hpp makes up for those that it lacks.
struct Algorithm {
  std::string_view name;
  /// If null, a board is checked apart, and counted as a sequence.
  CountBoard* count_board = nullptr;
  /// If null, the algorithm takes only sequences that are a permutation of consecutive numbers.
  CountValues* count_values = nullptr;
  /// If these are null, a case is gathered and widened for the two above.
  CountJoinedBoard* count_joined_board = nullptr;
  CountJoinedValues* count_joined_values = nullptr;
  bool is_exact = true;  ///< else only the lowest bit of a count is right
  bool uses_vectors = false;
  bool uses_threads = false;
  bool uses_lanes = false;  ///< whether short cases go to the kernel that takes one in each lane
  /// For an algorithm that takes quadratic time: benchmarks and tests leave it out above this size.
  std::size_t feasible_cells = std::numeric_limits<std::size_t>::max();

  [[nodiscard]] constexpr bool takes_any_values() const {
    return count_values != nullptr || count_joined_values != nullptr;
  }
};

/// `auto` comes first.
std::span<const Algorithm> algorithms();

/// Throws if there is none of that name.
const Algorithm& find_algorithm(std::string_view name);

/// An exact algorithm that shares no counting code with what `first` does at that level.
const Algorithm& second_opinion(const Algorithm& first, bool for_sequences, SimdLevel level = active_level());

}  // namespace loyd
