#include <algorithm>

#include "commands/checker.hpp"
#include "commands/options.hpp"

namespace loyd {
namespace {

Status run_check(const Arguments& arguments, Console& console) {
  const std::vector<std::string>& paths = arguments.operands;
  if (std::ranges::count(paths, kStandardStream) > 1) fail("only one of the files can be standard input");
  Settings settings =
      settings_for_one_input(arguments, console, arguments.ask == "count" ? Stance::kCounts : Stance::kAnswers);
  for (const std::string& path : paths) settings.protected_files.add(path);
  const InputPath& input = settings.reading.inputs.front();
  const CheckedFiles files{input, input_name(input.path), paths[1],
                           paths.size() > 2 ? std::optional(paths[2]) : std::nullopt};
  return print_results(settings, console, [&](Printer& print, Monitor& monitor) {
    Checker(settings, console).check(files, monitor);
    print(fmt::format("ok: {}\n", plural(monitor.totals().cases, "answer")));
    return Status::kOk;
  });
}

}  // namespace

Command check_command() {
  using namespace option;
  return {
      .name = "check",
      .operands = "INPUT OUTPUT [ANSWER]",
      .fewest_operands = 2,
      .most_operands = 3,
      .summary = "Judge a solution's output",
      .details =
          "Compares word by word with ANSWER, or else with loyd's own answers; letter case and spacing do not count. "
          "With --ask moves or shortest it replays each line, and accepts any that is right.",
      .options = join({{output("write the report to FILE"), threads(), guessed_format(), exact_size()},
                       marks(),
                       tables(),
                       goals(),
                       {words()},
                       asking(),
                       counting()}),
      .examples = {"loyd check big.in big.ans", "loyd solve big.in | loyd check big.in - big.ans"},
      .run = run_check};
}

}  // namespace loyd
