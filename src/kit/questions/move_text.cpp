#include "questions/move_text.hpp"

#include <iterator>

namespace loyd {

std::vector<std::string> move_fields(const AnswerStyle& /*style*/) {
  return {"file", "case", "rows", "columns", "answer", "length", "moves"};
}

MoveLines::MoveLines(const AnswerStyle& style, std::string_view file_name) : style_(style), file_name_(file_name) {
  if (style.print != PrintStyle::kText) {
    const auto record = [&](std::string_view answer, const Cell& length, const Cell& moves) {
      const Cell gap = Cell::gap();
      return style.table().around({Cell::text(file_name), gap, gap, gap, Cell::word(answer), length, moves});
    };
    const Cell none = Cell::gap(Cell::Kind::kNothing);
    records_ = {record(style.words[0], none, none),
                record(style.words[1], Cell::gap(), style.shows_moves() ? Cell::gap(Cell::Kind::kWord) : none)};
  }
  if (style.cross_checks) replay_.emplace(style.shows_moves() ? style.notation : MoveNotation::kLetters, style.letters);
}

void MoveLines::append(const BoardCase& which, const Moves& moves, std::string& text) {
  letters_.clear();
  style_.letters.append(moves, letters_);
  open(which, moves.size(), text);
  add(letters_, text);
  close(which, text);
}

void MoveLines::open(const BoardCase& which, std::uint64_t length, std::string& text) {
  if (replay_) replay_->start(which);
  speller_.start(which);
  if (style_.is_spaced && which.number > 1) text += '\n';
  const std::string digits = which.solvable ? std::to_string(length) : "";
  if (const std::vector<std::string>& record = records_[which.solvable ? 1 : 0]; !record.empty()) {
    fmt::format_to(std::back_inserter(text), "{}{}{}{}{}{}{}{}{}", record[0], which.number, record[1], which.shape.rows,
                   record[2], which.shape.columns, record[3], digits, record[4]);
  } else {
    style_.format.append_before(which.number, text);
    if (!which.solvable || !style_.shows_moves()) text += which.solvable ? digits : style_.words[0];
  }
}

void MoveLines::add(std::string_view letters, std::string& text) {
  const std::size_t start = text.size();
  if (style_.shows_moves()) speller_.append(letters, text);
  if (replay_) replay_->read({style_.shows_moves() ? std::string_view(text).substr(start) : letters, false});
}

void MoveLines::close(const BoardCase& which, std::string& text) {
  const std::size_t start = text.size();
  speller_.finish(text);
  if (replay_ && which.solvable &&
      !(replay_->read({std::string_view(text).substr(start), true}) && replay_->is_solved())) {
    throw FaultError({Severity::kFailure, Place(file_name_).in_case(which.number),
                      "the moves that were found fail their replay: " + replay_->fault()});
  }
  if (style_.print == PrintStyle::kText) style_.format.append_after(which.number, text);
  text += style_.print == PrintStyle::kText ? std::string_view("\n") : records_[which.solvable ? 1 : 0].back();
}

}  // namespace loyd
