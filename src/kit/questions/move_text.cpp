#include "questions/move_text.hpp"

#include <iterator>
#include <memory>

#include "pipeline/ordered_map.hpp"
#include "search/move_finder.hpp"

namespace loyd {
namespace {

class MoveWriter {
 public:
  MoveWriter(const BoardList& boards, const MoveStyle& style)
      : boards_(boards), style_(style), lines_(style, boards.file_name()), finder_(style.letters) {}

  bool write(std::string& piece) {
    while (next_ < boards_.size() && piece.size() + MoveFinder::kMostPieceBytes < Spool::kPieceBytes) {
      const BoardCase which = boards_[next_];
      if (!is_line_open_) open_line(which, piece);
      lines_.add(letters_, piece);
      is_line_open_ = has_more_letters_;
      if (is_line_open_) {
        find_letters();
      } else {
        lines_.close(which, piece);
        ++next_;
      }
    }
    return next_ < boards_.size();
  }

 private:
  void open_line(const BoardCase& which, std::string& piece) {
    start(which);
    std::uint64_t length = letters_.size();
    // The length comes before the letters, which are too many to keep. So a long solution is found twice.
    if (has_more_letters_ && (style_.is_length || style_.print != PrintStyle::kText)) {
      length += finder_.count_rest();
      has_more_letters_ = false;
      if (!style_.is_length || style_.cross_checks) start(which);
    }
    lines_.open(which, length, piece);
  }

  void start(const BoardCase& which) {
    letters_.clear();
    if (!which.solvable) return;
    finder_.start(which.shape, which.board, which.goal);
    find_letters();
  }

  void find_letters() {
    letters_.clear();
    has_more_letters_ = finder_.append_more(letters_);
  }

  const BoardList& boards_;
  const MoveStyle& style_;
  MoveLines lines_;
  MoveFinder finder_;
  std::size_t next_ = 0;
  std::string letters_;  ///< found, but not yet written
  bool has_more_letters_ = false;
  bool is_line_open_ = false;
};

/// Roughly, for random boards.
std::uint64_t letters_to_expect(const BoardList& boards) {
  std::uint64_t letters = 0;
  for (std::size_t index = 0; index < boards.size(); ++index) {
    const Shape shape = boards[index].shape;
    if (boards[index].solvable) letters += shape.cells() * (shape.is_line() ? 1 : shape.rows + shape.columns);
  }
  return letters;
}

}  // namespace

std::string MoveStyle::header() const {
  return Table(print, {"file", "case", "rows", "columns", "answer", "length", "moves"}).header();
}

MoveLines::MoveLines(const MoveStyle& style, std::string_view file_name) : style_(style), file_name_(file_name) {
  const auto as_field = style.print == PrintStyle::kJsonl ? json_string : escape;
  file_field_ = style.print == PrintStyle::kJsonl ? json_string(file_name) : tsv_file_name(file_name);
  answer_fields_ = {as_field(style.words[0]), as_field(style.words[1])};
  if (style.cross_checks) replay_.emplace(style.letters);
}

void MoveLines::append(const BoardCase& which, const Moves& moves, std::string& text) {
  letters_.clear();
  style_.letters.append(moves, letters_);
  open(which, moves.size(), text);
  add(letters_, text);
  close(which, text);
}

void MoveLines::open(const BoardCase& which, std::uint64_t length, std::string& text) {
  if (replay_) replay_->start(which.shape, which.board);
  if (style_.is_spaced && which.number > 1) text += '\n';
  const std::string& answer = answer_fields_[which.solvable ? 1 : 0];
  const std::string digits = which.solvable ? std::to_string(length) : "";
  const auto [rows, columns] = which.shape;
  if (style_.print == PrintStyle::kTsv) {
    fmt::format_to(std::back_inserter(text), "{}\t{}\t{}\t{}\t{}\t{}\t", file_field_, which.number, rows, columns,
                   answer, digits);
  } else if (style_.print == PrintStyle::kJsonl) {
    fmt::format_to(std::back_inserter(text),
                   R"({{"file":{},"case":{},"rows":{},"columns":{},"answer":{},"length":{},"moves":{})", file_field_,
                   which.number, rows, columns, answer, which.solvable ? digits : "null",
                   shows_letters(which) ? "\"" : "null");
  } else if (!shows_letters(which)) {
    text += which.solvable ? digits : style_.words[0];
  }
}

void MoveLines::add(std::string_view letters, std::string& text) {
  if (replay_) replay_->play(letters);
  if (!style_.is_length) text += letters;
}

void MoveLines::close(const BoardCase& which, std::string& text) {
  if (const auto wrong = replay_ && which.solvable ? replay_->fault(which.goal) : std::nullopt) {
    Fault fault{Severity::kFailure, Place(file_name_), "the moves that were found fail their replay: " + *wrong};
    fault.place.case_number = which.number;
    throw FaultError(fault);
  }
  if (style_.print == PrintStyle::kJsonl) text += shows_letters(which) ? "\"}" : "}";
  text += '\n';
}

Spool::Writer move_writer(const BoardList& boards, const MoveStyle& style) {
  if (boards.size() == 0) return nullptr;
  return [writer = std::make_shared<MoveWriter>(boards, style)](std::string& piece) { return writer->write(piece); };
}

bool is_worth_writing_ahead(const BoardList& boards, const MoveStyle& style) {
  return style.is_length || letters_to_expect(boards) < kBudgetBytesPerThread;
}

}  // namespace loyd
