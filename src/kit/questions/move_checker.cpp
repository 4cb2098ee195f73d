#include "questions/move_checker.hpp"

#include "questions/left_out.hpp"

namespace loyd {
namespace {

bool is_all_space(std::string_view text) { return std::ranges::all_of(text, is_space); }

std::string quote_trimmed(std::string_view text) { return quote(without_ends(text, " \t\n\v\f\r")); }

/// The same letters for the way that the tile goes.
Letters reversed(Letters letters) {
  return Letters(std::string{letters[Move::kDown], letters[Move::kUp], letters[Move::kRight], letters[Move::kLeft]});
}

}  // namespace

std::optional<Fault> MoveChecker::check(const BoardCase& which, std::optional<std::uint64_t> fewest, bool goes_on) {
  case_ = which;
  length_.reset();
  opening_.clear();
  closing_.clear();
  style_.format.append_before(which.number, opening_);
  style_.format.append_after(which.number, closing_);
  if (is_all_space(opening_) && is_all_space(closing_) && std::ranges::equal(which.board, which.goal)) {
    // The right line is an empty one, so only the line that parts two answers may be passed.
    if (style_.is_spaced && which.number > 1) reader_.skip_empty_line();
  } else {
    const auto fits = [this](LinePiece line) { return could_be_right(line); };
    if (auto fault = goes_on ? find_left_out(reader_, style_, which.number, fits) : std::nullopt) return fault;
    if (!reader_.skip_space()) {
      return reader_.fault_at(reader_.line(), reader_.column(), which.number,
                              fmt::format("missing answer: expected {}, found the end of the file",
                                          which.solvable ? "moves" : quote(style_.words[0])));
    }
  }
  std::optional<Fault> fault = check_line();
  if (!fault || goes_on) reader_.skip_line();
  if (fault) return fault;
  if (which.solvable) length_ = moves_.moves();
  return fewest ? check_length(*fewest) : std::nullopt;
}

std::optional<Fault> MoveChecker::check_length(std::uint64_t fewest) const {
  if (length_.value_or(0) <= fewest) return std::nullopt;
  return reader_.fault_at(line_, 1, case_.number,
                          fmt::format("wrong answer: {}, but {} {}", plural(*length_, "move"), fewest,
                                      fewest == 1 ? "suffices" : "suffice"));
}

std::optional<Fault> MoveChecker::check_line() {
  line_ = reader_.line();
  column_ = reader_.column();
  if (!opening_.empty()) {
    const std::string_view line = reader_.peek_line().text;
    std::string_view rest = line;
    if (!take_start(rest, opening_))
      return wrong_answer(fmt::format("expected {}, found {}", quote_trimmed(opening_), quote_trimmed(line)));
    reader_.pass(line.size() - rest.size());
    column_ = reader_.column();
  }
  const std::optional<Fault> fault = case_.solvable ? check_moves(next_piece()) : check_unsolvable(next_piece());
  return lacks_closing_ ? wrong_answer("the line does not end with " + quote_trimmed(closing_)) : fault;
}

std::optional<Fault> MoveChecker::check_unsolvable(LinePiece piece) {
  if (!says_unsolvable(piece.text))
    return wrong_answer(fmt::format("expected {}, found {}", quote(style_.words[0]), quote_trimmed(piece.text)));
  while (!piece.is_last) {
    piece = next_piece();
    if (!is_all_space(piece.text)) return wrong_answer("more text follows " + quote(style_.words[0]));
  }
  return std::nullopt;
}

/// Reads no more of the line than it takes to tell what is wrong, and whether another notation would mend it.
std::optional<Fault> MoveChecker::check_moves(LinePiece piece) {
  moves_.start(case_);
  bool is_legal = moves_.read(piece);
  if (piece.is_last && moves_.is_solved()) return std::nullopt;
  if (piece.is_last && says_unsolvable(piece.text))
    return wrong_answer("expected moves, found " + quote_trimmed(piece.text));
  // A long line that starts with legal moves is in this notation, though its letters may name the other way.
  start_rivals(piece, piece.is_last || !is_legal);
  while (!piece.is_last && (is_legal || !rivals_.empty())) {
    piece = next_piece();
    is_legal = moves_.read(piece);
    for (MoveReader& rival : rivals_) rival.read(piece);
    std::erase_if(rivals_, std::mem_fn(&MoveReader::is_wrong));
  }
  if (moves_.is_solved()) return std::nullopt;
  return wrong_answer(moves_.fault() + hint(), moves_.offset());
}

bool MoveChecker::could_be_right(LinePiece line) {
  if (!take_start(line.text, opening_) || (line.is_last && !take_end(line.text, closing_))) return false;
  if (!case_.solvable) return says_unsolvable(line.text);
  moves_.start(case_);
  return moves_.read(line) && (!line.is_last || moves_.is_solved());
}

/// Passes the next piece of the line, and returns it without what the format puts after the answer.
LinePiece MoveChecker::next_piece() {
  LinePiece piece = reader_.peek_line();
  reader_.pass(piece.text.size());
  lacks_closing_ = piece.is_last && !take_end(piece.text, closing_);
  return piece;
}

bool MoveChecker::says_unsolvable(std::string_view text) const {
  const auto skip_fillers = [this](std::string_view& rest) {
    while (!rest.empty() && is_filler(rest.front(), style_.notation)) rest.remove_prefix(1);
  };
  for (std::string_view wanted = style_.words[0];; text.remove_prefix(1), wanted.remove_prefix(1)) {
    skip_fillers(text);
    skip_fillers(wanted);
    if (text.empty() || wanted.empty()) return text.empty() && wanted.empty();
    if (lower_case(text.front()) != lower_case(wanted.front())) return false;
  }
}

/// The rivals stand in the order of how little they change.
void MoveChecker::start_rivals(LinePiece piece, bool tries_notations) {
  rivals_.clear();
  const auto add = [&](MoveNotation notation, Letters letters) {
    MoveReader rival(notation, letters, style_.most_moves);
    rival.start(case_);
    if (rival.read(piece)) rivals_.push_back(std::move(rival));
  };
  using enum MoveNotation;
  if (style_.notation != kTiles) add(style_.notation, reversed(style_.letters));
  for (const MoveNotation notation : {kLetters, kRuns, kWords, kTiles}) {
    if (!tries_notations || notation == style_.notation) continue;
    add(notation, style_.letters);
    if (notation != kTiles) add(notation, reversed(style_.letters));
  }
}

std::string MoveChecker::hint() const {
  const auto rival = std::ranges::find_if(rivals_, &MoveReader::is_solved);
  if (rival == rivals_.end()) return "";
  std::string text = "; the line reaches the goal with";
  if (rival->notation() != style_.notation) text += ' ' + notation_option(rival->notation());
  if (rival->letters().text() != style_.letters.text()) text += " --letters " + rival->letters().text();
  return text;
}

}  // namespace loyd
