// From the options of `gen` to the cases of one file.
#include "generate/generate.hpp"

namespace loyd {
namespace {

Shape draw_shape(const Sizes& sizes, std::uint64_t seed, std::uint64_t number) {
  Random random(seed, number, Random::Purpose::kShape);
  const auto draw = [&](Range range) { return range.least + random.below(range.most - range.least + 1); };
  for (;;) {
    const std::uint32_t rows = draw(sizes.rows);
    const Shape shape{rows, sizes.is_square ? rows : draw(sizes.columns)};
    if (sizes.admits(shape)) return shape;
  }
}

void refuse_wrong_steps(const GenerateOptions& options, std::uint32_t steps) {
  if (options.pattern != Pattern::kWalk && options.pattern != Pattern::kNear)
    fail("--steps needs --pattern walk or near");
  if (options.pattern != Pattern::kNear || !options.bounds.solvable) return;
  const bool has_lines = options.sizes.rows.least == 1 || options.sizes.columns.least == 1;
  if (has_lines || *options.bounds.solvable != (steps % 2 == 0))
    fail("the swaps of --pattern near --steps {} settle the answer; leave out --solvable", steps);
}

void refuse_wrong_distance(const GenerateOptions& options) {
  for (const Shape shape : options.sizes.extreme_shapes()) {
    if (shape.cells() > DistanceMaker::kMostCells)
      fail("--distance takes boards of up to {} cells, not {}", DistanceMaker::kMostCells, shape.text());
  }
}

void refuse_wrong_inversions(const GenerateOptions& options) {
  const Shape smallest = options.sizes.smallest_shapes().front();
  const std::uint64_t most = pairs(smallest.cells() - (options.format.is_sequence ? 0 : 1));
  if (options.inversions > most) {
    fail("a case of size {} has {} at most, which contradicts --inversions", options.format.size_text(smallest),
         plural(most, "inversion"));
  }
}

void refuse_contradictions(const GenerateOptions& options) {
  const Format& format = options.format;
  if (options.draw.steps) refuse_wrong_steps(options, *options.draw.steps);
  if (options.pattern == Pattern::kInversions) refuse_wrong_inversions(options);
  if (!format.is_sequence && is_only_for_sequences(options.pattern))
    fail("format {} holds boards, but --pattern {} makes sequences", format.name, name_of(options.pattern));
  if (options.pattern == Pattern::kTies && options.draw.is_distinct) fail("--pattern ties contradicts --distinct");
  if (format.is_one_case() && (options.cases > 1 || options.pattern == Pattern::kAll))
    fail("format {} holds only one case", format.name);
  const std::optional<Shape> only = options.sizes.only_shape();
  if (options.pattern == Pattern::kAll && (!only || only->cells() > kMostCellsForAll)) {
    fail("--pattern all needs one --size, of {} cells at most", kMostCellsForAll);
  }
  for (const Shape shape : options.sizes.smallest_shapes()) {
    if (options.bounds.solvable && options.pattern != Pattern::kInversions &&
        !can_answer(shape, options.pattern, *options.bounds.solvable)) {
      fail("no {} board of --pattern {} fits --solvable {}", shape.text(), name_of(options.pattern),
           *options.bounds.solvable ? "yes" : "no");
    }
  }
}

/// How many of the first `most` cases fit in the options' bytes.
std::uint64_t cases_that_fit(const GenerateOptions& options, const Plan& plan, std::uint64_t most) {
  const FileRoom empty(options.format, most, options.bounds.bytes);
  const Shape largest{options.sizes.rows.most, options.sizes.columns.most};
  const std::uint64_t surely = FileRoom(empty).add(options.bytes_of(largest), most);
  if (surely == most || options.sizes.only_shape()) return surely;
  FileRoom room = empty;
  while (room.add(options.bytes_of(plan.recipe(room.cases()).shape)) == 1) {
  }
  return room.cases();
}

void require_room(const GenerateOptions& options, const Plan& plan, std::uint64_t wanted) {
  const FileRoom empty(options.format, wanted, options.bounds.bytes);
  const Shape first = plan.recipe(0).shape;
  if (FileRoom(empty).add(options.bytes_of(first)) == 0)
    fail("the first case, of size {}, does not fit in --bytes", options.format.size_text(first));
  // Drawing the size of every case takes time. So first refuse a number of cases that would not fit at the smallest
  // size.
  const std::uint64_t most =
      FileRoom(empty).add(options.bytes_of({options.sizes.rows.least, options.sizes.columns.least}), wanted);
  if (most < wanted && !options.sizes.only_shape())
    fail("--bytes leaves room for {} at most, not for {}", plural(most, "case"), wanted);
  const std::uint64_t fitting = cases_that_fit(options, plan, wanted);
  if (fitting < wanted) fail("--bytes leaves room for {}, not for {}", plural(fitting, "case"), wanted);
}

}  // namespace

void refuse_impossible_bounds(const GenerateOptions& options) {
  refuse_blank_among_tiles(options.format, options.sizes.extreme_shapes().back().cells());
  if (options.bounds.distance) refuse_wrong_distance(options);
  const Shape smallest = options.sizes.smallest_shapes().front();
  if (options.bounds.solvable == false && !can_answer(smallest, Pattern::kRandom, false))
    fail("no {} board fits --solvable no", smallest.text());
  const std::optional<ValueRange>& values = options.draw.values;
  const bool must_differ = options.draw.is_distinct || needs_distinct_values(options.pattern);
  if (values && must_differ && values->span() < options.sizes.rows.most - 1)
    fail("--values {} has too few for a sequence of {} that all differ", values->text(), options.sizes.rows.most);
}

Plan plan_file(const GenerateOptions& options, Console& console) {
  refuse_contradictions(options);
  refuse_impossible_bounds(options);
  Plan plan{[&options, only = options.sizes.only_shape()](std::uint64_t index) {
    return Recipe{.shape = only ? *only : draw_shape(options.sizes, options.draw.seed, index),
                  .pattern = options.pattern,
                  .solvable = options.bounds.solvable,
                  .number = index,
                  .inversions = options.inversions};
  }};
  plan.cases = options.format.is_one_case() ? 1 : options.cases;
  if (options.pattern == Pattern::kAll) {
    plan.cases = arrangements(plan.recipe(0).shape, options.bounds.solvable);
    if (options.cases && options.cases != plan.cases)
      fail("--pattern all makes {} here, which contradicts --cases", plural(*plan.cases, "case"));
    if (plan.cases > options.bounds.cases.value_or(*plan.cases))
      fail("--pattern all makes {} here, more than the problem allows; give --cases", plural(*plan.cases, "case"));
  }
  if (!options.bytes) plan.cases = plan.cases.value_or(1);
  if (options.is_unique && options.pattern != Pattern::kAll) return without_repeats(options, plan, console);
  if (!options.bounds.bytes) return plan;

  require_room(options, plan, plan.cases.value_or(1));
  // Where sizes vary, counting the cases beforehand takes time, so it is done only if the file starts with their
  // number.
  if (!plan.cases && (options.sizes.only_shape() || options.format.starts_with_count))
    plan.cases = cases_that_fit(options, plan, options.bounds.cases.value_or(*options.bytes));
  return plan;
}

}  // namespace loyd
