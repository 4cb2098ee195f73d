#include <algorithm>

#include "commands/options.hpp"
#include "commands/solve.hpp"
#include "pipeline/load_target.hpp"

namespace loyd {
namespace {

/// The goal of a list is no board, but another order of its values.
Settings settings_with_order(Arguments arguments, Console& console) {
  const std::string goal_file = *std::exchange(arguments.goal_file, std::nullopt);
  Settings settings = settings_for(arguments, Stance::kCounts, arguments.operands, console);
  Reading& reading = settings.reading;
  if (goal_file == kStandardStream && std::ranges::count(reading.inputs, kStandardStream, &InputPath::path) > 0)
    fail("standard input cannot hold both the goal and the cases");
  settings.protected_files.add(goal_file);
  reading.query.order = load_order(goal_file, reading.options, [&](const Fault& warning) { console.report(warning); });
  return settings;
}

Status run_count(const Arguments& arguments, Console& console) {
  if (arguments.goal_file && arguments.by) fail("--by and --goal-file contradict each other");
  if (arguments.goal_file && (arguments.format == "list" || arguments.format == "lines"))
    return print_answers(settings_with_order(arguments, console), console);
  return print_answers(settings_for(arguments, Stance::kCounts, arguments.operands, console), console);
}

}  // namespace

Command count_command() {
  return {.name = "count",
          .operands = "[FILE...]",
          .most_operands = option::kAnyNumber,
          .summary = "Print the exact inversion count of each case",
          .details = std::string(option::kInputsHelp),
          .options =
              option::join({option::solving(),
                            {option::value("by", '\0', "WHICH", &Arguments::by,
                                           "count the pairs of rows that --column and this column order oppositely")}}),
          .examples = {"loyd count --print tsv big.in", "echo 5 4 3 2 1 | loyd count --format list",
                       "loyd count --column x --by y table.csv"},
          .run = run_count};
}

}  // namespace loyd
