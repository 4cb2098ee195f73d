#include <set>

#include "commands/jobs.hpp"
#include "commands/subtask_runs.hpp"
#include "validate/answer_bounds.hpp"
#include "validate/coverage.hpp"
#include "validate/duplicates.hpp"
#include "validate/fault_count.hpp"
#include "validate/hard_case_finder.hpp"

namespace loyd {
namespace {

/// Reports the faults of each file, and sums up what the valid ones cover. It takes the batches in input order.
class ValidateJob {
 public:
  ValidateJob(const Settings& settings, const ValidateOptions& options, Printer& print, Console& console)
      : settings_(settings), options_(options), print_(print), console_(console) {
    for (const Subtask& subtask : settings.subtasks) groups_.push_back({report_within(subtask.bounds)});
    groups_.push_back({report_within(reading_.query.bounds)});
    if (options.has_problem) hard_case_finder_.emplace(hard_);
    if (options.finds_duplicates) {
      seen_.emplace(reading_.threads);
      cases_that_count_.resize(reading_.inputs.size());
    }
    print_(whole().report.header());
  }

  void start(const SubtaskRun& run) {
    first_input_ = run.first_input;
    group_ = run.subtask ? &groups_[*run.subtask] : &whole();
    if (run.subtask) group_->files += run.reading.inputs.size();
    query_ = &run.reading.query;
  }

  Flow add(Cases& cases, const Coverage& coverage, std::vector<HashedCase>& suspects) {
    if (cases.starts_file()) file_ = {};
    file_.coverage.add(coverage);
    file_.coverage.distances.widen(distance_check_.run(cases, *query_));
    // Plain text lists hard cases only for all files together, so a kind that an earlier file has need not be sought.
    const Coverage& known = options_.print == PrintStyle::kText ? whole().coverage : file_.coverage;
    if (hard_case_finder_) hard_case_finder_->search(cases, known, file_.coverage);
    if (seen_) add_duplicates(cases, suspects);
    bool is_over = cases.ends_file();
    for (auto fault = cases.faults().begin(); fault != cases.faults().end() && errors_left() > 0; ++fault) {
      console_.report(*fault);
      fault_count_.add(*fault);
      file_.status = std::max(file_.status, fault->status());
      file_.errors += fault->is_warning() ? 0U : 1U;
      is_over = is_over || fault->ends_file() || errors_left() == 0;
    }
    if (is_over) finish_file(cases.file_name());
    return is_over ? Flow::kNextFile : Flow::kGoOn;
  }

  /// From any thread: the report on a valid file that is one batch, unless that has to wait for its turn.
  [[nodiscard]] std::optional<std::string> report_ahead(Cases& cases, const Coverage& coverage) const {
    if (needs_cases_in_turn() || !cases.starts_file() || !cases.ends_file() || !cases.faults().empty())
      return std::nullopt;
    return group_->report.of_valid_file(cases.file_name(), coverage);
  }

  void add_valid_file(std::string_view report, const Coverage& coverage) {
    print_(report);
    whole().add_valid_file(coverage);
    if (group_ != &whole()) group_->add_valid_file(coverage);
  }

  /// From any thread. Sets the cases that may be duplicates. Those with a bad tile or value are left out: all bad words
  /// are the same token, so they could look alike.
  void find_suspects(Cases& cases, std::vector<HashedCase>& suspects) {
    suspects.clear();
    if (!seen_) return;
    std::set<std::uint64_t> unsound;
    for (const Fault& fault : cases.faults()) {
      if (!fault.is_warning() && fault.is_in_content) unsound.insert(fault.place.case_number);
    }
    const bool is_sequence = reading_.options.reads_sequences();
    cases.for_each([&](const Case& each) {
      if (!unsound.contains(each.number))
        suspects.push_back(
            {fingerprint_of(each.shape, is_sequence, cases.numbers_of(each)), {index_of(cases), each.number}});
    });
    seen_->add(suspects);
  }

  [[nodiscard]] bool needs_cases_in_turn() const { return query_->bounds.distance || hard_case_finder_ || seen_; }

  Status finish() {
    // A subtask with no test is worth its line, but not if no test was in a subtask's folder.
    const bool has_subtasks = std::ranges::any_of(groups_, &Group::files);
    for (std::size_t index = 0; has_subtasks && index + 1 < groups_.size(); ++index) {
      const auto& [report, coverage, files, valid_files] = groups_[index];
      print_(report.of_subtask(index + 1, files, valid_files, coverage));
    }
    print_(whole().report.of_all(reading_.inputs.size(), whole().valid_files, whole().coverage));
    constexpr std::size_t kManyFiles = 3;
    if (options_.is_shard || fault_count_.invalid_files() >= kManyFiles) {
      for (const std::string& line : fault_count_.lines()) console_.add_to_summary(line);
    }
    return status_;
  }

