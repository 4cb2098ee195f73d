// From options to the constant settings of a job. Each function throws FaultError for options that do not fit together.
#pragma once

#include "commands/reading.hpp"
#include "pipeline/pipeline.hpp"
#include "questions/move_text.hpp"
#include "report/printer.hpp"

namespace loyd {

struct Settings {
  Reading reading;
  AnswerStyle style;
  std::string output_path;
  ProtectedFiles protected_files;  ///< all that the command reads
  bool wants_stats = false;
  std::optional<MoveStyle> moves;  ///< if moves or their number are the answers
  bool explains = false;
};

/// The problem files, and the goal files that they or the command line name.
ProtectedFiles files_named_by(const Arguments& arguments);

/// Reads the goal file, and searches the folders among `paths`. No paths stand for standard input.
Settings settings_for(const Arguments& arguments, Stance stance, const std::vector<std::string>& paths,
                      Console& console);
/// The same for files that have been found already.
Settings settings_for_found(const Arguments& arguments, Stance stance, std::vector<InputPath> inputs, Console& console);
/// Adds a line about the files to the summary, if there are any. Of several shards, the first does.
void tell_of_passed_over(const std::vector<std::string>& files, const Arguments& arguments, Console& console);
/// The bounds that the options or the problem state. The sizes that `validate` assumes for a format are not among them.
Bounds bounds_stated_by(const Arguments& arguments, const Reading& reading);

/// For a command whose first operand is its one input.
Settings settings_for_one_input(const Arguments& arguments, Console& console, Stance stance = Stance::kVouches);

/// What `gen` writes and `validate` demands.
struct Problem {
  WrittenFormat format;
  Target target;
  Bounds bounds;
};

Problem bounded_problem(const Arguments& arguments, Console& console);

/// Throws if the algorithm cannot give what the style prints.
const Algorithm& algorithm_for(std::string_view name, const AnswerStyle& style);

/// The value of -o, which must be given.
const std::string& output_folder(const Arguments& arguments);

/// Opens the output, runs the job, and commits the output unless the job throws.
Status print_results(const Settings& settings, Console& console, const std::function<Status(Printer&, Monitor&)>& job);

}  // namespace loyd
