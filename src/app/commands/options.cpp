#include "commands/options.hpp"

#include "commands/asking.hpp"
#include "count/algorithm.hpp"
#include "formats/format.hpp"
#include "formats/notation.hpp"
#include "pipeline/load_target.hpp"

namespace loyd::option {
namespace {

template <class Rows>
std::vector<std::string> names_in(const Rows& rows, std::vector<std::string> names = {}) {
  for (const auto& row : rows) names.emplace_back(row.name);
  return names;
}

}  // namespace

Option value(std::string name, char letter, std::string value_name, Arguments::Text Arguments::*field, std::string help,
             std::vector<std::string> choices) {
  return {std::move(name), letter, std::move(value_name), std::move(help), field, nullptr, std::move(choices)};
}

Option flag(std::string name, bool Arguments::*field, std::string help, char letter) {
  return {std::move(name), letter, "", std::move(help), nullptr, field, {}};
}

Option list(std::string name, std::string value_name, std::vector<std::string> Arguments::*field, std::string help) {
  return {.name = std::move(name), .value_name = std::move(value_name), .help = std::move(help), .list = field};
}

Options join(std::initializer_list<Options> groups) {
  Options all;
  for (const Options& group : groups) all.insert(all.end(), group.begin(), group.end());
  return all;
}

Option problem() {
  return value("problem", '\0', "PROBLEM", &Arguments::problem,
               "take the options of a known problem (see loyd problems), or of FILE.toml");
}
Option output(std::string help) { return value("output", 'o', "FILE", &Arguments::output, std::move(help)); }
Option threads(const std::string& by_default) {
  return value("threads", 'j', "N", &Arguments::threads, "threads to use (default: " + by_default + ")");
}
Option guessed_format() {
  return value("format", 'f', "NAME", &Arguments::format, "the layout (default: auto, from the first line)",
               names_in(formats(), {"auto"}));
}
Option named_format() {
  return value("format", 'f', "NAME", &Arguments::format, "the layout (default: poj2893)", names_in(formats()));
}
Option exact_size() {
  return value("size", '\0', "RxC", &Arguments::size, "the size of every board, or N for sequences");
}
Option algorithm(std::string value_name, std::string help) {
  return value("algorithm", 'a', std::move(value_name), &Arguments::algorithm, std::move(help), names_in(algorithms()));
}
Option words() { return value("words", '\0', "Y,N", &Arguments::words, "the two answers (default: YES,NO)"); }
Option print() {
  return value("print", '\0', "STYLE", &Arguments::print, "the style of the output (default: text)",
               {"text", "tsv", "jsonl"});
}
Option shard() {
  return value("shard", '\0', "K/N", &Arguments::shard, "take the K-th of N parts of the sorted files");
}
Option quiet() { return flag("quiet", &Arguments::quiet, "no warnings and no progress bar", 'q'); }
Option no_mmap() { return flag("no-mmap", &Arguments::no_mmap, "read files instead of mapping them"); }
Option blank() { return value("blank", '\0', "MARK", &Arguments::blank, "the word for the blank (default: 0)"); }
Option seed() { return value("seed", '\0', "S", &Arguments::seed, "the seed (default: 1)"); }
Option search_limit() {
  return value("search-limit", '\0', "N", &Arguments::search_limit, "give up on a board after searching N positions");
}
Option extension() {
  return value("ext", '\0', "EXT", &Arguments::extension, "the extension of answer files (default: ans)");
}
Option title() { return value("title", '\0', "TEXT", &Arguments::title, "the name of the problem, for its statement"); }

Options goals() {
  return {value("goal", '\0', "GOAL", &Arguments::goal, "the board to reach (default: last)",
                {kGoalNames.begin(), kGoalNames.end()}),
          value("goal-file", '\0', "FILE", &Arguments::goal_file, "the one board in FILE is the goal")};
}

Options counting() {
  return {algorithm("NAME", "how to count (default: auto, the fastest)"),
          flag("cross-check", &Arguments::cross_check, "count again by another algorithm, and stop if they differ"),
          no_mmap(), flag("stats", &Arguments::stats, "print cases, bytes and speed to standard error"), quiet()};
}

Options moves() {
  return {
      value("letters", '\0', "UDLR", &Arguments::letters, "the letters for the blank going up, down, left and right"),
      value("unsolvable", '\0', "TEXT", &Arguments::unsolvable,
            "the line for a board that no moves solve (default: NO)"),
      flag("spaced-answers", &Arguments::spaced_answers, "put an empty line between two answers"),
      value("max-moves", '\0', "N", &Arguments::max_moves, "allow no more than N moves, and write the shortest"),
      search_limit()};
}

Options asking() {
  return join(
      {{value("ask", '\0', "WHAT", &Arguments::ask, "what an answer is (default: solvable, or count for sequences)",
              {kAskNames.begin(), kAskNames.end()})},
       moves()});
}

Options bounds(const std::string& cases_help) {
  return {
      value("size", '\0', "RxC", &Arguments::size, "a size, or ranges such as 2..50x2..999; N or M..N for sequences"),
      value("cases", '\0', "N", &Arguments::cases, cases_help),
      value("bytes", '\0', "SIZE", &Arguments::bytes, "the most bytes in a file, such as 2G (powers of 1024)"),
      flag("allow-even", &Arguments::allow_even, "let both sides of a poj2893 board be even"),
      flag("odd", &Arguments::odd, "a board has at least one odd side, in any format"),
      value("solvable", '\0', "WHICH", &Arguments::solvable, "the answers of the boards (default: mixed)",
            {"yes", "no", "mixed"}),
      value("distance", '\0', "RANGE", &Arguments::distance,
            "boards of up to 16 cells whose shortest solution has N or LOW..HIGH moves; unsolvable ones too with "
            "--solvable mixed"),
      value("values", '\0', "RANGE", &Arguments::values, "the values of a sequence lie in LOW..HIGH"),
      flag("distinct", &Arguments::distinct, "no sequence has a value twice")};
}

Options marks() {
  return {blank(), value("end-marker", '\0', "Y/N", &Arguments::end_marker,
                         "whether a header of zeros ends the file (default: as the format has it)", {"yes", "no"})};
}

Options layout() {
  return join(
      {marks(),
       {value("line", '\0', "WHAT", &Arguments::line, "what one line holds (default: row, or value for sequences)",
              {kLineNames.begin(), kLineNames.end()}),
        value("empty-lines", '\0', "WHERE", &Arguments::empty_lines,
              "an empty line for each case (default: none; around has one at the end too)",
              {kEmptyLineNames.begin(), kEmptyLineNames.end()}),
        flag("padded", &Arguments::padded, "extra spaces on a line of numbers are valid")}});
}

Options tables() {
  return {value("column", '\0', "WHICH", &Arguments::column,
                "read a CSV or TSV table, and take this column: a name, a number, or a range such as 2-10"),
          flag("header", &Arguments::header, "the first row of a table is no data"),
          flag("as-is", &Arguments::as_is, "take the numbers as they come where they could mean two things"),
          flag("skip-missing", &Arguments::skip_missing, "leave out empty cells, NA, NaN and the like from a list")};
}

Options limits() {
  return {value("time", '\0', "TIME", &Arguments::time, "the CPU time that a solution may take (default: 1s)"),
          value("memory", '\0', "SIZE", &Arguments::memory, "the memory that it may take (default: 128M)"),
          value("stack", '\0', "SIZE", &Arguments::stack, "the size of its stack (default: the whole of --memory)")};
}

Options solving() {
  return join({{output("write to FILE, whole or not at all"), threads(), guessed_format(), exact_size()},
               marks(),
               tables(),
               goals(),
               {words(), print()},
               counting()});
}

Options report() { return {output("write the report to FILE"), threads(), named_format()}; }

Options cutting() { return join({{threads(), exact_size()}, layout(), goals(), {no_mmap(), quiet()}}); }

}  // namespace loyd::option