 private:
  struct FileState {
    Coverage coverage;
    std::size_t errors = 0;
    Status status = Status::kOk;
  };

  /// The tests of one subtask, or all tests.
  struct Group {
    void add_valid_file(const Coverage& of_file) {
      coverage.add(of_file);
      ++valid_files;
    }

    CoverageReport report;
    Coverage coverage;
    std::size_t files = 0;  ///< counted for a subtask only
    std::size_t valid_files = 0;
  };

  /// The hard cases are those of the whole problem, so that all records have the same fields.
  [[nodiscard]] CoverageReport report_within(const Bounds& bounds) const {
    return {options_.print, *reading_.options.format, bounds, reading_.query.target,
            options_.has_problem ? &hard_ : nullptr};
  }

  Group& whole() { return groups_.back(); }
  /// The index of the cases' file among the inputs of all runs.
  [[nodiscard]] std::size_t index_of(const Cases& cases) const { return first_input_ + cases.file_index(); }
  [[nodiscard]] std::size_t errors_left() const { return reading_.query.most_errors - file_.errors; }

  /// Cases past the last error to be reported do not count as seen, so that the report does not depend on where a batch
  /// ends.
  void add_duplicates(Cases& cases, std::vector<HashedCase>& suspects) {
    const std::size_t file = index_of(cases);
    const CaseOrigin first_here(file, cases.before() + 1);
    const CaseOrigin last_here(file, cases.before() + cases.complete_cases());
    seen_->complete(suspects, last_here);
    std::vector<Fault> errors = cases.faults();
    std::erase_if(errors, std::mem_fn(&Fault::is_warning));
    std::uint64_t& counted = cases_that_count_[file];
    if (suspects.empty() && errors.empty()) {
      counted = last_here.case_number();
      return;
    }

    const std::uint64_t fatal_case = !errors.empty() && errors.back().ends_file() ? errors.back().place.case_number : 0;
    auto suspect = std::ranges::lower_bound(suspects, first_here, {}, &HashedCase::origin);
    std::size_t errors_before = 0;
    std::size_t duplicates = 0;
    cases.for_each([&](const Case& each) {
      while (errors_before < errors.size() && !cases.place_of(each).is_before(errors[errors_before].place))
        ++errors_before;
      if (errors_before + duplicates >= errors_left() || (fatal_case != 0 && each.number >= fatal_case)) return false;
      counted = each.number;
      if (suspect != suspects.end() && suspect->origin.case_number() == each.number)
        duplicates += add_if_duplicate(cases, each, *suspect++) ? 1U : 0U;
      return true;
    });
  }

  bool add_if_duplicate(Cases& cases, const Case& which, const HashedCase& suspect) {
    const CaseOrigin first = seen_->first_like(suspect);
    if (first.case_number() > cases_that_count_[first.file()]) {
      seen_->make_first(suspect);
      return false;
    }
    const std::string file =
        first.file() == index_of(cases) ? "" : " of " + escape(input_name(reading_.inputs[first.file()].path));
    cases.add_fault(
        {.severity = Severity::kError,
         .place = cases.place_of(which),
         .message = fmt::format("expected a new case, found a duplicate of case {}{}", first.case_number(), file),
         .kind = FaultKind::kDuplicate});
    return true;
  }

  void finish_file(const std::string& name) {
    status_ = std::max(status_, file_.status);
    fault_count_.end_file();
    const CoverageReport& report = group_->report;
    if (file_.status != Status::kOk) {
      const bool is_cut_off = errors_left() == 0 && file_.status == Status::kBadData;
      print_(report.of_faulty_file(name, file_.status, is_cut_off ? std::optional(file_.errors) : std::nullopt));
      return;
    }
    add_valid_file(report.of_valid_file(name, file_.coverage), file_.coverage);
  }

  const Settings& settings_;
  const Reading& reading_ = settings_.reading;
  const ValidateOptions& options_;
  Printer& print_;
  Console& console_;
  HardCases hard_{*reading_.options.format, reading_.query.bounds, is_paired(reading_.query.target)};
  std::vector<Group> groups_;  ///< one for each subtask, and last one for all tests
  // Of the current run.
  Group* group_ = nullptr;
  std::size_t first_input_ = 0;
  const Query* query_ = nullptr;

