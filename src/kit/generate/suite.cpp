// `gen --suite`: which cases a good set needs, and how they are shared among files.
#include <limits>

#include "generate/generate.hpp"
#include "problem/hard_cases.hpp"
#include "problem/wrong_solutions.hpp"
#include "publish/numbered_files.hpp"

namespace loyd {
namespace {

using Recipes = std::vector<Recipe>;

/// Under a bound on the moves, boards of the `usual` pattern may be too far from the goal.
Pattern within_reach(const GenerateOptions& options, Shape shape, Pattern usual) {
  return options.distances && shape.cells() <= DistanceMaker::kMostCells ? Pattern::kDistance : usual;
}

/// The smallest boards that between them catch every wrong solution. Counting only chooses them; it gives no answer.
Recipes traps(const GenerateOptions& options) {
  const Target& target = options.target;
  const std::optional<bool> wanted = options.bounds.solvable;
  // The goals of pairs are random, and so are boards at a distance.
  const std::uint64_t tries = is_paired(target) || options.distances ? 16 : 1;
  SolutionSet sought = can_fail(options.format, {.sizes = options.sizes, .solvable = wanted}, target);
  CaseMaker maker = options.maker();
  Counter counter;
  Recipes recipes;
  std::uint64_t number = 0;
  for (const Shape shape : options.sizes.smallest_shapes()) {
    const std::vector<Probe> probes = probes_for(shape);
    for (std::size_t index = 0; index < probes.size() * tries && sought != 0; ++index) {
      const Recipe recipe{shape, within_reach(options, shape, Pattern::kProbe), std::nullopt, number++,
                          probes[index % probes.size()]};
      const bool solvable = maker.make_board(recipe);
      if (wanted.value_or(solvable) != solvable) continue;
      const Tally tally = counter.count_board(maker.numbers());
      const SolutionSet caught = caught_by(shape, {tally.inversions, tally.blank, solvable}) & sought;
      if (caught != 0) recipes.push_back(recipe);
      sought &= ~caught;
    }
  }
  return recipes;
}

/// The shortest pair of sequences that shows each mistake in comparing two orders.
Recipes traps_for_pairs(const GenerateOptions& options, HardnessSet possible) {
  constexpr std::uint64_t kTries = 1000;
  const Shape shape{std::clamp(3U, options.sizes.rows.least, options.sizes.rows.most), 1};
  CaseMaker maker = options.maker();
  Counter counter;
  Recipes recipes;
  std::uint64_t number = 0;
  for (const Hardness kind : {Hardness::kSecondOrder, Hardness::kComposition}) {
    for (bool is_sought = possible.has(kind); is_sought && number < kTries;) {
      const Recipe recipe{.shape = shape, .number = number++};
      const std::uint64_t count = maker.make(recipe, options.format);
      is_sought = !is_hard_pair(kind, maker.made()[0], maker.made()[1], count, counter);
      if (!is_sought) recipes.push_back(recipe);
    }
  }
  return recipes;
}

/// Small shapes, the largest last; if the bounds allow, large enough that random cases do not repeat.
std::vector<Shape> varied_shapes(const Sizes& bounds) {
  constexpr std::size_t kCellsForVariety = 16;
  Sizes sizes = bounds;
  Range& rows = sizes.rows;
  Range& columns = sizes.columns;
  while (Shape{rows.least, columns.least}.cells() < kCellsForVariety && !sizes.only_shape()) {
    const bool rows_grow = rows.least < rows.most && (rows.least <= columns.least || columns.least == columns.most);
    ++(rows_grow ? rows : columns).least;
  }
  const std::vector<Shape> shapes = sizes.smallest_shapes();
  return shapes.empty() ? std::vector{bounds.extreme_shapes().back()} : shapes;
}

void require_room_for(const GenerateOptions& options, Shape shape) {
  if (options.how_many_fit(shape, 1) == 0)
    fail("a case of size {} does not fit in --bytes", options.format.size_text(shape));
}

void refuse_impossible_suite(const GenerateOptions& options) {
  refuse_impossible_bounds(options);
  for (const Shape shape : options.sizes.extreme_shapes()) require_room_for(options, shape);
}

/// Writes the files of one suite: that of the whole problem, or of a subtask.
class Suite {
 public:
  Suite(const GenerateOptions& options, NumberedFiles& files, const TestNames& names, std::string subfolder,
        Console& console)
      : options_(options), files_(files), names_(names), subfolder_(std::move(subfolder)), console_(console) {}

