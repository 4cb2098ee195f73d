#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

namespace standalone {

constexpr std::int64_t kUnbounded = std::numeric_limits<std::int64_t>::max();

/// The largest board, other than a single row or column, for which the fewest moves can be found.
constexpr std::size_t kMostCellsToSearch = 64;

/// Both ends are included.
struct Range {
  std::int64_t least;
  std::int64_t most;
};

constexpr Range kAnyValue = {-kUnbounded - 1, kUnbounded};

/// What stands before each case.
enum class Header { kNone, kRowsAndColumns, kSide, kLength };
/// Whether a header of zeros ends the file.
enum class EndMarker { kNone, kOptional, kExpected };
/// What one line holds: a row, a whole board or sequence, or one number.
enum class Line { kRow, kCase, kValue };
/// An empty line may stand before each case; kAround also allows one after the last case.
enum class EmptyLines { kNone, kBefore, kAround };
/// The blank last, the blank first, a spiral, a second board in each case, or `Problem::given_goal`.
enum class Goal { kLast, kFirst, kSnail, kPaired, kGiven };
enum class Solvable { kMixed, kYes, kNo };
enum class Ask { kSolvable, kCount, kMoves, kShortest, kDistance };

/// All that the programs know of a problem. A sequence of n values has n rows and one column.
struct Problem {
  // The layout.
  bool is_sequence = false;
  bool starts_with_count = false;
  bool is_one_word = false;  ///< a board is one word, with a capital hexadecimal digit for each tile
  Header header = Header::kNone;
  EndMarker end_marker = EndMarker::kNone;
  Line line = Line::kRow;
  EmptyLines empty_lines = EmptyLines::kNone;
  bool allows_extra_spaces = false;
  std::string blank = "0";

  // The bounds.
  Range rows = {3, 3};
  Range columns = {3, 3};
  bool needs_odd_side = false;
  std::int64_t most_cases = kUnbounded;
  std::int64_t most_bytes = kUnbounded;
  Range values = kAnyValue;
  bool has_distinct_values = false;
  Solvable solvable = Solvable::kMixed;
  Range distance = {0, kUnbounded};  ///< of a solvable board from its goal

  // The question.
  Goal goal = Goal::kLast;
  std::vector<int> given_goal;
  Ask ask = Ask::kSolvable;
  std::string yes = "YES";
  std::string no = "NO";
  std::string letters = "UDLR";  ///< for the blank going up, down, left and right
  std::int64_t most_moves = kUnbounded;
  bool has_spaced_answers = false;  ///< an empty line stands between two answers
};

}  // namespace standalone
