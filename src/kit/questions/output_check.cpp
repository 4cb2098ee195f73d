#include "questions/output_check.hpp"

#include <algorithm>

namespace loyd {
namespace {

Fault mismatch(Place place, std::uint64_t case_number, std::string message) {
  place.case_number = case_number;
  return {Severity::kFatal, std::move(place), std::move(message)};
}

/// Empty unless the answers are worth reading ahead.
std::optional<unsigned> threads_for_answers(const Reading& reading) {
  return reading.options.map_from_bytes && reading.threads > 1 ? std::optional(reading.threads) : std::nullopt;
}

}  // namespace

OutputCheck::OutputCheck(const Reading& reading, const AnswerStyle& style, const std::string& path,
                         const std::optional<std::string>& official)
    : style_(style),
      found_(path, threads_for_answers(reading)),
      official_(official ? std::make_optional<AnswerReader>(*official, threads_for_answers(reading)) : std::nullopt) {}

OutputCheck::OutputCheck(const OutputCheck& whole, std::uint64_t lines_before)
    : style_(whole.style_),
      found_(whole.found_, lines_before),
      official_(whole.official_ ? std::make_optional<AnswerReader>(*whole.official_, lines_before) : std::nullopt),
      lines_(lines_before) {}

AnswerSinks OutputCheck::sinks(const WrongSink& on_wrong) {
  const auto tell = [on_wrong](const std::optional<Fault>& wrong) {
    if (wrong) on_wrong(*wrong);
  };
  if (!style_.shows_moves()) return {.on_text = [this, tell](std::string_view answers) { tell(compare(answers)); }};
  return {.on_board = [this, tell](const BoardCase& which,
                                   std::optional<std::uint64_t> fewest) { tell(replay(which, fewest)); },
          .needs_fewest = style_.question->search == Question::Search::kShortestMoves && !official_};
}

std::optional<Fault> OutputCheck::compare_word(std::string_view expected, std::uint64_t case_number) {
  const std::string_view word = found_.next();
  if (std::ranges::equal(word, expected, {}, lower_case, lower_case)) return std::nullopt;
  std::string message = fmt::format("wrong answer: expected {}, found {}", quote(expected), quote(word));
  if (word.empty()) message = fmt::format("missing answer: expected {}, found the end of the file", quote(expected));
  if (expected.empty()) message = fmt::format("extra answer after the last case: {}", quote(word));
  return mismatch(found_.place(), case_number, std::move(message));
}

/// The official file, if there is one, gives as many words for each case as our own answer has.
std::optional<Fault> OutputCheck::compare(std::string_view answers) {
  // A file that has our very text has our words.
  const bool is_official_passed = !official_ || official_->skip_lines(answers);
  if (is_official_passed && found_.skip_lines(answers)) {
    lines_ += count_line_ends(answers);
    return std::nullopt;
  }
  while (!answers.empty()) {
    const auto size = static_cast<std::size_t>(std::ranges::find_if(answers, is_space) - answers.begin());
    if (size > 0) {
      const std::uint64_t number = (style_.is_spaced ? lines_ / 2 : lines_) + 1;
      const std::string_view expected = is_official_passed ? answers.substr(0, size) : official_->next();
      if (expected.empty()) return mismatch(official_->place(), number, "the answer file ends before this case");
      if (std::optional<Fault> fault = compare_word(expected, number)) return fault;
    }
    if (answers[size] == '\n') ++lines_;
    answers.remove_prefix(size + 1);
  }
  return std::nullopt;
}

/// Official moves are replayed too. They stand in for the search, unless the output proves them too long.
std::optional<Fault> OutputCheck::replay(const BoardCase& which, std::optional<std::uint64_t> fewest) {
  if (!official_moves_) return found_moves_.check(which, fewest);
  if (auto fault = official_moves_->check(which)) return fault;
  if (style_.question->search != Question::Search::kShortestMoves) return found_moves_.check(which);
  if (auto fault = found_moves_.check(which, official_moves_->moves())) return fault;
  return official_moves_->check_length(which, found_moves_.moves());
}

std::optional<Fault> OutputCheck::finish() {
  if (style_.shows_moves()) {
    std::optional<Fault> fault = official_moves_ ? official_moves_->check_rest() : std::nullopt;
    return fault ? fault : found_moves_.check_rest();
  }
  for (;;) {
    const std::string_view expected = official_ ? official_->next() : "";
    std::optional<Fault> fault = compare_word(expected, 0);
    if (fault || expected.empty()) return fault;
  }
}

std::unique_ptr<OutputCheck> OutputCheck::check_ahead(std::uint64_t cases_before,
                                                      const std::function<bool(const AnswerSinks&)>& give) const {
  if (!found_.can_read_ahead() || (official_ && !official_->can_read_ahead())) return nullptr;
  // The empty line between two spaced answers belongs to the later one.
  const std::uint64_t lines_before = style_.is_spaced && cases_before > 0 ? 2 * cases_before - 1 : cases_before;
  try {
    auto ahead = std::make_unique<OutputCheck>(*this, lines_before);
    if (give(ahead->sinks([](const Fault& wrong) { throw FaultError(wrong); }))) return ahead;
  } catch (const FaultError&) {
    // If the fault is real, it is found again in its turn, and then has its true place.
  }
  return nullptr;
}

bool OutputCheck::go_on_after(std::unique_ptr<OutputCheck> ahead) {
  // An empty line may be the moves of a solved board, but is no word.
  const bool passes_space = !style_.shows_moves();
  if (!ahead || !found_.reaches(ahead->found_, passes_space)) return false;
  if (official_ && !official_->reaches(*ahead->official_, passes_space)) return false;
  found_.go_on_after(ahead->found_);
  if (official_) official_->go_on_after(*ahead->official_);
  lines_ = ahead->lines_;
  return true;
}

}  // namespace loyd
