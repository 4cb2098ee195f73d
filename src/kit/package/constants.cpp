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

/// The enumerations of a layout have the same order on both sides.
void set_layout(const WrittenFormat& format, standalone::Problem& problem) {
  problem.is_sequence = format.is_sequence;
  problem.starts_with_count = format.starts_with_count;
  problem.is_one_word = format.is_one_word;
  problem.header = static_cast<standalone::Header>(format.header);
  problem.end_marker = static_cast<standalone::EndMarker>(format.end_marker);
  problem.line = static_cast<standalone::Line>(format.line);
  problem.empty_lines = static_cast<standalone::EmptyLines>(format.empty_lines);
  problem.allows_extra_spaces = format.allows_padding;
  if (!format.blank.empty()) problem.blank = format.blank;
}

void set_bounds(const Sizes& sizes, const Bounds& bounds, standalone::Problem& problem) {
  problem.rows = range_of(sizes.rows);
  problem.columns = range_of(sizes.columns);
  problem.needs_odd_side = sizes.needs_odd_side;
  problem.most_cases = bound_of(bounds.cases);
  problem.most_bytes = bound_of(bounds.bytes);
  if (bounds.values) problem.values = range_of(*bounds.values);
  problem.has_distinct_values = bounds.is_distinct;
  if (bounds.solvable) problem.solvable = *bounds.solvable ? standalone::Solvable::kYes : standalone::Solvable::kNo;
  if (bounds.distance) problem.distance = range_of(*bounds.distance);
}

void set_goal(const Target& target, standalone::Problem& problem) {
  if (const GivenBoard* board = given_board(target)) {
    problem.goal = standalone::Goal::kGiven;
    problem.given_goal.assign(board->tiles.begin(), board->tiles.end());
  } else {
    problem.goal =
        is_paired(target) ? standalone::Goal::kPaired : static_cast<standalone::Goal>(std::get<NamedGoal>(target));
  }
}

void set_question(const AnswerStyle& style, standalone::Problem& problem) {
  // The questions that the programs answer, in the order of standalone::Ask.
  constexpr std::array kAnswered = {&kAskSolvable, &kAskCount, &kAskMoves, &kAskShortest, &kAskDistance};
  const auto* question = std::ranges::find(kAnswered, style.question);
  if (question == kAnswered.end()) fail("a package's programs cannot answer --ask {}", style.question->name);
  problem.ask = static_cast<standalone::Ask>(question - kAnswered.begin());
  problem.no = style.words[0];
  problem.yes = style.words[1];
  problem.letters = style.letters.text();
  problem.most_moves = bound_of(style.most_moves);
  problem.has_spaced_answers = style.is_spaced;
}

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

std::string enumerator(std::string_view type, auto value, std::initializer_list<std::string_view> names) {
  return fmt::format("{}::k{}", type, std::data(names)[static_cast<std::size_t>(value)]);
}

/// A static array, as a list in braces would put a large goal on the stack.
std::string goal_statements(std::span<const int> tiles, std::size_t columns) {
  if (tiles.empty()) return "";
  std::string text = "  static const int goal[] = {\n";
  for (std::size_t cell = 0; cell < tiles.size(); cell += columns)
    text += fmt::format("      {},\n", fmt::join(tiles.subspan(cell, columns), ", "));
  return text + fmt::format("  }};\n  problem.given_goal.assign(goal, goal + {});\n", tiles.size());
}

}  // namespace

standalone::Problem constants_of(const GenerateOptions& options) {
  standalone::Problem problem;
  set_layout(options.format, problem);
  set_bounds(options.sizes, options.bounds, problem);
  set_goal(options.target, problem);
  set_question(options.answers, problem);
  return problem;
}

std::string constants_header(const standalone::Problem& problem) {
  std::string body;
  const auto set = [&](std::string_view field, const auto& value) {
    body += fmt::format("  problem.{} = {};\n", field, value);
  };
  set("is_sequence", problem.is_sequence);
  set("starts_with_count", problem.starts_with_count);
  set("is_one_word", problem.is_one_word);
  set("header", enumerator("Header", problem.header, {"None", "RowsAndColumns", "Side", "Length"}));
  set("end_marker", enumerator("EndMarker", problem.end_marker, {"None", "Optional", "Expected"}));
  set("line", enumerator("Line", problem.line, {"Row", "Case", "Value"}));
  set("empty_lines", enumerator("EmptyLines", problem.empty_lines, {"None", "Before", "Around"}));
  set("allows_extra_spaces", problem.allows_extra_spaces);
  set("blank", source_text(problem.blank));
  set("rows", source_text(problem.rows));
  set("columns", source_text(problem.columns));
  set("needs_odd_side", problem.needs_odd_side);
  set("most_cases", source_text(problem.most_cases));
  set("most_bytes", source_text(problem.most_bytes));
  set("values", source_text(problem.values));
  set("has_distinct_values", problem.has_distinct_values);
  set("solvable", enumerator("Solvable", problem.solvable, {"Mixed", "Yes", "No"}));
  set("distance", source_text(problem.distance));
  set("goal", enumerator("Goal", problem.goal, {"Last", "First", "Snail", "Paired", "Given"}));
  body += goal_statements(problem.given_goal, static_cast<std::size_t>(problem.columns.most));
  set("ask", enumerator("Ask", problem.ask, {"Solvable", "Count", "Moves", "Shortest", "Distance"}));
  set("yes", source_text(problem.yes));
  set("no", source_text(problem.no));
  set("letters", source_text(problem.letters));
  set("most_moves", source_text(problem.most_moves));
  set("has_spaced_answers", problem.has_spaced_answers);
  return fmt::format(R"(#include "problem.hpp"

namespace standalone {{

inline Problem this_problem() {{
  Problem problem;
{}  return problem;
}}

}}  // namespace standalone
)",
                     body);
}

}  // namespace loyd
