#include "commands/solve.hpp"

#include "commands/answering.hpp"
#include "commands/options.hpp"

namespace loyd {
namespace {

class SolveTask final : public AnsweringTask {
 public:
  SolveTask(Answering& answering, Printer& print, Monitor& monitor)
      : AnsweringTask(answering), sinks_{std::bind_front(&Printer::write_encoded, &print)}, monitor_(monitor) {}

  void process(Cases& cases, Claim& claim) override {
    AnsweringTask::process(cases, claim);
    if (has_all_text()) cases.forget_cases();
  }

  Flow commit(Cases& cases) override {
    if (const std::optional<Fault> fault = deliver(cases, sinks_)) throw FaultError(*fault);
    cases.throw_first_error(monitor_.warning_sink());
    return Flow::kGoOn;
  }

 private:
  AnswerSinks sinks_;
  Monitor& monitor_;
};

}  // namespace

Status answer_boards(const Arguments& arguments, Console& console) {
  const Settings settings = settings_for(arguments, Stance::kAnswers, arguments.operands, console);
  if (settings.style.is_sequence)
    fail("format {} holds sequences, which cannot be solved; use loyd count", settings.reading.options.format->name);
  return print_answers(settings, console);
}

Status print_answers(const Settings& settings, Console& console) {
  return print_results(settings, console, [&](Printer& print, Monitor& monitor) {
    print(settings.moves ? settings.moves->header() : settings.style.header());
    Answering answering(settings, console);
    answering.encode = std::bind_front(&Printer::encode, &print);
    run_tasks<SolveTask>(settings.reading, monitor.progress_sink(), answering, print, monitor);
    return Status::kOk;
  });
}

Command solve_command() {
  return {
      .name = "solve",
      .operands = "[FILE...]",
      .most_operands = option::kAnyNumber,
      .summary = "Print YES or NO for each case, in input order",
      .details = std::string(option::kInputsHelp),
      .options = option::join(
          {option::solving(), {option::flag("explain", &Arguments::explain, "follow each answer with its reason")}}),
      .examples = {"loyd solve big.in -o big.ans", "loyd solve --format square --goal snail puzzle.txt",
                   "echo 1 2 3 0 5 4 | loyd solve --size 3x2"},
      .run = answer_boards};
}

}  // namespace loyd
