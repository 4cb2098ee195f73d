#include <algorithm>

#include "commands/answer_file.hpp"
#include "commands/options.hpp"
#include "commands/values.hpp"
#include "report/answer_bounds.hpp"

namespace loyd {
namespace {

struct AnswersSettings : Settings {
  PrintStyle print;
  AnswerMode mode;
  AnswerPaths paths;
  std::optional<std::uint64_t> search_limit;
  std::vector<std::string> orphans;  ///< answer files that have no input
};

AnswerMode answer_mode_for(const Arguments& arguments, std::string_view suffix) {
  if (arguments.force && arguments.verify) fail("--force and --verify contradict each other");
  if (!arguments.force) return arguments.verify ? AnswerMode::kVerify : AnswerMode::kWriteMissing;
  // Or else a shared problem file could have X.cpp replaced.
  if (arguments.inherited.contains("ext") && suffix != ".ans" && suffix != ".out")
    fail("--ext {} must be on the command line for --force to replace such files", escape(*arguments.extension));
  return AnswerMode::kForce;
}

/// Reads files as `check` does, but holds them to their bounds too.
Settings settings_within_bounds(const Arguments& arguments, std::vector<InputPath> inputs, Console& console) {
  Arguments for_reading = arguments;
  const std::optional<Sizes> sizes = given_sizes(arguments, written_format_for(arguments));
  if (sizes && !sizes->only_shape()) for_reading.size.reset();
  Settings settings = settings_for_found(for_reading, Stance::kVouches, std::move(inputs), console);
  Reading& reading = settings.reading;
  reading.query.bounds = bounds_stated_by(arguments, reading);
  reading.options.watched_byte = reading.query.bounds.bytes;
  if (reading.query.bounds.distance) reading.has_long_work = true;
  return settings;
}

AnswersSettings answers_settings(const Arguments& arguments, Console& console) {
  const std::string suffix = parse_suffix(arguments.extension);
  const AnswerMode mode = answer_mode_for(arguments, suffix);
  const FoundFiles found = find_files(arguments.operands);
  AnswersSettings settings{settings_within_bounds(arguments, found.inputs, console), parse_print(arguments.print), mode,
                           AnswerPaths(found, suffix), parse_count(arguments.search_limit, "--search-limit")};
  std::vector<std::string> unrelated;
  for (const std::string& path : found.passed_over({suffix, ".ans", ".out"}))
    (path.ends_with(suffix) ? settings.orphans : unrelated).push_back(path);
  if (arguments.shard && parse_shard(*arguments.shard).index > 1) settings.orphans.clear();
  tell_of_passed_over(unrelated, arguments, console);
  settings.paths.require_apart(settings.output_path);
  for (InputPath& input : settings.reading.inputs) {
    if (input.failure || stem_of_case_file(input.path)) continue;
    input.failure =
        input.path == kStandardStream || may_exist(input.path)
            ? Fault{Severity::kFailure, Place(input_name(input.path)), "the name must end in .in, .in.gz or .in.zst"}
            : system_fault(input.path, "open", ENOENT);
  }
  return settings;
}

/// Prints a line for each file. No fault stops the other files.
struct AnswersJob {
  void finish_file(const std::string& path, const AnswerOutcome& outcome) {
    file.reset();
    status = std::max(status, outcome.status);
    if (outcome.fault) monitor.console().report(*outcome.fault);
    print(table.line({Cell::text(outcome.word), Cell::text(path), Cell::text(outcome.detail)}));
  }

  /// Adds a fault for the first board whose answer is out of bounds.
  void check_answers(Cases& cases) {
    const Reading& reading = settings.reading;
    const Bounds& bounds = reading.query.bounds;
    if (bounds.solvable) check_solvable(cases, *bounds.solvable);
    if (!bounds.distance) return;
    if (!distances) distances.emplace(*bounds.distance, settings.search_limit, reading.threads, monitor.console());
    Coverage unused;
    distances->run(cases, reading.query.target, unused);
  }

  void report_orphans() {
    for (const std::string& path : settings.orphans) {
      finish_file(path, {"orphan", settings.mode == AnswerMode::kVerify ? Status::kBadData : Status::kOk,
                         "there is no input for this answer file"});
    }
  }

  const AnswersSettings& settings;
  Printer& print;
  Monitor& monitor;
  Table table{settings.print, {"status", "path", "detail"}};
  Answering answering{settings, monitor.console(), settings.mode != AnswerMode::kVerify};
  std::optional<DistanceCheck> distances;
  std::optional<AnswerFile> file;
  Status status = Status::kOk;
};

class AnswersTask final : public AnsweringTask {
 public:
  explicit AnswersTask(AnswersJob& job) : AnsweringTask(job.answering), job_(job) {}

  Flow commit(Cases& cases) override {
    const std::string& name = cases.file_name();
    job_.check_answers(cases);
    if (const Fault* error = cases.first_error(job_.monitor.warning_sink())) {
      job_.finish_file(name,
                       AnswerOutcome::failed(error->status() == Status::kBadData ? "invalid" : "unreadable", *error));
      return Flow::kNextFile;
    }
    if (!job_.file) job_.file.emplace(name, job_.settings.mode, job_.settings.paths, job_.settings);
    if (const std::optional<Fault> fault = deliver(cases, job_.file->sinks())) {
      job_.finish_file(name,
                       AnswerOutcome::failed(fault->status() == Status::kBadData ? "invalid" : "unsolved", *fault));
      return Flow::kNextFile;
    }
    if (cases.ends_file()) job_.finish_file(name, job_.file->finish());
    return Flow::kGoOn;
  }

 private:
  AnswersJob& job_;
};

Status run_answers(const Arguments& arguments, Console& console) {
  const AnswersSettings settings = answers_settings(arguments, console);
  return print_results(settings, console, [&](Printer& print, Monitor& monitor) {
    AnswersJob job{settings, print, monitor};
    print(job.table.header());
    run_tasks<AnswersTask>(settings.reading, monitor.progress_sink(), job);
    job.report_orphans();
    return job.status;
  });
}

}  // namespace

Command answers_command() {
  using namespace option;
  const Options own = {words(),
                       extension(),
                       flag("force", &Arguments::force, "replace an answer file that differs"),
                       flag("verify", &Arguments::verify, "write nothing, and fail on any status but ok"),
                       shard(),
                       print()};
  return {.name = "answers",
          .operands = "PATH...",
          .fewest_operands = 1,
          .most_operands = kAnyNumber,
          .summary = "Write or verify X.ans beside each X.in",
          .details =
              "Prints a status for each file: ok, written, differs, missing, orphan, invalid, unreadable or unsolved.",
          .options = join({report(), marks(), bounds("the most cases in a file"), goals(), own, asking(), counting()}),
          .examples = {"loyd answers data", "loyd answers --verify data"},
          .run = run_answers};
}

}  // namespace loyd
