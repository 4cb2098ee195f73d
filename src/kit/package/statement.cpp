#include "package/statement.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <span>

#include "base/text.hpp"

namespace loyd {
namespace {

/// Signs that LaTeX would take for commands, or would set as other signs.
constexpr auto kLatexSigns = std::to_array<std::pair<char, std::string_view>>({
    {'\\', "\\textbackslash{}"},
    {'{', "\\{"},
    {'}', "\\}"},
    {'$', "\\$"},
    {'&', "\\&"},
    {'#', "\\#"},
    {'%', "\\%"},
    {'_', "\\_"},
    {'~', "\\textasciitilde{}"},
    {'^', "\\textasciicircum{}"},
    {'<', "\\textless{}"},
    {'>', "\\textgreater{}"},
    {'|', "\\textbar{}"},
    {'"', "\\textquotedbl{}"},
    {'`', "{`}"},
    {'\'', "{'}"},
});

std::string latex(std::string_view text) {
  std::string result;
  const std::string printable = escape(text);
  for (std::size_t at = 0; at < printable.size(); ++at) {
    const char byte = printable[at];
    if (printable.compare(at, 2, "\\\\") == 0) ++at;  // `escape` has doubled it.
    const auto* sign = std::ranges::find(kLatexSigns, byte, &std::pair<char, std::string_view>::first);
    // Two hyphens would join to a dash, and two commas to a quote.
    if ((byte == '-' || byte == ',') && result.ends_with(byte)) result += "{}";
    result += sign != kLatexSigns.end() ? sign->second : std::string_view(&byte, 1);
  }
  return result;
}

std::string typed(std::string_view text) { return fmt::format("\\texttt{{{}}}", latex(text)); }

/// "$2 \le R \le 999$"
std::string bounded(std::string_view name, standalone::Range range) {
  if (range.least == range.most) return fmt::format("${} = {}$", name, range.least);
  return fmt::format("${} \\le {} \\le {}$", range.least, name, range.most);
}

class Statement {
 public:
  explicit Statement(const standalone::Problem& problem) : problem_(problem) {}

  std::string text(std::string_view title) {
    text_ = fmt::format("\\problemname{{{}}}\n\n", latex(title));
    if (!problem_.is_sequence) describe_boards();
    if (problem_.ask == Ask::kCount) describe_inversions();
    text_ += "\n\\section*{Input}\n\n";
    describe_file();
    text_ += '\n';
    describe_case();
    describe_promises();
    text_ += "\n\\section*{Output}\n\n";
    describe_answer();
    return text_;
  }

 private:
  using Ask = standalone::Ask;
  using Goal = standalone::Goal;
  using Header = standalone::Header;
  using Line = standalone::Line;

  template <class... Arguments>
  void say(fmt::format_string<Arguments...> sentence, Arguments&&... arguments) {
    text_ += fmt::format(sentence, std::forward<Arguments>(arguments)...) + '\n';
  }

  [[nodiscard]] bool has_one_case() const {
    return problem_.most_cases == 1 || (problem_.is_sequence && problem_.header == Header::kNone);
  }

  [[nodiscard]] std::string rows() const {
    if (problem_.header == Header::kNone) return std::to_string(problem_.rows.most);
    return problem_.header == Header::kSide ? "N" : "R";
  }

  [[nodiscard]] std::string columns() const {
    if (problem_.header == Header::kNone) return std::to_string(problem_.columns.most);
    return problem_.header == Header::kSide ? "N" : "C";
  }

  [[nodiscard]] std::string last_tile() const {
    if (problem_.header == Header::kNone) return std::to_string(problem_.rows.most * problem_.columns.most - 1);
    return fmt::format("{} \\cdot {} - 1", rows(), columns());
  }

  void describe_boards() {
    say("A board has ${} \\times {}$ cells, in rows and columns.", rows(), columns());
    say("One cell is empty and is called the \\emph{{blank}}; the others hold the tiles from $1$ to ${}$.",
        last_tile());
    say("A \\emph{{move}} swaps the blank with a tile that shares a side with it.");
    text_ += '\n';
    switch (problem_.goal) {
      case Goal::kLast:
        say("The \\emph{{goal}} has the tiles in rising order, row by row from the top left, and the blank last.");
        break;
      case Goal::kFirst:
        say("The \\emph{{goal}} has the blank at the top left, and after it the tiles in rising order, row by row.");
        break;
      case Goal::kSnail:
        say("The \\emph{{goal}} has the tiles in rising order along a spiral, and the blank at its end.");
        say("The spiral starts at the top left, and runs clockwise and inwards.");
        break;
      case Goal::kPaired:
        say("Each board comes with a \\emph{{goal}}, which is another board of the same size.");
        break;
      case Goal::kGiven:
        show_goal();
    }
    say("A board is \\emph{{solvable}} if some moves, or none, turn it into the goal.");
  }

  void show_goal() {
    const auto width = static_cast<std::size_t>(problem_.columns.most);
    const std::size_t digits = std::to_string(problem_.given_goal.size() - 1).size();
    say("The \\emph{{goal}} is this board, with $0$ for the blank:\n\\begin{{verbatim}}");
    for (std::span<const int> rest = problem_.given_goal; !rest.empty(); rest = rest.subspan(width))
      say("{:{}}", fmt::join(rest.first(width), " "), digits);
    say("\\end{{verbatim}}");
  }