  void run() {
    write(format_.is_sequence ? traps_for_pairs(options_, hard_.possible()) : traps(options_));
    const std::vector<Shape> shapes = options_.sizes.extreme_shapes();
    for (const Shape shape : shapes) write_each_answer(shape);
    write_nearest_and_farthest(shapes.back());
    if (!format_.is_one_case()) write_many_small_cases();
    if (!format_.is_one_case() && options_.bounds.total) write_whole_total(*options_.bounds.total);
    write_hard_cases(shapes.back());
    if (format_.is_sequence) write_hard_sequences(shapes.back());
  }

 private:
  [[nodiscard]] Pattern random_pattern(Shape shape) const { return within_reach(options_, shape, Pattern::kRandom); }

  /// The recipe has the answer that the bounds demand, if they do.
  Recipe next_recipe(Shape shape, Pattern pattern) {
    return {shape, pattern, options_.bounds.solvable, next_number_++};
  }

  /// The answers that the bounds allow and a case of the shape can have. A sequence counts as solvable.
  [[nodiscard]] std::vector<bool> answers_for(Shape shape) const {
    std::vector<bool> answers;
    if (options_.bounds.solvable != false) answers.push_back(true);
    if (options_.bounds.solvable != true && !format_.is_sequence && can_answer(shape, Pattern::kRandom, false))
      answers.push_back(false);
    return answers;
  }

  void write_each_answer(Shape shape) {
    const bool are_twins = !format_.is_sequence && shape.cells() > kTilesIn16Bits;
    Recipes recipes;
    for (const bool answer : answers_for(shape)) {
      const std::uint64_t number = are_twins && !recipes.empty() ? recipes.front().number : next_number_++;
      const Pattern usual = answer ? random_pattern(shape) : Pattern::kRandom;
      recipes.push_back({.shape = shape,
                         .pattern = are_twins ? Pattern::kTwin : usual,
                         .solvable = answer,
                         .number = number,
                         .is_extreme = options_.bounds.values || options_.bounds.distance});
    }
    write(recipes);
  }

  /// Writes the cases with the fewest inversions and with the most, which may need more than 32 bits.
  void write_nearest_and_farthest(Shape shape) {
    const std::optional<Range>& distance = options_.bounds.distance;
    // In a single row the falling order may be the goal's, and then no unsolvable board has it.
    const Pattern farthest = shape.is_line() ? Pattern::kReversed : Pattern::kFalling;
    Recipes recipes = {next_recipe(shape, Pattern::kSolved),
                       next_recipe(shape, within_reach(options_, shape, farthest))};
    recipes.back().is_extreme = distance.has_value();
    if ((distance && distance->least > 0) || options_.bounds.solvable == false) recipes.erase(recipes.begin());
    write(recipes);
  }

  void write_hard_cases(Shape largest) {
    const HardnessSet possible = hard_.possible();
    for (const bool is_odd : {true, false}) {
      const std::optional<Shape> shape = hard_.largest(is_odd);
      if (shape && std::ranges::count(options_.sizes.extreme_shapes(), *shape) == 0) write_each_answer(*shape);
    }
    for (const Shape shape : hard_.overflowing_shapes()) {
      for (const std::uint64_t count : hard_.overflowing_counts(shape)) write_with_count(shape, count);
    }
    Recipes doubling;
    for (const Shape shape : hard_.doubling_shapes()) {
      for (const bool answer : answers_for(shape))
        doubling.push_back({shape, random_pattern(shape), answer, next_number_++});
    }
    write(doubling);

    // The following cases share a file, since a large case takes long to run.
    Recipes recipes;
    if (possible.has(Hardness::kLongCycle)) recipes.push_back(next_recipe(largest, Pattern::kOneCycle));
    if (possible.has(Hardness::kSmallAfterLarge)) {
      if (recipes.empty() || hard_.before_small() != largest)
        recipes.push_back(next_recipe(hard_.before_small(), Pattern::kRandom));
      add_small_cases(options_.sizes.smallest_shapes(), recipes);
    } else if (options_.room().add(1, 2) == 1) {
      add_small_cases(varied_shapes(options_.sizes), recipes);
    }
    write(recipes);
  }

