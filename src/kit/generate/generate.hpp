// Files of made cases.
#pragma once

#include <functional>

#include "files/test_names.hpp"
#include "formats/case_text.hpp"
#include "generate/case_maker.hpp"
#include "problem/problem.hpp"
#include "publish/output_file.hpp"
#include "questions/shortest_finder.hpp"
#include "report/console.hpp"

namespace loyd {

struct GenerateOptions : Problem {
  Sizes sizes;  ///< those of the bounds, or else the usual ones, as far as they fit the total
  // What one file should have. A problem's bounds do not count here.
  std::optional<std::uint64_t> cases;
  bool fills_file = false;  ///< without `cases`, it has as many as the bounds leave room for, and not one
  DrawOptions draw;
  Pattern pattern = Pattern::kRandom;
  std::uint64_t inversions = 0;              ///< for Pattern::kInversions
  std::shared_ptr<DistanceMaker> distances;  ///< for Pattern::kDistance
  bool is_unique = false;
  unsigned threads = 1;
  TestNames names;                               ///< of a suite's files
  std::vector<GenerateOptions> subtask_options;  ///< one for each of the subtasks

  [[nodiscard]] CaseMaker maker() const { return {target, draw, distances.get()}; }
  /// The bytes of a case's text. They are exact, except for a sequence with a range of values, which may have fewer.
  [[nodiscard]] std::uint64_t bytes_of(Shape shape) const {
    return draw.values ? most_sequence_bytes(format, shape, orders_per_case(target), *draw.values)
                       : case_bytes(format, shape, orders_per_case(target));
  }
  [[nodiscard]] Bounds bounds_with_sizes() const {
    Bounds all = bounds;
    all.sizes = sizes;
    return all;
  }
  /// An empty file within the bounds.
  [[nodiscard]] FileRoom room() const { return {format, bounds.cases, bounds.bytes, bounds.total}; }
  /// Adds as many of `count` cases to a file as fit, and returns how many.
  std::uint64_t add_to(FileRoom& file, Shape shape, std::uint64_t count = 1) const {
    return file.add(bytes_of(shape), count, shape.cells());
  }
  /// How many of `count` cases fit in an empty file.
  [[nodiscard]] std::uint64_t how_many_fit(Shape shape, std::uint64_t count) const {
    return room().add(bytes_of(shape), count, shape.cells());
  }
};

/// The cases of one file.
struct Plan {
  std::function<Recipe(std::uint64_t index)> recipe;
  std::optional<std::uint64_t> cases;  ///< empty: as many as fit in the bound on the bytes
};

/// Throws if the bounds admit a size that no case within them can have.
void refuse_impossible_bounds(const GenerateOptions& options);

/// Throws if the options contradict each other. They must outlive the plan.
Plan plan_file(const GenerateOptions& options, Console& console);

/// Leaves out each case that repeats an earlier one, and takes later ones instead. Throws if there are too few.
Plan without_repeats(const GenerateOptions& options, const Plan& plan, Console& console);

/// Where the answers to made cases go.
struct AnswerOutput {
  OutputFile* file = nullptr;        ///< null: nowhere
  ShortestFinder* finder = nullptr;  ///< if the options ask for the shortest moves
};

/// Null unless the options ask for the shortest moves.
std::unique_ptr<ShortestFinder> finder_for(const GenerateOptions& options, Console& console);

/// Makes the cases in parallel. The caller commits the files.
void write_plan(const GenerateOptions& options, const Plan& plan, OutputFile& cases, AnswerOutput answers,
                Console& console);

/// Writes 01.in, 01.ans, ... that reach every bound and catch every wrong solution that can fail. Each subtask
/// gets such a set in a folder of its own, "1", "2" and so on.
void generate_suite(const GenerateOptions& options, const std::string& folder, Console& console);

}  // namespace loyd
