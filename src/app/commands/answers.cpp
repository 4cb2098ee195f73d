#include <mutex>

#include "commands/subtask_runs.hpp"
#include "questions/answer_file.hpp"
#include "validate/answer_bounds.hpp"

namespace loyd {
namespace {

/// Prints a line for each file, in order. New files are published many at a time, and the lines wait for that.
class AnswersReport {
 public:
  AnswersReport(PrintStyle style, Printer& print, Console& console)
      : table_(style, {"status", "path", "detail"}), print_(print), console_(console) {
    print_(table_.header());
  }

  void add(const std::string& path, AnswerOutcome outcome) {
    if (outcome.fault) console_.report(*outcome.fault);
    if (outcome.draft) drafts_.push_back(std::move(*outcome.draft));
    lines_.emplace_back(path, std::move(outcome));
  }

  /// Publishing in time bounds the memory of the waiting lines, and the work that a signal undoes.
  void publish_if_due() {
    constexpr std::size_t kMostLines = 8192;
    constexpr double kMostSeconds = 1;
    if (drafts_.empty() || lines_.size() >= kMostLines || console_.seconds() > published_at_ + kMostSeconds) publish();
  }

  /// Publishes the new files and prints the waiting lines. Returns the worst status so far.
  Status publish() {
    const std::vector<std::optional<Fault>> failures = publish_each(drafts_);
    if (!drafts_.empty()) published_at_ = console_.seconds();
    drafts_.clear();
    auto next_failure = failures.begin();
    std::string text;
    for (auto& [path, outcome] : lines_) {
      if (outcome.draft) {
        const std::optional<Fault>& failure = *next_failure++;
        if (failure) console_.report(*failure);
        outcome = failure ? AnswerOutcome::failed(outcome.word, *failure)
                          : AnswerOutcome{"written", Status::kOk, outcome.detail};
      }
      status_ = std::max(status_, outcome.status);
      text += table_.line({Cell::text(outcome.word), Cell::text(path), Cell::text(outcome.detail)});
    }
    lines_.clear();
    if (!text.empty()) print_(text);
    return status_;
  }

 private:
  Table table_;
  Printer& print_;
  Console& console_;
  std::vector<std::pair<std::string, AnswerOutcome>> lines_;
  std::vector<Draft> drafts_;  ///< taken from those lines, in their order
  double published_at_ = 0;
  Status status_ = Status::kOk;
};

/// What the tasks share. No fault stops the other files.
struct AnswersJob {
  void open_file(const Cases& first) {
    file.emplace(rules.reading.inputs[first.file_index()], rules);
    const std::scoped_lock lock(mutex);
    old_answers = {first.file_index(), file->old_answers()};
  }

  void close_file() {
    if (!file) return;
    file.reset();
    const std::scoped_lock lock(mutex);
    old_answers = {};
  }

  /// The old answers of an input, if it is the one that is being answered in its turn. Any thread may ask.
  std::shared_ptr<const OutputCheck> old_answers_of(std::size_t file_index) {
    const std::scoped_lock lock(mutex);
    return old_answers.first == file_index ? old_answers.second : nullptr;
  }

  const AnswerFileRules& rules;
  Monitor& monitor;
  AnswersReport& report;
  Answering answering{rules.reading, rules.style, monitor.console(), rules.mode != AnswerMode::kVerify};
  DistanceCheck distances{rules.style.search_limit, rules.reading.threads, monitor.console()};
  std::optional<AnswerFile> file;  ///< of an input that is answered in its turn
  std::mutex mutex;
  std::pair<std::size_t, std::shared_ptr<const OutputCheck>> old_answers;  ///< of that input, by its index
};

class AnswersTask final : public AnsweringTask {
 public:
  explicit AnswersTask(AnswersJob& job) : AnsweringTask(job.answering), job_(job), rules_(job.rules) {}