  DistanceCheck distance_check_{settings_.style.search_limit, reading_.threads, console_};

  std::optional<HardCaseFinder> hard_case_finder_;
  std::optional<SeenCases> seen_;
  std::vector<std::uint64_t> cases_that_count_;  ///< for each input, how many of its cases count as seen
  FileState file_;
  FaultCount fault_count_;
  Status status_ = Status::kOk;
};

class ValidateTask final : public Task {
 public:
  ValidateTask(const Query& query, const SolutionSet& sought, ValidateJob& job)
      : query_(query), sought_(sought), job_(job) {}

  void process(Cases& cases, Claim& claim) override {
    coverage_ = Coverage::of(cases, sought_, query_.target);
    check_solvable(cases, query_.bounds);
    if (query_.bounds.values) coverage_.add_values_of(cases);
    job_.find_suspects(cases, suspects_);
    claim.add(suspects_.capacity() * sizeof(HashedCase));
    report_ = job_.report_ahead(cases, coverage_);
    if (!job_.needs_cases_in_turn()) cases.forget_cases();
  }

  Flow commit(Cases& cases) override {
    if (!report_) return job_.add(cases, coverage_, suspects_);
    job_.add_valid_file(*report_, coverage_);
    return Flow::kGoOn;
  }

 private:
  const Query& query_;
  SolutionSet sought_;
  ValidateJob& job_;
  Coverage coverage_;
  std::vector<HashedCase> suspects_;
  std::optional<std::string> report_;
};

struct ValidateRequest final : Request {
  ValidateOptions report;
  bool is_lenient = false;
  std::uint64_t most_errors = 20;

  Command describe() override {
    const Options own = {
        flag("lenient", is_lenient, "check the content only, not the layout"),
        value("max-errors", "N", most_errors, parse_count, "the most faults to report for a file (default: 20)"),
        flag("duplicates", report.finds_duplicates, "a repeated case is a fault, also across files"),
        search_limit_option(),
        names_option(),
        shard_options("only print the paths of the goal file and the inputs"),
        print_option(report.print)};
    return {
        .operands = "[FILE...]",
        .summary = "Check test data strictly, and report what it covers",
        .details =
            "Demands single spaces, one row a line, LF and plain numbers. Unless --size says otherwise, poj2893 has "
            "2..999 a side, at least one side odd. " +
            std::string(kInputsHelp),
        .options = {basic_options("write the report to FILE"), own, named_format(), exact_layout(), bound_options(),
                    counting_options()},
        .examples = {"loyd validate data", "loyd validate --size 2..50x2..50 --cases 100 --duplicates data"}};
  }

  Status run(Console& console) override {
    if (!is_lenient) reading.strictness = Strictness::kExactLayout;
    reading.read_past_bad_words = true;
    Settings settings = settings_for(operands, console);
    Query& query = settings.reading.query;
    const Problem problem = problem_with(query.target);
    hold_to(problem.bounds, settings.reading);
    settings.subtasks = problem.subtasks;
    report.is_shard = shard.has_value();
    query.most_errors = most_errors;
    report.has_problem = problem_file.has_value();
    if (problem_file) {
      require_exact(*algorithm, "and the report on a problem needs their count");
      query.need = Need::kCount;
    }
    if (!only_lists) return validate(settings, report, console);
    return print_results(settings, console, [&](Printer& print, Monitor& /*monitor*/) {
      if (!goal_file.empty()) print(escape(goal_file) + '\n');
      for (const InputPath& input : settings.reading.inputs) print(escape(input.path) + '\n');
      return Status::kOk;
    });
  }
};

}  // namespace

Status validate(const Settings& settings, const ValidateOptions& options, Console& console) {
  const Reading& reading = settings.reading;
  const SolutionSet sought = can_fail(*reading.options.format, reading.query.bounds, reading.query.target);
  return print_results(settings, console, [&](Printer& print, Monitor& monitor) {
    ValidateJob job(settings, options, print, console);
    for_each_subtask_run(settings, monitor, [&](const SubtaskRun& run) {
      job.start(run);
      run_tasks<ValidateTask>(run.reading, run.on_progress, run.reading.query, sought, job);
    });
    return job.finish();
  });
}

std::shared_ptr<Request> validate_request() { return std::make_shared<ValidateRequest>(); }

}  // namespace loyd
