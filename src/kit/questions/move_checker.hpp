// Replays a file that has a line of moves for each board. Any right line passes, however long it is. Letter case and
// spaces do not count, nor do empty lines, unless one answers a board that is solved already.
#pragma once

#include "questions/answer_reader.hpp"
#include "questions/move_text.hpp"

namespace loyd {

/// A returned fault has its place in the file of moves, and ends the use of the checker. A fault of the reading is
/// thrown.
class MoveChecker {
 public:
  /// The reader and the style must outlive this.
  MoveChecker(AnswerReader& reader, const AnswerStyle& style) : style_(style), reader_(reader) {}

  /// Checks the next line, which may have no more moves than `fewest`.
  std::optional<Fault> check(const BoardCase& which, std::optional<std::uint64_t> fewest = {});
  /// Checks only the length of the last line, which was right.
  [[nodiscard]] std::optional<Fault> check_length(const BoardCase& which, std::uint64_t fewest) const;
  /// Checks what is left after the last case.
  std::optional<Fault> check_rest();

  /// The moves of the last line.
  [[nodiscard]] std::uint64_t moves() const { return replay_.moves(); }

 private:
  std::optional<Fault> check_moves(const BoardCase& which);
  bool play(std::string_view piece);
  std::string_view next_piece();
  bool says_unsolvable();
  [[nodiscard]] Fault fault_at(std::uint64_t column, const BoardCase& which, std::string message) const;

  const AnswerStyle& style_;
  AnswerReader& reader_;
  Replay replay_{style_.letters};
  std::size_t most_head_bytes_ = 2 * style_.words[0].size() + 64;

  // Of the current line.
  std::uint64_t line_ = 0;
  std::uint64_t column_ = 0;  ///< of the next byte to play
  std::string head_;          ///< its start, with single spaces
};

}  // namespace loyd
