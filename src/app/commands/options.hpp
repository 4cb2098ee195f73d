// The options that several commands take, and the means to declare more.
#pragma once

#include <limits>

#include "commands/command.hpp"

namespace loyd::option {

using Options = std::vector<Option>;

constexpr std::size_t kAnyNumber = std::numeric_limits<std::size_t>::max();
constexpr std::string_view kInputsHelp =
    "No FILE, or -, is standard input. A folder stands for the *.in, *.in.gz and *.in.zst files under it.";

Option value(std::string name, char letter, std::string value_name, Arguments::Text Arguments::*field, std::string help,
             std::vector<std::string> choices = {});
Option flag(std::string name, bool Arguments::*field, std::string help, char letter = '\0');
/// One that may be given several times.
Option list(std::string name, std::string value_name, std::vector<std::string> Arguments::*field, std::string help);
Options join(std::initializer_list<Options> groups);

/// Every command but `problems` gets this one.
Option problem();
Option output(std::string help);
Option threads(const std::string& by_default = "the CPUs that this process may use");
Option guessed_format();
Option named_format();
Option exact_size();
Option algorithm(std::string value_name, std::string help);
Option words();
Option print();
Option shard();
Option quiet();
Option no_mmap();
Option blank();
Option seed();
Option search_limit();
Option extension();
Option title();

Options goals();
Options counting();
/// How moves are written and bounded.
Options moves();
/// --ask, and those of `moves`.
Options asking();
Options bounds(const std::string& cases_help);
/// All that reading needs of a problem's layout: --blank and --end-marker.
Options marks();
/// Those, and how the cases stand on lines.
Options layout();
/// Which cells of a CSV or TSV table hold the cases, and what becomes of doubtful ones.
Options tables();
/// What a solution may use.
Options limits();
/// All those of `solve`, `count` and `moves`.
Options solving();
/// The first of a command that prints a report.
Options report();
/// The last of `split` and `pick`.
Options cutting();

}  // namespace loyd::option
