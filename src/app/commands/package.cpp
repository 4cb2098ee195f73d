#include "package/package.hpp"

#include <algorithm>

#include "commands/generating.hpp"
#include "commands/options.hpp"
#include "commands/settings.hpp"
#include "commands/values.hpp"
#include "questions/answer_reader.hpp"

namespace loyd {
namespace {

JudgeSystem judge_system_for(const Arguments& arguments) {
  if (!arguments.judge_system) fail("name the judge system with --for kattis or --for testlib");
  return static_cast<JudgeSystem>(parse_choice(arguments.judge_system, "--for", kJudgeSystemNames));
}

std::string title_for(const Arguments& arguments, const GenerateOptions& data) {
  if (!arguments.title) return data.answer_is_count ? "Counting Inversions" : "Sliding Tiles";
  const std::string& title = *arguments.title;
  if (folded(title).empty() || std::ranges::any_of(title, [](unsigned char byte) { return byte < ' '; }))
    fail("--title must be one line of text, not {}", quote(title));
  return title;
}

Status run_package(const Arguments& arguments, Console& console) {
  const JudgeSystem system = judge_system_for(arguments);
  const GenerateOptions data = generate_options(arguments, console);
  write_package({system, title_for(arguments, data), limits_for(arguments), data}, output_folder(arguments), console);
  return Status::kOk;
}

}  // namespace

Command package_command() {
  using namespace option;
  const Options first = {value("for", '\0', "SYSTEM", &Arguments::judge_system, "the judge system",
                               {kJudgeSystemNames.begin(), kJudgeSystemNames.end()}),
                         value("output", 'o', "DIR", &Arguments::output, "the folder, which must be new or empty"),
                         title(), threads(), named_format()};
  return {.name = "package",
          .summary = "Write a problem that a judge system can run without loyd",
          .details =
              "Writes the suite, its answers, a validator, a checker and an accepted solution. The programs are C++14 "
              "files that need no library. kattis is the legacy problem package format; testlib is for Polygon, Hydro "
              "and DMOJ.",
          .options = join({first,
                           bounds("the most cases in a file"),
                           layout(),
                           goals(),
                           {words()},
                           asking(),
                           limits(),
                           {seed(), quiet()}}),
          .examples = {"loyd package --problem sgu139 --for kattis -o helpneeded",
                       "loyd package --problem poj1077 --for testlib -o eight"},
          .run = run_package};
}

}  // namespace loyd
