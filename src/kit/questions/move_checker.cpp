#include "questions/move_checker.hpp"

#include <algorithm>
#include <limits>

namespace loyd {
namespace {

/// How many bytes come before the first white space.
std::size_t word_size(std::string_view text) {
  // Blocks that hold no byte as low as a space are passed with vectors.
  constexpr std::size_t kBlock = 64;
  std::size_t size = 0;
  for (; size + kBlock <= text.size(); size += kBlock) {
    unsigned char least = std::numeric_limits<unsigned char>::max();
    for (std::size_t at = 0; at < kBlock; ++at) least = std::min(least, static_cast<unsigned char>(text[size + at]));
    if (least <= ' ') break;
  }
  while (size < text.size() && !is_space(text[size])) ++size;
  return size;
}

}  // namespace

std::optional<Fault> MoveChecker::check(const BoardCase& which, std::optional<std::uint64_t> fewest) {
  const bool may_be_empty = std::ranges::equal(which.board, which.goal);
  if (may_be_empty && style_.is_spaced && which.number > 1) reader_.skip_empty_line();
  const bool has_answer = may_be_empty || reader_.skip_space();
  line_ = reader_.line();
  column_ = reader_.column();
  head_.clear();
  if (has_answer && which.solvable) {
    const std::optional<Fault> fault = check_moves(which);
    return fault || !fewest ? fault : check_length(which, *fewest);
  }
  if (has_answer && says_unsolvable()) {
    reader_.end_line();
    return std::nullopt;
  }
  const std::string expected = which.solvable ? "moves" : quote(style_.words[0]);
  return fault_at(column_, which,
                  has_answer ? fmt::format("wrong answer: expected {}, found {}", expected, quote(head_))
                             : fmt::format("missing answer: expected {}, found the end of the file", expected));
}

std::optional<Fault> MoveChecker::check_moves(const BoardCase& which) {
  const std::uint64_t first_column = column_;
  replay_.start(which.shape, which.board);
  std::string_view piece = next_piece();
  while (!piece.empty() && play(piece)) piece = next_piece();

  std::optional<std::string> wrong = replay_.fault(which.goal);
  if (style_.most_moves && moves() > *style_.most_moves) {
    --column_;
    wrong = fmt::format("move {} is one more than --max-moves allows", moves());
  }
  if (!wrong) {
    reader_.end_line();
    return std::nullopt;
  }
  if (says_unsolvable()) return fault_at(first_column, which, "wrong answer: expected moves, found " + quote(head_));
  return fault_at(column_, which, "wrong answer: " + *wrong);
}

/// False after a wrong move, or after the first that is too many.
bool MoveChecker::play(std::string_view piece) {
  while (!piece.empty()) {
    std::size_t size = word_size(piece);
    if (size == 0) {
      ++column_;
      piece.remove_prefix(1);
      continue;
    }
    const std::uint64_t before = moves();
    if (style_.most_moves) size = std::min<std::uint64_t>(size, *style_.most_moves + 1 - before);
    const bool is_legal = replay_.play(piece.substr(0, size));
    column_ += moves() - before;
    if (!is_legal || (style_.most_moves && moves() > *style_.most_moves)) return false;
    piece.remove_prefix(size);
  }
  return true;
}

std::string_view MoveChecker::next_piece() {
  const std::string_view piece = reader_.next_in_line();
  for (std::size_t at = 0; at < piece.size() && head_.size() < most_head_bytes_; ++at) {
    if (!is_space(piece[at])) {
      head_ += piece[at];
    } else if (!head_.empty() && head_.back() != ' ') {
      head_ += ' ';
    }
  }
  return piece;
}

/// Reads as much more of the line as it takes to tell.
bool MoveChecker::says_unsolvable() {
  while (head_.size() < most_head_bytes_ && !next_piece().empty()) {
  }
  return folded(head_) == folded(style_.words[0]);
}

std::optional<Fault> MoveChecker::check_length(const BoardCase& which, std::uint64_t fewest) const {
  if (!which.solvable || moves() <= fewest) return std::nullopt;
  return fault_at(1, which, "wrong answer: " + replay_.fault(which.goal, fewest).value_or(""));
}

std::optional<Fault> MoveChecker::check_rest() {
  const std::string_view word = reader_.next();
  if (word.empty()) return std::nullopt;
  return Fault{Severity::kFatal, reader_.place(), "extra answer after the last case: " + quote(word)};
}

Fault MoveChecker::fault_at(std::uint64_t column, const BoardCase& which, std::string message) const {
  Fault fault{Severity::kFatal, Place(reader_.place().file, line_, column), std::move(message)};
  fault.place.case_number = which.number;
  return fault;
}

}  // namespace loyd