  /// The sequence draws from `count` neighbouring values, which start as near to `start` as the bounds allow.
  Recipe next_sequence(Shape shape, Pattern pattern, std::uint32_t count, Value start) {
    const ValueRange all = options_.draw.values.value_or(ValueRange{1, count});
    const auto span = static_cast<Value>(std::min<std::uint64_t>(count - 1, all.span()));
    const Value least = std::clamp(start, all.least, all.most - span);
    Recipe recipe = next_recipe(shape, pattern);
    recipe.values = {least, least + span};
    return recipe;
  }

  [[nodiscard]] Shape length_near(std::uint32_t length) const {
    return {std::clamp(length, options_.sizes.rows.least, options_.sizes.rows.most), 1};
  }

  void write_hard_sequences(Shape largest) {
    constexpr Value kLowest = std::numeric_limits<Value>::min();
    constexpr Value kHighest = std::numeric_limits<Value>::max();
    // Orders that are partly sorted take a solution's short cuts, and give a quicksort bad pivots.
    const Shape middle = length_near(1000);
    write({next_recipe(largest, Pattern::kOrganPipe), next_recipe(middle, Pattern::kWalk),
           next_recipe(middle, Pattern::kSawtooth)});

    // Values with no gap: a float cannot tell the large ones apart, and 0 or -1 may be a solution's own mark.
    Recipes dense;
    if (options_.draw.values) {
      for (const Value start : {kLowest, -Value{middle.rows / 2}, kHighest}) {
        const Recipe recipe = next_sequence(middle, Pattern::kRuns, middle.rows, start);
        if (dense.empty() || dense.back().values->least != recipe.values->least) dense.push_back(recipe);
      }
    }
    write(dense);
    if (options_.draw.is_distinct) return;

    // With one or two values, the number of equal pairs needs more than 32 bits too.
    write({next_recipe(largest, Pattern::kTies), next_sequence(largest, Pattern::kSolved, 1, kHighest)});
    write({next_sequence(largest, Pattern::kRandom, 2, kLowest), next_sequence(largest, Pattern::kReversed, 2, 0)});
    Recipes short_ties;
    for (const std::uint32_t length : {2U, 3U, 5U, 9U, 17U, 50U}) {
      // Values of one digit take no more bytes than 1..n, which is what `bytes_of` reckons with.
      const Shape shape = length_near(length);
      if (short_ties.empty() || short_ties.back().shape != shape)
        short_ties.push_back(next_sequence(shape, Pattern::kRandom, std::min(9U, (shape.rows + 1) / 2), 0));
    }
    write(short_ties);
  }

  /// Writes each answer with that many inversions and with one more, as far as a case of the shape can have both.
  void write_with_count(Shape shape, std::uint64_t count) {
    const bool parity_decides = !format_.is_sequence && shape.columns % 2 != 0 && !is_paired(options_.target);
    Recipes recipes;
    for (const bool answer : answers_for(shape)) {
      for (const std::uint64_t inversions : {count, count + 1}) {
        if (parity_decides && ((inversions % 2 != 0) == is_odd_goal(options_.target, shape)) != answer) continue;
        recipes.push_back({.shape = shape,
                           .pattern = Pattern::kInversions,
                           .solvable = answer,
                           .number = next_number_++,
                           .inversions = inversions});
      }
    }
    write(recipes);
  }

  void add_small_cases(const std::vector<Shape>& shapes, Recipes& recipes) {
    constexpr std::size_t kSmallCases = 16;
    for (std::size_t index = 0; index < kSmallCases; ++index) {
      const Shape shape = shapes[index / 2 % shapes.size()];
      const std::vector<bool> answers = answers_for(shape);
      if (!answers.empty())
        recipes.push_back({shape, random_pattern(shape), answers[index % answers.size()], next_number_++});
    }
  }

  /// Writes the cases in one file, or in as many as the limits demand.
  void write(const Recipes& recipes) {
    for (std::size_t first = 0, end = 0; first < recipes.size(); first = end) {
      for (FileRoom room = options_.room(); end < recipes.size() && options_.add_to(room, recipes[end].shape) == 1;)
        ++end;
      if (end == first) require_room_for(options_, recipes[first].shape);
      write_file({[&](std::uint64_t index) { return recipes[first + index]; }, end - first});
    }
  }

