#include "package/constants.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "base/fault.hpp"

namespace loyd {
namespace {

using standalone::kUnbounded;

standalone::Range range_of(auto range) { return {range.least, range.most}; }

std::int64_t bound_of(std::optional<std::uint64_t> most) {
  return most ? static_cast<std::int64_t>(*most) : kUnbounded;
}

/// A problem that leaves the size open gets the sizes that its subtasks have between them.
Sizes sizes_to_validate(const GenerateOptions& options) {
  Sizes all = options.bounds.sizes.value_or(options.sizes);
  if (options.bounds.sizes || options.subtask_options.empty()) return all;
  all.rows = all.columns = kNoRange;
  for (const GenerateOptions& subtask : options.subtask_options) {
    const Sizes part = sizes_to_validate(subtask);
    all.rows.widen(part.rows);
    all.columns.widen(part.columns);
  }
  return all;
}

std::string source_text(bool flag) { return flag ? "true" : "false"; }

/// Plain ASCII, whatever the text holds. Two question marks could start a trigraph in C++14.
std::string source_text(const std::string& text) {
  std::string literal = "\"";
  for (const char byte : text) {
    if (byte == '"' || byte == '\\' || byte == '?') literal += '\\';
    literal +=
        byte >= ' ' && byte <= '~' ? std::string(1, byte) : fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
  }
  return literal + '"';
}

std::string source_text(std::int64_t number) {
  if (number == standalone::kAnyValue.least) return "-kUnbounded - 1";
  return number == kUnbounded ? "kUnbounded" : std::to_string(number);
}

std::string source_text(standalone::Range range) {
  return fmt::format("{{{}, {}}}", source_text(range.least), source_text(range.most));
}

std::string source_text(const std::vector<std::string>& texts) {
  // Two bare literals in braces could be taken for the two ends of one string.
  std::vector<std::string> strings;
  strings.reserve(texts.size());
  for (const std::string& text : texts) strings.push_back(fmt::format("std::string({})", source_text(text)));
  return fmt::format("{{{}}}", fmt::join(strings, ", "));
}

/// Sets each field of a problem, and writes the C++ statement that does the same.
struct ConstantsWriter {
  template <class Field>
  void set(std::string_view name, Field& field, const std::type_identity_t<Field>& value) {
    field = value;
    statements += fmt::format("  problem.{}{} = {};\n", owner, name, source_text(field));
  }

  /// `names` has the type and then its enumerators. Those of loyd have the same order.
  template <class Enum>
  void choose(std::string_view name, Enum& field, auto value, const std::vector<std::string_view>& names) {
    field = static_cast<Enum>(value);
    statements +=
        fmt::format("  problem.{}{} = {}::k{};\n", owner, name, names[0], names[static_cast<std::size_t>(value) + 1]);
  }

  void set_layout(const WrittenFormat& format) {
    set("is_sequence", problem.is_sequence, format.is_sequence);
    set("starts_with_count", problem.starts_with_count, format.starts_with_count);
    set("is_one_word", problem.is_one_word, format.is_one_word);
    set("has_case_on_each_line", problem.has_case_on_each_line, format.has_case_on_each_line);
    choose("header", problem.header, format.header, {"Header", "None", "RowsAndColumns", "Side", "Length"});
    choose("end_marker", problem.end_marker, format.end_marker, {"EndMarker", "None", "Optional", "Expected"});
    choose("line", problem.line, format.line, {"Line", "Row", "Case", "Value"});
    choose("empty_lines", problem.empty_lines, format.empty_lines, {"EmptyLines", "None", "Before", "Around"});
    set("allows_extra_spaces", problem.allows_extra_spaces, format.allows_padding);
    set("blank", problem.blank, format.blank.empty() ? "0" : std::string(format.blank));
  }

