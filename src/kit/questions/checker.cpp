#include "questions/checker.hpp"

#include "questions/output_check.hpp"

namespace loyd {
namespace {

/// Beside official lengths, our own answers only say how many words each case has, which takes no search.
AnswerStyle style_beside_official(const AnswerStyle& style) {
  return style.finds_moves() && !style.shows_moves() ? AnswerStyle{.words = {style.words[0], "0"}} : style;
}

class CheckTask final : public AnsweringTask {
 public:
  CheckTask(Answering& answering, OutputCheck& check, const CheckedFiles& files, Monitor& monitor)
      : AnsweringTask(answering), check_(check), files_(files), monitor_(monitor) {}

  void process(Cases& cases, Claim& claim) override {
    AnsweringTask::process(cases, claim);
    ahead_ = check_.check_ahead(cases.before(), [this](const AnswerSinks& sinks) { return preview(sinks); });
  }

  Flow commit(Cases& cases) override {
    const Fault* error = cases.first_error(monitor_.warning_sink());
    if (!check_.go_on_after(std::move(ahead_))) {
      const std::optional<Fault> fault =
          deliver(cases, check_.sinks([&](const Fault& wrong) { refuse(wrong, cases); }));
      if (fault) throw FaultError(*fault);
    }
    if (error != nullptr) throw FaultError(*error);
    if (const std::optional<Fault> wrong = cases.ends_file() ? check_.finish() : std::nullopt) refuse(*wrong, cases);
    return Flow::kGoOn;
  }

 private:
  [[noreturn]] void refuse(Fault wrong, Cases& cases) const {
    if (const std::optional<Place> start = place_of_case(cases, wrong.place.case_number))
      wrong.message += fmt::format("; the case starts at line {} of {}", start->line, escape(files_.input_name));
    throw FaultError(wrong);
  }

  OutputCheck& check_;
  const CheckedFiles& files_;
  Monitor& monitor_;
  std::unique_ptr<OutputCheck> ahead_;
};

class WriteAnswersTask final : public AnsweringTask {
 public:
  WriteAnswersTask(Answering& answering, const AnswerSinks& sinks) : AnsweringTask(answering), sinks_(sinks) {}

  Flow commit(Cases& cases) override {
    if (const std::optional<Fault> fault = deliver(cases, sinks_)) throw FaultError(*fault);
    cases.throw_first_error([](const Fault& /*warning*/) {});
    return Flow::kGoOn;
  }

 private:
  const AnswerSinks& sinks_;
};

}  // namespace

Checker::Checker(Reading reading, const AnswerStyle& style, Console& console)
    : reading_(std::move(reading)),
      answering_(reading_, style, console, !style.shows_moves()),
      answering_beside_official_(reading_, style_beside_official(style), console, !style.shows_moves()) {
  reading_.inputs.clear();
}

Reading Checker::reading_of(const InputPath& input) const {
  Reading reading = reading_;
  reading.inputs = {input};
  return reading;
}

void Checker::check(const CheckedFiles& files, Monitor& monitor) {
  Answering& answering = files.official ? answering_beside_official_ : answering_;
  OutputCheck check(reading_, answering.style, files.output, files.official);
  run_tasks<CheckTask>(reading_of(files.input), monitor.progress_sink(), answering, check, files, monitor);
}

void Checker::answer(const InputPath& input, const std::function<void(std::string_view text)>& on_text) {
  const AnswerSinks sinks{on_text};
  run_tasks<WriteAnswersTask>(reading_of(input), {}, answering_, sinks);
}

}  // namespace loyd
