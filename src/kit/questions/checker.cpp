#include "questions/checker.hpp"

#include "questions/output_check.hpp"

namespace loyd {
namespace {

/// Beside official lengths, our own answers only say how many words each case has, which takes no search.
AnswerStyle style_beside_official(const AnswerStyle& style) {
  const bool asks_lengths = style.finds_moves() && !style.shows_moves();
  return asks_lengths ? AnswerStyle{.words = {style.words[0], "0"}, .format = style.format} : style;
}

/// What the tasks of one check share.
struct CheckJob {
  OutputCheck output;
  const CheckedFiles& files;
  Monitor& monitor;
  Printer* print = nullptr;  ///< for the grades; null if the check ends at the first wrong answer
  PrintStyle style = PrintStyle::kTsv;
  std::uint64_t wrong_answers = 0;
};

class CheckTask final : public AnsweringTask {
 public:
  CheckTask(Answering& answering, CheckJob& job) : AnsweringTask(answering), job_(job), grades_(job.style) {}

  void process(Cases& cases, Claim& claim) override {
    AnsweringTask::process(cases, claim);
    grades_.clear();
    ahead_ = job_.output.check_ahead(
        cases.before(), [this](const AnswerSinks& sinks) { return preview(sinks); }, grades());
    if (ahead_ && job_.print != nullptr) job_.print->encode(grades_.text);
    claim.add(grades_.text.capacity());
  }

  Flow commit(Cases& cases) override {
    const Fault* error = cases.first_error(job_.monitor.warning_sink());
    if (!job_.output.go_on_after(std::move(ahead_))) {
      check_in_turn(cases);
    } else if (job_.print != nullptr) {
      job_.print->write_encoded(grades_.text);
      job_.wrong_answers += grades_.wrong_answers;
    }
    if (error != nullptr) throw FaultError(*error);
    return Flow::kGoOn;
  }

 private:
  GradeRecords* grades() { return job_.print != nullptr ? &grades_ : nullptr; }

  void check_in_turn(Cases& cases) {
    grades_.clear();
    AnswerSinks sinks = job_.output.sinks(grades());
    sinks.on_pause = [this] { print_grades(); };
    std::optional<Fault> fault;
    try {
      fault = deliver(cases, sinks);
    } catch (const FaultError& error) {
      fault = error.fault();
      const std::optional<Place> start = cases.place_of(fault->place.case_number);
      if (start && fault->status() == Status::kBadData)
        fault->message += fmt::format("; the case starts at line {} of {}", start->line, escape(job_.files.input_name));
    }
    print_grades();
    throw_if_any(fault);
  }

  void print_grades() {
    job_.wrong_answers += std::exchange(grades_.wrong_answers, 0);
    if (!grades_.text.empty()) (*job_.print)(std::exchange(grades_.text, ""));
  }

  CheckJob& job_;
  GradeRecords grades_;
  std::unique_ptr<OutputCheck> ahead_;
};

}  // namespace

Checker::Checker(Reading reading, const AnswerStyle& style, Console& console)
    : reading_(std::move(reading)),
      answering_(reading_, style, console, !style.shows_moves()),
      beside_official_(reading_, style_beside_official(style), console, !style.shows_moves()) {
  reading_.inputs.clear();
}

Reading Checker::reading_of(const InputPath& input) const {
  Reading reading = reading_;
  reading.inputs = {input};
  return reading;
}

void Checker::check(const CheckedFiles& files, Monitor& monitor) {
  CheckJob job{{reading_, answering_.style, files.output, files.official}, files, monitor};
  run_tasks<CheckTask>(reading_of(files.input), monitor.progress_sink(), answering_for(files), job);
  throw_if_any(job.output.finish());
}

Status Checker::grade(const CheckedFiles& files, PrintStyle style, Printer& print, Monitor& monitor) {
  CheckJob job{{reading_, answering_.style, files.output, files.official}, files, monitor, &print, style};
  print(GradeRecords::table(style).header());
  run_tasks<CheckTask>(reading_of(files.input), monitor.progress_sink(), answering_for(files), job);
  const std::optional<Fault> extra = job.output.finish();
  if (extra) monitor.console().report(*extra);
  if (job.wrong_answers > 0) {
    monitor.console().add_to_summary(fmt::format("loyd: {} of {} {} wrong", job.wrong_answers,
                                                 plural(monitor.totals().cases, "answer"),
                                                 job.wrong_answers == 1 ? "is" : "are"));
  }
  return extra || job.wrong_answers > 0 ? Status::kBadData : Status::kOk;
}

void Checker::answer(const InputPath& input, const std::function<void(std::string_view text)>& on_text) {
  const auto sinks = [&](const Cases& /*cases*/) { return AnswerSinks{on_text}; };
  write_answers(reading_of(input), answering_, sinks, [](const Fault& /*warning*/) {}, {});
}

}  // namespace loyd