  void process(Cases& cases, Claim& claim) override {
    check_solvable(cases, rules_.reading.query.bounds);
    AnsweringTask::process(cases, claim);
    // Searches take turns, and so do inputs that share an answer file.
    const bool is_independent = cases.starts_file() && cases.ends_file() && cases.faults().empty() &&
                                !rules_.reading.has_long_work && !rules_.paths.is_shared(cases.file_name());
    const std::vector<InputPath>& inputs = rules_.reading.inputs;
    const std::size_t next = cases.file_index() + 1;
    precedes_pipe_ = rules_.mode != AnswerMode::kVerify && next < inputs.size() && !inputs[next].failure &&
                     !regular_file_size(inputs[next].path);
    const std::shared_ptr<const OutputCheck> old =
        cases.starts_file() ? nullptr : job_.old_answers_of(cases.file_index());
    ahead_ =
        old ? old->check_ahead(cases.before(), [this](const AnswerSinks& sinks) { return preview(sinks); }) : nullptr;
    outcome_.reset();
    if (is_independent) {
      AnswerFile file(inputs[cases.file_index()], rules_);
      outcome_ = answer(cases, file);
    }
    if (outcome_ || (has_all_text() && !rules_.reading.has_long_work)) cases.forget_cases();
  }

  Flow commit(Cases& cases) override {
    if (!outcome_) outcome_ = answer_in_turn(cases);
    const bool is_over = outcome_.has_value();
    const bool is_whole = cases.ends_file() && cases.faults().empty();
    if (is_over) {
      job_.close_file();
      job_.report.add(cases.file_name(), std::move(*outcome_));
    }
    job_.report.publish_if_due();
    if (is_over && precedes_pipe_) job_.report.publish();
    return is_over && !is_whole ? Flow::kNextFile : Flow::kGoOn;
  }

 private:
  std::optional<AnswerOutcome> answer_in_turn(Cases& cases) {
    job_.distances.run(cases, rules_.reading.query);
    if (const Fault* error = cases.first_error(job_.monitor.warning_sink()))
      return AnswerOutcome::failed(error->status() == Status::kBadData ? "invalid" : "unreadable", *error);
    if (cases.starts_file() && rules_.paths.is_shared(cases.file_name())) job_.report.publish();
    if (!job_.file) job_.open_file(cases);
    return answer(cases, *job_.file);
  }

  /// Gives the answers to the file, whose outcome is empty while more of the input is to come.
  std::optional<AnswerOutcome> answer(Cases& cases, AnswerFile& file) {
    if (const std::optional<Fault> fault = deliver(cases, file.sinks(std::move(ahead_))))
      return AnswerOutcome::failed(fault->status() == Status::kBadData ? "invalid" : "unsolved", *fault);
    return cases.ends_file() ? std::optional(file.finish()) : std::nullopt;
  }

  AnswersJob& job_;
  const AnswerFileRules& rules_;
  std::unique_ptr<OutputCheck> ahead_;
  std::optional<AnswerOutcome> outcome_;
  bool precedes_pipe_ = false;  ///< the next input may be idle for long, and no finished file should wait for it
};

Status list_tests(const std::string& goal_file, const std::vector<InputPath>& inputs,
                  const std::vector<std::string>& orphans, Printer& print) {
  std::string text = goal_file.empty() ? "" : escape(goal_file) + "\t\n";
  for (const InputPath& input : inputs) text += fmt::format("{}\t{}\n", escape(input.path), escape(input.answer));
  for (const std::string& path : orphans) text += fmt::format("\t{}\n", escape(path));
  print(text);
  return Status::kOk;
}

struct AnswersRequest final : Request {
  bool forces = false;
  bool verifies = false;

