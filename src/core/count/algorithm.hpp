// What a counting algorithm is, and the table that lists them all.
#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string_view>

#include "base/buffer.hpp"
#include "count/joined_numbers.hpp"
#include "kernels/kernels.hpp"

namespace loyd {

/// The memory that a Counter reuses from case to case.
struct Scratch {
  Buffer joined;          ///< the fragments of a case, in the one width that an algorithm takes
  Buffer converted;       ///< an algorithm's own
  Buffer first;           ///< an algorithm's own
  Buffer second;          ///< an algorithm's own
  Buffer ranks;           ///< one of two columns, in the order of the other
  Buffer repeats;         ///< the ties of two sorted columns
  bool parallel = false;  ///< whether other threads may help with a large case
  /// If set, a long count calls this now and then, on any of its threads. It may throw to end the count.
  const std::function<void()>* on_checkpoint = nullptr;

  void checkpoint() const {
    if (on_checkpoint != nullptr) (*on_checkpoint)();
  }
};

/// What a Counter lends to its algorithm.
struct CountContext {
  const Kernels& kernels;
  Scratch& scratch;
};

/// Counts one or more tiles, which may be any numbers at all, and checks that they are a permutation of 0..n-1.
using CountBoard = Tally(const JoinedNumbers& tiles, Need need, CountContext context);
/// Counts one or more values; ties are no inversion. The result is empty if the algorithm cannot take the values.
using CountSequence = std::optional<std::uint64_t>(const JoinedNumbers& values, CountContext context);

/// Only a Counter calls the two functions.
struct Algorithm {
  std::string_view name;
  CountBoard& count_board;
  CountSequence& count_sequence;
  bool takes_any_values = true;  ///< else a sequence must be a permutation of consecutive numbers
  bool is_exact = true;          ///< else only the lowest bit of a count is right
  bool uses_vectors = false;
  bool uses_threads = false;
  bool uses_lanes = false;  ///< whether short cases go to the kernel that takes one in each lane
  /// For an algorithm that takes quadratic time: benchmarks and tests leave it out above this size.
  std::size_t feasible_cells = std::numeric_limits<std::size_t>::max();
};

/// The table of algorithms, in which `auto` comes first.
std::span<const Algorithm> algorithms();

/// Throws if no algorithm has that name.
const Algorithm& find_algorithm(std::string_view name);

/// An exact algorithm that shares no counting code with what `first` does at that level.
const Algorithm& second_opinion(const Algorithm& first, bool for_sequences, SimdLevel level = active_level());

}  // namespace loyd
