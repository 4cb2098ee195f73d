#include "commands/checker.hpp"

#include "commands/output_check.hpp"

namespace loyd {
namespace {

/// Beside official lengths, our own answers only say how many words each case has, which takes no search.
Settings settings_beside_official(Settings settings) {
  if (settings.moves && settings.moves->is_length) {
    settings.style.words = {settings.moves->words[0], "0"};
    settings.moves.reset();
  }
  return settings;
}

Settings without_inputs(Settings settings) {
  settings.reading.inputs.clear();
  return settings;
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

Checker::Checker(const Settings& settings, Console& console)
    : settings_(without_inputs(settings)),
      beside_official_(settings_beside_official(settings_)),
      answering_(settings_, console, compares_words(settings_)),
      answering_beside_official_(beside_official_, console, compares_words(settings_)) {}

Reading Checker::reading_of(const InputPath& input) const {
  Reading reading = settings_.reading;
  reading.inputs = {input};
  return reading;
}

void Checker::check(const CheckedFiles& files, Monitor& monitor) {
  Answering& answering = files.official ? answering_beside_official_ : answering_;
  OutputCheck check(answering.settings, files.output, files.official);
  run_tasks<CheckTask>(reading_of(files.input), monitor.progress_sink(), answering, check, files, monitor);
}

void Checker::answer(const InputPath& input, const std::function<void(std::string_view text)>& on_text) {
  const AnswerSinks sinks{on_text};
  run_tasks<WriteAnswersTask>(reading_of(input), {}, answering_, sinks);
}

}  // namespace loyd
