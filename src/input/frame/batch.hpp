// The cases that one chunk completes: many small ones, or a large one whose tokens lie in several chunks.
#pragma once

#include <algorithm>
#include <vector>

#include "frame/chunk.hpp"

namespace loyd {

/// Tokens are counted from the start of the file.
struct Case {
  std::uint64_t number;  ///< from 1
  Shape shape;
  std::uint64_t first_token;
  std::uint64_t first_tile;
  std::uint64_t end_token;  ///< of an unfinished case, the end of the tokens that it has
};

/// Whether a board would be another if its header were turned round. A single row or column would not.
constexpr bool is_oblong_board(Shape shape) {
  return shape.rows != shape.columns && shape.rows > 1 && shape.columns > 1;
}

struct Batch {
  std::shared_ptr<const InputFile> file;
  /// The chunks from the one that holds the token before `first_token`.
  Chunks chunks;
  /// The case that began in an earlier chunk and ends in the last.
  std::optional<Case> seam;
  /// The cases after that, which lie wholly in the last chunk.
  std::vector<Run> runs;
  /// Where the runs of a guess that has been proved belong among those. Copying them is left to a parallel stage.
  std::optional<std::size_t> guessed_runs_at;
  std::uint64_t cases_before = 0;
  std::size_t case_count = 0;
  std::size_t most_cells = 0;
  /// The tokens that this batch accounts for.
  std::uint64_t first_token = 0;
  std::uint64_t end_token = 0;
  bool starts_file = false;

  // What follows the cases.
  bool ends_file = false;
  std::optional<Case> unfinished;
  std::optional<std::uint64_t> end_marker;  ///< its first token
  std::optional<Fault> ending;              ///< an error or a warning

  /// Empties the batch, and keeps the memory of its lists.
  void clear();
  void take_guessed_runs(std::span<const Run> guessed);

  [[nodiscard]] const Framing& framing() const { return file->framing; }
  [[nodiscard]] const Chunk& last_chunk() const { return *chunks.back(); }
  /// Whether the batch has tokens up to the end of the file's text. After an error the rest has not been read.
  [[nodiscard]] bool ends_text() const {
    return ends_file && last_chunk().cut.passage.ends_file && end_token == last_chunk().end_token() && end_token > 0;
  }

  /// Calls `visit(case)` for each complete case. A visitor that returns a bool ends the loop with false.
  template <class Visit>
  bool for_each_case(Visit visit) const {  // NOLINT(modernize-use-nodiscard): most callers never stop early.
    const auto goes_on = [&](const Case& each) {
      if constexpr (std::is_void_v<decltype(visit(each))>) {
        visit(each);
        return true;
      } else {
        return visit(each);
      }
    };
    if (seam && !goes_on(*seam)) return false;
    std::uint64_t number = cases_before + (seam ? 1 : 0);
    const Spacing spacing = runs.empty() ? Spacing{} : framing().spacing();
    for (const Run& run : runs) {
      const std::uint64_t stride = spacing.stride(run.shape);
      std::uint64_t first = last_chunk().start.token + run.first;
      for (std::size_t left = run.cases; left > 0; --left, first += stride) {
        if (!goes_on(Case{++number, run.shape, first, first + spacing.lead, first + stride})) return false;
      }
    }
    return true;
  }

  /// The first complete case for which `test` holds.
  template <class Test>
  [[nodiscard]] std::optional<Case> find_case(Test test) const {
    std::optional<Case> found;
    for_each_case([&](const Case& each) {
      if (test(each)) found = each;
      return !found;
    });
    return found;
  }

  [[nodiscard]] bool has_shape(const auto& test) const {
    return (seam && test(seam->shape)) || std::ranges::any_of(runs, test, &Run::shape);
  }

  /// The first complete case for whose shape `test` holds. If there is none, it looks only at the runs.
  template <class Test>
  [[nodiscard]] std::optional<Case> find_shape(Test test) const {
    if (!has_shape(test)) return std::nullopt;
    return find_case([&](const Case& each) { return test(each.shape); });
  }

  /// Tokens [first, end), where they lie. `room` holds the list.
  Fragments fragments(std::uint64_t first, std::uint64_t end, std::vector<Numbers>& room) const;
};

}  // namespace loyd
