// The commands and their options, as data. The parser, the help, the man page and the completions all come from here.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "report/console.hpp"

namespace loyd {

/// A command line as it was typed, with the options that its problem adds.
struct Arguments {
  using Text = std::optional<std::string>;

  std::string command;
  std::vector<std::string> operands;
  Text output, threads, format, size, goal, goal_file, words, algorithm, print;
  Text cases, bytes, max_errors, shard, seed, solvable, pattern, answers, extension;
  Text ask, letters, unsolvable, max_moves, search_limit, steps, distance;
  Text problem, title, line, blank, empty_lines, end_marker, values, inversions, to;
  Text time, memory, stack, duration, judge_system, column, by, sizes, rounds, give_up, chart;
  std::vector<std::string> with;
  bool cross_check = false, no_mmap = false, stats = false, quiet = false, allow_even = false;
  bool lenient = false, duplicates = false, suite = false, force = false, verify = false;
  bool shortest = false, length = false, explain = false, unique = false;
  bool padded = false, spaced_answers = false, odd = false, distinct = false, header = false;
  bool as_is = false, skip_missing = false;

  /// The options that came from the problem, and where its file has them.
  std::map<std::string, Place, std::less<>> inherited;
  /// The options of the problem that --to names, unless that is a format.
  std::shared_ptr<const Arguments> to_problem;

  /// Whether an option that has this value was given on the command line itself.
  template <class Field>
  [[nodiscard]] bool was_typed(const Field& value, std::string_view option) const {
    return static_cast<bool>(value) && !inherited.contains(option);
  }
};

struct Option {
  std::string name;        ///< "output"
  char letter = '\0';      ///< 'o'
  std::string value_name;  ///< "FILE"; empty for a flag
  std::string help;
  Arguments::Text Arguments::*value = nullptr;
  bool Arguments::*flag = nullptr;
  std::vector<std::string> choices;
  std::vector<std::string> Arguments::*list = nullptr;  ///< for one that may be repeated
};

enum class Group : std::uint8_t { kAnswer, kPrepare, kMeasure };

struct Command {
  std::string name;
  std::string operands;  ///< "[FILE...]"
  std::size_t fewest_operands = 0;
  std::size_t most_operands = 0;
  std::string summary;
  std::string details;
  std::vector<Option> options;
  std::vector<std::string> examples;
  /// Throws the fault that stops the job, if one does.
  Status (*run)(const Arguments& arguments, Console& console) = nullptr;
  Group group = Group::kAnswer;  ///< set by the table of commands
};

// Each is defined in the file of its name.
Command solve_command();
Command moves_command();
Command count_command();
Command bench_command();
Command validate_command();
Command gen_command();
Command answers_command();
Command check_command();
Command split_command();
Command pick_command();
Command problems_command();
Command judge_command();
Command stress_command();
Command package_command();

/// Describes that command alone, so that a short run touches little of the program.
std::optional<Command> find_command(std::string_view name);
/// In the order of the help.
const std::vector<Command>& commands();

constexpr std::string_view kSummary = "counts inversions and decides sliding-tile puzzles, in bulk";

constexpr std::string_view kExitStatuses =
    "0  done, whether the answers are YES or NO\n"
    "1  the data is at fault: invalid input, a wrong answer, a stale answer file\n"
    "2  the job could not be done: usage, I/O, memory, algorithms that disagree\n";

constexpr std::string_view kEnvironment =
    "LOYD_SIMD  pins the vector level: avx512, avx2, neon or scalar\n"
    "NO_COLOR   turns off colour\n";

}  // namespace loyd
