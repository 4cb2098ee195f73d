#include "questions/answering.hpp"

namespace loyd {
namespace {

class WritingTask final : public AnsweringTask {
 public:
  WritingTask(Answering& answering, const std::function<AnswerSinks(const Cases&)>& sinks_for, const WarningSink& warn)
      : AnsweringTask(answering), sinks_for_(sinks_for), warn_(warn) {}

  void process(Cases& cases, Claim& claim) override {
    AnsweringTask::process(cases, claim);
    if (has_all_text()) cases.forget_cases();
  }

  Flow commit(Cases& cases) override {
    throw_if_any(deliver(cases, sinks_for_(cases)));
    cases.throw_first_error(warn_);
    return Flow::kGoOn;
  }

 private:
  const std::function<AnswerSinks(const Cases&)>& sinks_for_;
  const WarningSink& warn_;
};

}  // namespace

void write_answers(const Reading& reading, Answering& answering,
                   const std::function<AnswerSinks(const Cases&)>& sinks_for, const WarningSink& warn,
                   const ProgressSink& on_progress) {
  run_tasks<WritingTask>(reading, on_progress, answering, sinks_for, warn);
}

void AnsweringTask::process(Cases& cases, Claim& claim) {
  if (style_.question->needs_tiles) {
    boards_.load(cases, answering_.target);
    claim.add(boards_.bytes());
  }
  if (answering_.finder) return;
  Spool::Writer writer = cases.size() > 0 ? style_.question->writer(cases, boards_, style_) : nullptr;
  if (!style_.finds_moves() || (answering_.wants_text && is_worth_writing_ahead(boards_, style_))) {
    text_.fill(std::move(writer), claim);
  } else {
    text_.defer(std::move(writer));
  }
}

std::optional<Fault> AnsweringTask::deliver(Cases& cases, const AnswerSinks& sinks) {
  std::optional<Fault> fault;
  if (takes_search(sinks)) {
    fault = deliver_shortest(sinks);
    if (fault) fault->place = cases.place_of(fault->place.case_number).value_or(fault->place);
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
  MoveLines lines(style_, boards_.file_name());
  std::string text;
  const auto add = [&](const BoardCase& which, const Moves& moves) {
    if (sinks.on_board) sinks.on_board(which, sinks.needs_fewest ? std::optional(moves.size()) : std::nullopt);
    lines.append(which, moves, text);
  };
  return answering_.finder->find(boards_, add, [&] {
    if (sinks.on_text && !text.empty()) {
      if (answering_.encode) answering_.encode(text);
      sinks.on_text(text);
    }
    text.clear();
    if (sinks.on_pause) sinks.on_pause();
  });
}

}  // namespace loyd
