#include "commands/answering.hpp"

#include "questions/explanation.hpp"

namespace loyd {

Answering::Answering(const Settings& job_settings, Console& console, bool job_wants_text)
    : settings(job_settings), wants_text(job_wants_text) {
  if (settings.moves && settings.moves->writes_shortest())
    finder.emplace(*settings.moves, settings.reading.threads, console);
}

void AnsweringTask::process(Cases& cases, Claim& claim) {
  const std::optional<MoveStyle>& moves = settings_.moves;
  if (!moves && !settings_.explains) return text_.fill(answer_writer(cases, settings_.style), claim);

  boards_.load(cases, settings_.reading.query.target);
  claim.add(boards_.bytes());
  if (!moves) return text_.fill(explanation_writer(cases, boards_, settings_.style.words), claim);
  if (moves->writes_shortest()) return;
  if (answering_.wants_text && is_worth_writing_ahead(boards_, *moves)) {
    text_.fill(move_writer(boards_, *moves), claim);
  } else {
    text_.defer(move_writer(boards_, *moves));
  }
}

std::optional<Fault> AnsweringTask::deliver(Cases& cases, const AnswerSinks& sinks) {
  std::optional<Fault> fault;
  if (takes_search(sinks)) {
    fault = deliver_shortest(sinks);
    if (fault) fault->place = place_of_case(cases, fault->place.case_number).value_or(fault->place);
  } else {
    give_boards(sinks);
    if (sinks.on_text) text_.drain(sinks.on_text);
  }
  text_.defer(nullptr);
  return fault;
}

bool AnsweringTask::preview(const AnswerSinks& sinks) const {
  if (takes_search(sinks) || (sinks.on_text && !text_.is_complete())) return false;
  give_boards(sinks);
  if (sinks.on_text) text_.show(sinks.on_text);
  return true;
}

void AnsweringTask::give_boards(const AnswerSinks& sinks) const {
  for (std::size_t index = 0; sinks.on_board && index < boards_.size(); ++index)
    sinks.on_board(boards_[index], std::nullopt);
}

std::optional<Fault> AnsweringTask::deliver_shortest(const AnswerSinks& sinks) {
  MoveLines lines(*settings_.moves, boards_.file_name());
  std::string text;
  return answering_.finder->find(boards_, [&](std::size_t index, std::span<const Moves> solutions) {
    text.clear();
    for (const Moves& moves : solutions) {
      const BoardCase which = boards_[index++];
      if (sinks.on_board) sinks.on_board(which, sinks.needs_fewest ? std::optional(moves.size()) : std::nullopt);
      lines.append(which, moves, text);
    }
    if (!sinks.on_text || text.empty()) return;
    if (answering_.encode) answering_.encode(text);
    sinks.on_text(text);
  });
}

}  // namespace loyd
