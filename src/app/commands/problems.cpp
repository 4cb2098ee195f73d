#include "base/named_rows.hpp"
#include "commands/options.hpp"
#include "problem/known_problems.hpp"
#include "report/printer.hpp"

namespace loyd {
namespace {

Status run_problems(const Arguments& arguments, Console& console) {
  std::string text;
  if (arguments.operands.empty()) {
    for (const KnownProblem& problem : known_problems())
      text += fmt::format("{:<16}{}\n", problem.name, problem.summary);
  } else {
    const KnownProblem& problem = find_row(known_problems(), "problem", arguments.operands.front());
    text = fmt::format("# {}: {}\n{}", problem.name, problem.summary, problem.file);
  }
  Printer print(arguments.output.value_or(std::string(kStandardStream)), {}, console);
  print(text);
  print.commit();
  return Status::kOk;
}

}  // namespace

Command problems_command() {
  return {
      .name = "problems",
      .operands = "[NAME]",
      .most_operands = 1,
      .summary = "List the known judge problems, or print one as a file",
      .details =
          "Every other command takes --problem NAME or --problem FILE.toml. The keys of such a file are long options.",
      .options = {option::output("write to FILE, whole or not at all")},
      .examples = {"loyd problems", "loyd problems poj2893 -o mine.toml"},
      .run = run_problems};
}

}  // namespace loyd
