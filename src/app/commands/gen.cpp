#include "commands/generating.hpp"
#include "commands/options.hpp"
#include "commands/settings.hpp"

namespace loyd {
namespace {

void refuse_in_suite(const Arguments& arguments) {
  if (arguments.pattern || arguments.answers) fail("--suite chooses its own --pattern and --answers");
  if (arguments.steps || arguments.inversions || arguments.unique)
    fail("--suite chooses its own cases, and takes no --steps, --inversions or --unique");
}

Status run_gen(const Arguments& arguments, Console& console) {
  const GenerateOptions options = generate_options(arguments, console);
  if (arguments.suite) {
    refuse_in_suite(arguments);
    generate_suite(options, output_folder(arguments), console);
    return Status::kOk;
  }
  if (!arguments.size && !arguments.goal_file && !options.format.only_shape) fail("gen needs --size");
  if (arguments.was_typed(arguments.ask, "ask") && !arguments.answers) fail("--ask needs --answers or --suite");
  if (arguments.was_typed(arguments.extension, "ext")) fail("--ext needs --suite");
  const Plan plan = plan_file(options, console);
  const std::string path = arguments.output.value_or(std::string(kStandardStream));
  const ProtectedFiles inputs = files_named_by(arguments);
  if (arguments.answers && is_same_output(*arguments.answers, path))
    fail("the cases and --answers would go to the same file");
  const auto answers = arguments.answers ? std::make_unique<OutputFile>(*arguments.answers, inputs) : nullptr;
  OutputFile cases(path, inputs);
  write_plan(options, plan, cases, {answers.get(), answers ? finder_for(options, console).get() : nullptr}, console);
  cases.commit(answers.get());
  return Status::kOk;
}

}  // namespace

Command gen_command() {
  using namespace option;
  const Options first = {output("write to FILE, compressed if it ends in .gz or .zst; a folder for --suite"), threads(),
                         named_format()};
  const Options own = {
      seed(),
      value("pattern", '\0', "NAME", &Arguments::pattern, "the kind of case (default: random)",
            {kPatternNames.begin(), kPatternNames.end()}),
      value("steps", '\0', "N", &Arguments::steps, "the moves of a walk, which then undoes none, or the swaps of near"),
      value("inversions", '\0', "K", &Arguments::inversions, "exactly K inversions"),
      flag("unique", &Arguments::unique, "no case twice"),
      value("answers", '\0', "FILE", &Arguments::answers, "write the answers to FILE"),
      words(),
      flag("suite", &Arguments::suite, "write files that reach every bound and catch every wrong solution"),
      extension(),
      quiet()};
  return {.name = "gen",
          .summary = "Write test data",
          .details = "The same options give the same text on every machine and in every release.",
          .options = join({first, layout(), bounds("how many cases (default: 1, or as many as --bytes allows)"),
                           goals(), own, asking()}),
          .examples = {"loyd gen --size 999x999 --bytes 100M -o big.in --answers big.ans",
                       "loyd gen --suite --problem poj2893 -o data"},
          .run = run_gen};
}

}  // namespace loyd