  void set_bounds(std::string_view name, standalone::Bounds& bounds, const GenerateOptions& options) {
    const Bounds& given = options.bounds;
    const Sizes sizes = sizes_to_validate(options);
    owner = name;
    set("rows", bounds.rows, range_of(sizes.rows));
    set("columns", bounds.columns, range_of(sizes.columns));
    set("needs_odd_side", bounds.needs_odd_side, sizes.needs_odd_side);
    set("most_cases", bounds.most_cases, bound_of(given.cases));
    set("most_bytes", bounds.most_bytes, bound_of(given.bytes));
    set("most_total", bounds.most_total, bound_of(given.total));
    if (given.values) set("values", bounds.values, range_of(*given.values));
    set("has_distinct_values", bounds.has_distinct_values, given.is_distinct);
    set("is_permutation", bounds.is_permutation, given.is_permutation);
    if (given.solvable) choose("solvable", bounds.solvable, *given.solvable, {"Solvable", "No", "Yes"});
    if (given.distance) set("distance", bounds.distance, range_of(*given.distance));
    owner = "";
  }

  void set_goal(const Target& target) {
    using standalone::Goal;
    const GivenBoard* board = given_board(target);
    Goal goal = board != nullptr ? Goal::kGiven : Goal::kPaired;
    if (const NamedGoal* named = std::get_if<NamedGoal>(&target)) goal = static_cast<Goal>(*named);
    choose("goal", problem.goal, goal, {"Goal", "Last", "First", "Snail", "Paired", "Given"});
    if (board == nullptr) return;
    problem.given_goal.assign(board->tiles.begin(), board->tiles.end());
    // The goal is a static array, as a list in braces would put a large one on the stack.
    statements += "  static const int goal[] = {\n";
    for (std::span<const Tile> rest = board->tiles; !rest.empty(); rest = rest.subspan(board->shape.columns))
      statements += fmt::format("      {},\n", fmt::join(rest.first(board->shape.columns), ", "));
    statements += fmt::format("  }};\n  problem.given_goal.assign(goal, goal + {});\n", board->tiles.size());
  }

  void set_question(const AnswerStyle& style) {
    constexpr std::array kAnswered = {&kAskSolvable, &kAskCount, &kAskMoves, &kAskShortest, &kAskDistance};
    const auto* question = std::ranges::find(kAnswered, style.question);
    if (question == kAnswered.end()) fail("a package's programs cannot answer --ask {}", style.question->name);
    if (style.shows_moves() && style.notation != MoveNotation::kLetters)
      fail("a package's programs read and write moves only as letters; give --notation letters");
    choose("ask", problem.ask, question - kAnswered.begin(),
           {"Ask", "Solvable", "Count", "Moves", "Shortest", "Distance"});
    set("yes", problem.yes, style.words[1]);
    set("no", problem.no, style.words[0]);
    set("letters", problem.letters, std::string(style.letters.text()));
    set("most_moves", problem.most_moves, bound_of(style.most_moves));
    set("has_spaced_answers", problem.has_spaced_answers, style.is_spaced);
    set("before_answer", problem.before_answer, style.format.before);
    set("after_answer", problem.after_answer, style.format.after);
  }

  standalone::Problem problem;
  std::string statements;
  std::string_view owner;  ///< what stands between "problem." and the name of a field
};

constexpr std::string_view kConstantsHeader = R"(#include "problem.hpp"

namespace standalone {{

inline Problem this_problem() {{
  Problem problem;
{}  return problem;
}}

}}  // namespace standalone
)";

}  // namespace

Constants constants_of(const GenerateOptions& options) {
  ConstantsWriter writer;
  writer.set_layout(options.format);
  writer.set_bounds("bounds.", writer.problem.bounds, options);
  const standalone::Bounds& all = writer.problem.bounds;
  if (options.format.has_bare_boards() && (all.rows.least != all.rows.most || all.columns.least != all.columns.most))
    fail("format {} has no header, so all subtasks of a package need the same size", options.format.name);
  for (std::size_t index = 0; index < options.subtasks.size(); ++index) {
    standalone::Subtask& subtask = writer.problem.subtasks.emplace_back();
    writer.statements += "  problem.subtasks.emplace_back();\n";
    writer.set("subtasks.back().points", subtask.points, options.subtasks[index].points);
    writer.set_bounds("subtasks.back().bounds.", subtask.bounds, options.subtask_options[index]);
  }
  writer.set_goal(options.target);
  writer.set_question(options.answers);
  return {writer.problem, fmt::format(kConstantsHeader, writer.statements)};
}

}  // namespace loyd
