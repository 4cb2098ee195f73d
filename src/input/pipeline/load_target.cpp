#include "pipeline/load_target.hpp"

#include <algorithm>

#include "pipeline/pipeline.hpp"

namespace loyd {
namespace {

/// Calls `visit(cases, case)` for each case of a goal file, and gathers its warnings.
template <class Visit>
void read_cases(const std::string& path, ReadOptions options, std::vector<Fault>& warnings, Visit visit) {
  options.map_from_bytes.reset();
  for_each_batch({{{path}}, options, {.needs_values = true}}, [&](Cases& cases) {
    cases.throw_first_error([&](const Fault& warning) { warnings.push_back(warning); });
    cases.for_each([&](const Case& each) { visit(cases, each); });
    return Flow::kGoOn;
  });
}

GivenBoard read_board(const std::string& path, const ReadOptions& options, std::vector<Fault>& warnings) {
  std::optional<GivenBoard> board;
  read_cases(path, options, warnings, [&](Cases& cases, const Case& each) {
    if (board)
      throw FaultError({Severity::kFatal, cases.place_of(each), "a goal file holds one board, but here is a second"});
    board = {each.shape, {}, {cases.verdict(0).inversions, cases.verdict(0).blank, true}};
    board->tiles.reserve(each.shape.cells());
    for_each_number(cases.numbers_of(each), [&](auto tile) { board->tiles.push_back(static_cast<Tile>(tile)); });
  });
  if (!board) fail_with(Status::kBadData, path, "a goal file holds one board, but this has none");
  return std::move(*board);
}

GivenOrder read_order(const std::string& path, const ReadOptions& options, std::vector<Fault>& warnings) {
  GivenOrder order{path};
  read_cases(path, options, warnings, [&](Cases& cases, const Case& each) {
    for_each_number(cases.numbers_of(each), [&](Value value) { order.values.push_back(value); });
    order.are_keys = cases.has_decimals();
  });
  return order;
}

/// The result of the first of `readings` that the file fits, or else the first error.
template <class Read>
auto read_in_some_way(const std::string& path, const std::vector<ReadOptions>& readings, const WarningSink& warn,
                      Read read) {
  std::optional<Fault> first_error;
  for (const ReadOptions& reading : readings) {
    try {
      std::vector<Fault> warnings;
      auto goal = read(path, reading, warnings);
      std::ranges::for_each(warnings, warn);  // Only those of the reading that counts.
      return goal;
    } catch (const FaultError& error) {
      if (!first_error) first_error = error.fault();
      // A pipe cannot be read again.
      if (error.fault().status() != Status::kBadData || !regular_file_size(path)) break;
    }
  }
  throw FaultError(*first_error);
}

/// The options under which a goal file is read as the cases are, though as one case and with warnings for errors.
ReadOptions like_the_cases(const ReadOptions& options) {
  ReadOptions reading = options;
  reading.orders_per_case = 1;
  reading.strictness = Strictness::kForgiving;
  reading.could_be_list = reading.read_past_bad_words = false;
  reading.watched_byte.reset();
  return reading;
}

GivenBoard read_goal_file(const std::string& path, const ReadOptions& options, const WarningSink& warn) {
  ReadOptions guessing;
  guessing.as_is = options.as_is;
  guessing.layout.blank = options.layout.blank;
  std::vector<ReadOptions> readings(1, guessing);
  readings.front().bare_shape = options.shape;
  if (options.format != nullptr || options.shape || options.columns || options.has_header)
    readings.push_back(like_the_cases(options));
  if (options.shape) readings.push_back(guessing);  // To say which size the goal has instead.
  return read_in_some_way(path, readings, warn, read_board);
}

}  // namespace

std::size_t index_of_goal(std::string_view goal) {
  const auto* name = std::ranges::find(kGoalNames, goal);
  if (name == kGoalNames.end())
    fail("unknown goal {}; choose {}", quote(goal), one_of({kGoalNames.begin(), kGoalNames.end()}));
  return static_cast<std::size_t>(name - kGoalNames.begin());
}

Target load_target(std::string_view goal, const std::string& goal_file, const ReadOptions& options,
                   const WarningSink& warn) {
  const std::size_t index = index_of_goal(goal);
  if (goal == kGoalNames.back() && goal_file.empty()) {
    if (options.reads_sequences() && options.format->is_one_case())
      fail("format {} holds one sequence, and no pair; with --format lines each order has a line",
           options.format->name);
    return SecondBoard{};
  }
  if ((goal != kGoalNames.front() || !goal_file.empty()) && options.reads_sequences())
    fail("format {} holds sequences, which have no goal but --goal paired", options.format->name);
  if (goal_file.empty()) return static_cast<NamedGoal>(index);
  if (goal != kGoalNames.front()) fail("--goal and --goal-file contradict each other");

  GivenBoard board = read_goal_file(goal_file, options, warn);
  if (options.shape && options.shape != board.shape)
    fail("the goal is {}, which contradicts --size {}", board.shape.text(), options.shape->text());
  return board;
}

std::shared_ptr<const GivenOrder> load_order(const std::string& goal_file, const ReadOptions& options,
                                             const WarningSink& warn) {
  // Taken as they come, the numbers of all columns would pass for a list.
  std::vector<ReadOptions> readings(1);
  readings.front().as_is = options.as_is && !options.columns;
  readings.front().skips_missing = options.skips_missing;
  if (options.columns) readings.push_back(like_the_cases(options));
  for (ReadOptions& reading : readings) reading.format = &find_format("list");
  return std::make_shared<GivenOrder>(read_in_some_way(goal_file, readings, warn, read_order));
}

}  // namespace loyd
