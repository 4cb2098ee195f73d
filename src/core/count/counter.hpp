// The one door to counting. It takes numbers where they lie: in any width, many cases in one array, or one case in many
// fragments.
#pragma once

#include <optional>

#include "count/algorithm.hpp"
#include "count/rankings.hpp"

namespace loyd {

/// Whole cases in one array.
struct CaseList {
  Numbers numbers;
  std::span<const Run> runs;
  Spacing spacing;
  /// Whether kCaseListSlack bytes after the numbers are readable. If not, the last short cases are counted in a copy.
  bool has_slack = false;

  /// Whether a kernel may read that far beyond the first `count` numbers. No number is smaller than a byte.
  [[nodiscard]] bool has_slack_after(std::size_t count) const {
    return has_slack || count + kCaseListSlack <= size_of(numbers);
  }
};

/// A Tally for each case, in the form that the kernels write.
class TallyList {
 public:
  Tallies reserve(std::size_t cases) {
    return {inversions_.reserve<std::uint64_t>(cases + kTallySlack),
            blanks_.reserve<std::uint32_t>(cases + kTallySlack)};
  }

  [[nodiscard]] const std::uint64_t* inversions() const { return inversions_.data<std::uint64_t>(); }
  [[nodiscard]] const std::uint32_t* blanks() const { return blanks_.data<std::uint32_t>(); }
  [[nodiscard]] Tally operator[](std::size_t index) const {
    return {inversions()[index], blanks()[index], blanks()[index] != kNoPermutation};
  }

 private:
  Buffer inversions_;
  Buffer blanks_;
};

/// Counts by one algorithm at one vector level, and keeps its scratch memory from call to call. It serves one thread at
/// a time.
class Counter {
 public:
  Counter() = default;
  explicit Counter(const Algorithm& algorithm, const Kernels& kernels = kernels_for(active_level()))
      : algorithm_(&algorithm), kernels_(&kernels) {}

  /// Changes how it counts, and keeps the memory.
  void use(const Algorithm& algorithm, const Kernels& kernels = kernels_for(active_level())) {
    algorithm_ = &algorithm;
    kernels_ = &kernels;
  }
  [[nodiscard]] const Algorithm& algorithm() const { return *algorithm_; }
  [[nodiscard]] const Kernels& kernels() const { return *kernels_; }

  /// Whether the other threads of `with_threads` may help with a large case.
  void set_parallel(bool parallel) { scratch_.parallel = parallel; }
  [[nodiscard]] bool is_parallel() const { return scratch_.parallel; }

  /// A long count calls `checkpoint` now and then, on any of its threads, and ends if that throws. Null is for none.
  void set_checkpoint(const std::function<void()>* checkpoint) { scratch_.on_checkpoint = checkpoint; }

  /// The bytes of scratch memory that it holds.
  [[nodiscard]] std::size_t held_bytes() const;

  /// Counts one board of one or more tiles. Some of the fragments may be empty.
  Tally count_board(Fragments tiles, Need need = Need::kCount);
  Tally count_board(const Numbers& tiles, Need need = Need::kCount) { return count_board({&tiles, 1}, need); }

  /// Counts one sequence. The result is empty if the algorithm cannot take the values.
  std::optional<std::uint64_t> count_sequence(Fragments values);
  std::optional<std::uint64_t> count_sequence(const Numbers& values) { return count_sequence({&values, 1}); }

  /// Counts many boards, whose tiles may be any numbers but of type Value. `out` comes from TallyList::reserve.
  /// `which_board` is 1 for the second board of each pair. A single row or column is counted whatever the need, as its
  /// parity does not decide it.
  void count_boards(const CaseList& cases, Tallies out, Need need = Need::kCount, unsigned which_board = 0);

  /// Counts many sequences. The shape of each is {length, 1}, and the length may be 0.
  void count_sequences(const CaseList& cases, Tallies out);

  /// Sorts out the pairs of rows of two equally long columns.
  PairTally count_pairs(const Numbers& x, const Numbers& y) { return loyd::count_pairs(x, y, context()); }

  /// The same in two steps, for a column that takes part in many counts.
  RankedColumn rank_column(const Numbers& values) { return loyd::rank_column(values, context()); }
  PairTally count_pairs(const RankedColumn& x, const RankedColumn& y) { return loyd::count_pairs(x, y, context()); }

  /// Writes ranks of `y` to `out`, in the order of the equally long column `x`, and rising where either has ties. The
  /// inversions of `out` are then the discordant pairs. `out` may be where either column lies.
  Ties order_by(Fragments x, Fragments y, Tile* out) { return loyd::order_by(x, y, out, context()); }

  /// The positions of the values in a stable sort. They are valid until the next call.
  std::span<const Tile> sorting_order(std::span<const Value> values);

 private:
  CountContext context() { return {*kernels_, scratch_}; }
  Tally count_listed_board(const CaseList& cases, std::size_t first, Shape shape, Need need);
  // These count the cases of up to kMostInLane numbers, one in each lane. The entries of the others are left undefined;
  // the result says whether there are any.
  [[nodiscard]] bool count_short_boards(Need need, const CaseList& cases, unsigned which_board, Tallies out);
  [[nodiscard]] bool count_short_sequences(const CaseList& cases, Tallies out);

  const Algorithm* algorithm_ = &algorithms().front();
  const Kernels* kernels_ = &kernels_for(active_level());
  Scratch scratch_;
};

/// What ran on boards of up to `most_cells` cells: the algorithm's name, and whether it found only the parity of some.
/// Sequences always have Need::kCount.
std::string_view method_name(const Algorithm& algorithm, Need need, SimdLevel level, std::size_t most_cells);

}  // namespace loyd