  Command describe() override {
    const Options own = {names_option(),
                         extension_option(),
                         flag("force", forces, "replace an answer file that differs").with(InFile::kRefused),
                         flag("verify", verifies, "write nothing, and fail on any status but ok"),
                         shard_options("only print the goal file, each input with its answer file, and the orphans"),
                         print_option(report_style)};
    return {
        .operands = "PATH...",
        .summary = "Write or verify X.ans beside each X.in",
        .details =
            "Prints a status for each file: ok, written, differs, missing, orphan, invalid, unreadable or unsolved.",
        .options = {basic_options("write the report to FILE"), own, named_format(), any_layout(), bound_options(),
                    question_options(), counting_options()},
        .examples = {"loyd answers data", "loyd answers --verify data"}};
  }

  Status run(Console& console) override {
    const AnswerMode mode = chosen_mode();
    FoundFiles found = find_files(operands, names);
    tell_of_passed_over(found.others, console);
    const Settings settings = settings_within_bounds(found.inputs, console);
    const AnswerPaths paths(found.inputs, found.orphans, !verifies);
    paths.require_apart(output_path);
    if (shard && shard->index > 1) found.orphans.clear();

    return print_results(settings, console, [&](Printer& print, Monitor& monitor) {
      if (only_lists) return list_tests(goal_file, settings.reading.inputs, found.orphans, print);
      AnswersReport report(report_style, print, console);
      for_each_subtask_run(settings, monitor, [&](const SubtaskRun& run) {
        const AnswerFileRules rules{mode, paths, run.reading, settings.style, settings.protected_files};
        AnswersJob job{rules, monitor, report};
        run_tasks<AnswersTask>(run.reading, run.on_progress, job);
      });
      const Status of_orphan = verifies ? Status::kBadData : Status::kOk;
      for (const std::string& path : found.orphans)
        report.add(path, {"orphan", of_orphan, "there is no input for this answer file"});
      return report.publish();
    });
  }

  [[nodiscard]] AnswerMode chosen_mode() const {
    if (forces && verifies) fail("--force and --verify contradict each other");
    if (!forces) return verifies ? AnswerMode::kVerify : AnswerMode::kWriteMissing;
    // A shared problem file must not choose unusual names, or it could have X.cpp replaced.
    for (const auto& [input, answer] : names.pairs()) {
      if (was_typed(names) || was_typed(answer_suffix) || answer.after == ".ans" || answer.after == ".out") continue;
      constexpr std::string_view kWhy = "must be on the command line for --force to replace such files";
      if (was_given(names))
        refuse(names, fmt::format("--names {} {}", escape(input.text() + ':' + answer.text()), kWhy));
      refuse(answer_suffix, fmt::format("--ext {} {}", escape(answer_suffix.substr(1)), kWhy));
    }
    return AnswerMode::kForce;
  }

  /// The sizes that `validate` assumes for a format are not among the bounds.
  Settings settings_within_bounds(const std::vector<InputPath>& inputs, Console& console) const {
    Settings settings = settings_for_found(inputs, console);
    const Target& target = settings.reading.query.target;
    hold_to(all_bounds(target), settings.reading);
    if (problem_file && !problem_file->subtasks.empty()) settings.subtasks = problem_with(target).subtasks;
    if (!bounds.sizes && !chosen_subtask) settings.reading.query.bounds.sizes.reset();
    for (InputPath& input : settings.reading.inputs) {
      if (!input.failure && input.answer.empty()) input.failure = why_no_answer_file(input);
    }
    return settings;
  }

  [[nodiscard]] Fault why_no_answer_file(const InputPath& input) const {
    const bool is_file = input.path != kStandardStream;
    if (is_file && !may_exist(input.path)) return system_fault(input.path, "open", ENOENT);
    std::string why = names.are_inputs_usual() ? "the name must end in .in, .in.gz or .in.zst"
                                               : "the name must be that of an input, " + names.inputs_text();
    if (is_file && names.role_of(path_below(input.root, input.path)) == TestNames::Role::kInput)
      why = "--names gives this input no answer file that is below the folder and is not named like an input";
    return {Severity::kFailure, Place(input_name(input.path)), why};
  }
};

}  // namespace

std::shared_ptr<Request> answers_request() { return std::make_shared<AnswersRequest>(); }

}  // namespace loyd
