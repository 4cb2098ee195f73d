// Moves as text: a line or a record for each board, which may be gigabytes long.
#pragma once

#include <optional>

#include "puzzle/move.hpp"
#include "questions/answer_text.hpp"
#include "questions/board_list.hpp"
#include "search/replay.hpp"

namespace loyd {

/// Which moves answer a board, and how they are written.
struct MoveStyle {
  PrintStyle print = PrintStyle::kText;
  AnswerWords words = {"NO", "YES"};
  Letters letters;
  bool must_be_shortest = false;
  bool is_length = false;  ///< the number of moves stands for the letters
  bool cross_checks = false;
  bool is_spaced = false;  ///< an empty line parts two answers of a file
  std::optional<std::uint64_t> most_moves;
  std::optional<std::uint64_t> search_limit;

  /// Only the shortest solution is sure to stay within a bound.
  [[nodiscard]] bool writes_shortest() const { return must_be_shortest || most_moves; }
  /// The header row of tsv, else nothing.
  [[nodiscard]] std::string header() const;
};

/// Writes the lines of one file. With a cross-check it replays each, and throws before it ends a wrong one.
class MoveLines {
 public:
  /// The style must outlive this.
  MoveLines(const MoveStyle& style, std::string_view file_name);

  /// Appends a whole line. An unsolvable board has no moves.
  void append(const BoardCase& which, const Moves& moves, std::string& text);

  // The same in steps. Only a record or a length needs the `length` in advance.
  void open(const BoardCase& which, std::uint64_t length, std::string& text);
  void add(std::string_view letters, std::string& text);
  void close(const BoardCase& which, std::string& text);

 private:
  [[nodiscard]] bool shows_letters(const BoardCase& which) const { return which.solvable && !style_.is_length; }

  const MoveStyle& style_;
  std::string file_name_;
  // As a record spells them.
  std::string file_field_;
  AnswerWords answer_fields_;
  std::optional<Replay> replay_;
  std::string letters_;
};

/// Writes a line for each board, with some solution that need not be the shortest. Both arguments must outlive it.
Spool::Writer move_writer(const BoardList& boards, const MoveStyle& style);

/// False if that writer's text would fill the whole budget, and still be far from its end.
bool is_worth_writing_ahead(const BoardList& boards, const MoveStyle& style);

}  // namespace loyd