  /// Writes one file of random cases, whose shapes `shape_of(index)` gives.
  void write_random(std::uint64_t cases, const std::function<Shape(std::uint64_t)>& shape_of) {
    const auto recipe = [&](std::uint64_t index) {
      const Shape shape = shape_of(index);
      return Recipe{shape, random_pattern(shape), options_.bounds.solvable, next_number_ + index};
    };
    if (cases > 0) write_file({recipe, cases});
    next_number_ += cases;
  }

  void write_many_small_cases() {
    // A solution has to search for each board at a distance.
    const std::uint64_t usual_cases = options_.distances ? 50 : 1000;
    constexpr std::uint64_t kUsualBytes = std::uint64_t{1} << 20;
    const std::vector<Shape> shapes = varied_shapes(options_.sizes);
    const std::optional<std::uint64_t>& total = options_.bounds.total;
    const std::uint64_t usual =
        std::clamp<std::uint64_t>(kUsualBytes / options_.bytes_of(shapes.back()), 1, usual_cases);
    const auto write_varied = [&](std::uint64_t cases) {
      write_random(options_.how_many_fit(shapes.back(), cases),
                   [&](auto index) { return shapes[index % shapes.size()]; });
    };
    // A total bounds the number of cases too. The most of them show a solution that clears a large array for each.
    Shape crowded = options_.sizes.smallest_shapes().front();
    std::optional<std::uint64_t> most = options_.bounds.cases;
    if (total) most = std::min(most.value_or(*total), *total / crowded.cells());
    if (!most || options_.how_many_fit(shapes.back(), *most) == *most) return write_varied(most.value_or(usual));

    if (total) {
      write_varied(usual);
      const Shape share = *options_.sizes.largest_shape(*total / *most);
      if (options_.how_many_fit(share, *most) == *most) crowded = share;
    }
    write_random(options_.how_many_fit(crowded, *most), [crowded](auto) { return crowded; });
  }

  /// Writes large cases that use up the total, or as much of it as --bytes allows.
  void write_whole_total(std::uint64_t total) {
    std::vector<CasesOfShape> cases = fill_total(options_.sizes, total, options_.bounds.cases);
    FileRoom room = options_.room();
    for (CasesOfShape& some : cases) some.count = options_.add_to(room, some.shape, some.count);
    // The largest case has a file already.
    if (room.cases() == 1) return;
    write_random(room.cases(), [&](std::uint64_t index) {
      auto some = cases.begin();
      for (; index >= some->count; ++some) index -= some->count;
      return some->shape;
    });
  }

  void write_file(const Plan& plan) {
    OutputFile& cases = files_.add(++file_count_, names_.input(), subfolder_);
    OutputFile& answers = files_.add(file_count_, names_.answer(), subfolder_);
    write_plan(options_, plan, cases, {&answers, finder_.get()}, console_);
    cases.finish();
    answers.finish();
  }

  const GenerateOptions& options_;
  NumberedFiles& files_;
  const TestNames& names_;
  std::string subfolder_;
  Console& console_;
  const WrittenFormat& format_ = options_.format;
  const HardCases hard_{format_, options_.bounds_with_sizes(), is_paired(options_.target)};
  std::unique_ptr<ShortestFinder> finder_ = finder_for(options_, console_);
  std::uint64_t file_count_ = 0;
  std::uint64_t next_number_ = std::uint64_t{1} << 32;  ///< past those of the traps
};

}  // namespace

void generate_suite(const GenerateOptions& options, const std::string& folder, Console& console) {
  // A long suite for one subtask must not delay the refusal of the next.
  const std::vector<GenerateOptions>& parts = options.subtask_options;
  if (parts.empty()) refuse_impossible_suite(options);
  for (std::size_t index = 0; index < parts.size(); ++index) {
    if (const std::optional<Fault> fault = fault_of([&] { refuse_impossible_suite(parts[index]); }))
      fail("subtask {}: {}", index + 1, fault->message);
  }
  NumberedFiles files(folder, 2);
  if (parts.empty()) Suite(options, files, options.names, "", console).run();
  for (std::size_t index = 0; index < parts.size(); ++index)
    Suite(parts[index], files, options.names, std::to_string(index + 1), console).run();
  files.commit();
}

}  // namespace loyd