  void describe_inversions() {
    if (problem_.is_sequence) {
      say("An \\emph{{inversion}} of a sequence $a_1, \\ldots, a_n$ is a pair of places $i < j$ with $a_i > a_j$.");
    } else {
      say("\nRead the tiles row by row, and leave out the blank.");
      say("An \\emph{{inversion}} is a pair of tiles of which the larger comes first.");
    }
    say("Count the inversions.");
  }

  void describe_file() {
    const bool is_bounded = problem_.most_cases != standalone::kUnbounded;
    if (problem_.starts_with_count) {
      say("The first line holds the number of cases{}.",
          is_bounded ? fmt::format(", at most ${}$", problem_.most_cases) : "");
    } else if (has_one_case()) {
      say("The input holds one case.");
    } else {
      say("The input holds {} cases.", is_bounded ? fmt::format("up to ${}$", problem_.most_cases) : "one or more");
    }
    const std::string marker = typed(problem_.header == Header::kRowsAndColumns ? "0 0" : "0");
    if (problem_.end_marker == standalone::EndMarker::kExpected) say("The line {} follows the last case.", marker);
    if (problem_.end_marker == standalone::EndMarker::kOptional) say("The line {} may follow the last case.", marker);
    if (problem_.empty_lines != standalone::EmptyLines::kNone) say("An empty line stands before each case.");
    if (problem_.empty_lines == standalone::EmptyLines::kAround) say("One more may follow the last case.");
    if (problem_.allows_extra_spaces) say("A line may have extra spaces.");
    if (problem_.most_bytes != standalone::kUnbounded) say("The input has at most ${}$ bytes.", problem_.most_bytes);
  }

  void describe_case() {
    const std::string_view start = "A case starts with a line that holds";
    if (problem_.header == Header::kLength) say("{} the length $n$ ({}).", start, bounded("n", problem_.rows));
    if (problem_.header == Header::kSide)
      say("{} the side $N$ ({}){}.", start, bounded("N", problem_.rows),
          problem_.needs_odd_side ? ", which is odd" : "");
    if (problem_.header == Header::kRowsAndColumns) {
      say("{} the numbers of rows and columns, $R$ and $C$ ({}, {}).", start, bounded("R", problem_.rows),
          bounded("C", problem_.columns));
      if (problem_.needs_odd_side) say("At least one of them is odd.");
    }
    if (problem_.is_sequence) {
      describe_values();
    } else {
      describe_tiles();
    }
  }

  void describe_values() {
    say("The integers $a_1, \\ldots, a_n$ ({}) stand {}.", bounded("a_i", problem_.values),
        problem_.line == Line::kCase ? "on one line" : "each on a line of its own");
    if (problem_.header == Header::kNone) say("Their number is not given ({}).", bounded("n", problem_.rows));
    if (problem_.has_distinct_values) say("No two of them are equal.");
  }

  void describe_tiles() {
    constexpr std::array<std::string_view, 3> kLines = {"each row on a line of its own", "all on one line",
                                                        "each cell on a line of its own"};
    say("The board is given row by row from the top left, {}.",
        problem_.is_one_word ? "as one word with a capital hexadecimal digit for each cell"
                             : kLines.at(static_cast<std::size_t>(problem_.line)));
    say("Each tile appears once, and the blank is written as {}.", typed(problem_.blank));
    if (problem_.goal == Goal::kPaired) say("Its goal follows in the same way.");
  }

  void describe_promises() {
    if (problem_.solvable == standalone::Solvable::kYes) say("The board is solvable.");
    if (problem_.solvable == standalone::Solvable::kNo) say("The board is not solvable.");
    const auto [least, most] = problem_.distance;
    if (most != standalone::kUnbounded)
      say("If it can be solved, the fewest moves $d$ that solve it satisfy {}.", bounded("d", {least, most}));
    if (problem_.most_moves < most) say("No solvable board needs more than ${}$ moves.", problem_.most_moves);
  }

  void describe_answer() {
    const std::string_view start = has_one_case() ? "Print a line with" : "For each case, print a line with";
    if (problem_.ask == Ask::kCount) return say("{} the number of inversions.", start);
    if (problem_.ask == Ask::kSolvable)
      return say("{} {} if the board is solvable, and {} if it is not.", start, typed(problem_.yes),
                 typed(problem_.no));
    if (problem_.ask == Ask::kDistance) {
      say("{} the least number of moves that turn the board into the goal.", start);
    } else {
      say("{} moves that turn the board into the goal.", start);
      describe_moves();
    }
    if (problem_.solvable != standalone::Solvable::kYes)
      say("If the board is not solvable, print {} instead.", typed(problem_.no));
    if (problem_.has_spaced_answers && !has_one_case()) say("Put an empty line between two answers.");
  }

  void describe_moves() {
    const auto letter = [&](std::size_t way) { return typed(problem_.letters.substr(way, 1)); };
    say("Write {}, {}, {} or {} for each move that takes the blank up, down, left or right.", letter(0), letter(1),
        letter(2), letter(3));
    say("A board that is the goal already may get an empty line.");
    if (problem_.ask == Ask::kShortest) {
      say("Use as few moves as possible. Any solution of that length is accepted.");
    } else if (problem_.most_moves != standalone::kUnbounded) {
      say("Any solution of at most ${}$ moves is accepted.", problem_.most_moves);
    } else {
      say("Any solution is accepted; it need not be the shortest.");
    }
  }

  const standalone::Problem& problem_;
  std::string text_;
};

}  // namespace

std::string statement_of(const standalone::Problem& problem, std::string_view title) {
  return Statement(problem).text(title);
}

}  // namespace loyd
