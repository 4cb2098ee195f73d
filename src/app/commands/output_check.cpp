#include "commands/output_check.hpp"

namespace loyd {

OutputCheck::OutputCheck(const Settings& settings, const std::string& path,
                         const std::optional<std::string>& official) {
  const Reading& reading = settings.reading;
  const auto threads =
      reading.options.map_from_bytes && reading.threads > 1 ? std::optional(reading.threads) : std::nullopt;
  if (compares_words(settings)) {
    words_.emplace(path, official, threads);
    return;
  }
  must_be_shortest_ = settings.moves->must_be_shortest;
  moves_.emplace(path, *settings.moves, threads);
  if (official) official_moves_.emplace(*official, *settings.moves, threads);
}

OutputCheck::OutputCheck(const OutputCheck& whole, std::uint64_t cases_before)
    : must_be_shortest_(whole.must_be_shortest_) {
  if (whole.words_) words_.emplace(*whole.words_, cases_before);
  if (whole.moves_) moves_.emplace(*whole.moves_, cases_before);
  if (whole.official_moves_) official_moves_.emplace(*whole.official_moves_, cases_before);
}

AnswerSinks OutputCheck::sinks(const WrongSink& on_wrong) {
  const auto tell = [on_wrong](const std::optional<Fault>& wrong) {
    if (wrong) on_wrong(*wrong);
  };
  if (words_) return {.on_text = [this, tell](std::string_view answers) { tell(words_->compare(answers)); }};
  return {.on_board = [this, tell](const BoardCase& which,
                                   std::optional<std::uint64_t> fewest) { tell(replay(which, fewest)); },
          .needs_fewest = must_be_shortest_ && !official_moves_};
}

/// Official moves are replayed too. They stand in for the search, unless the output proves them too long.
std::optional<Fault> OutputCheck::replay(const BoardCase& which, std::optional<std::uint64_t> fewest) {
  if (!official_moves_) return moves_->check(which, fewest);
  if (auto fault = official_moves_->check(which)) return fault;
  if (!must_be_shortest_) return moves_->check(which);
  if (auto fault = moves_->check(which, official_moves_->moves())) return fault;
  return official_moves_->check_length(which, moves_->moves());
}

std::optional<Fault> OutputCheck::finish() {
  if (words_) return words_->compare_rest();
  std::optional<Fault> fault = official_moves_ ? official_moves_->check_rest() : std::nullopt;
  return fault ? fault : moves_->check_rest();
}

std::unique_ptr<OutputCheck> OutputCheck::check_ahead(std::uint64_t cases_before,
                                                      const std::function<bool(const AnswerSinks&)>& give) const {
  const bool is_possible = words_ ? words_->can_read_ahead()
                                  : moves_->can_read_ahead() && (!official_moves_ || official_moves_->can_read_ahead());
  if (!is_possible) return nullptr;
  try {
    auto ahead = std::make_unique<OutputCheck>(*this, cases_before);
    if (give(ahead->sinks([](const Fault& wrong) { throw FaultError(wrong); }))) return ahead;
  } catch (const FaultError&) {
    // If the fault is real, it is found again in its turn, and then has its true place.
  }
  return nullptr;
}

bool OutputCheck::go_on_after(std::unique_ptr<OutputCheck> ahead) {
  if (!ahead) return false;
  if (words_) return words_->go_on_after(*ahead->words_);
  if (!moves_->reaches(*ahead->moves_) || (official_moves_ && !official_moves_->reaches(*ahead->official_moves_)))
    return false;
  moves_->go_on_after(*ahead->moves_);
  if (official_moves_) official_moves_->go_on_after(*ahead->official_moves_);
  return true;
}

}  // namespace loyd
