#include <sys/stat.h>

#include "commands/request.hpp"
#include "judge/referee.hpp"
#include "judge/scoreboard.hpp"

namespace loyd {
namespace {

/// A text that changes when a regular file is written to, replaced or removed.
std::string version_of(const std::string& path) {
  struct stat file {};
  if (path == kStandardStream || stat(path.c_str(), &file) != 0 || !S_ISREG(file.st_mode)) return "";
  return fmt::format("{} {} {}.{}", file.st_ino, file.st_size, file.st_mtim.tv_sec, file.st_mtim.tv_nsec);
}

/// The fault of the first path whose file no longer has the noted version.
std::optional<Fault> first_change(const std::map<std::string, std::string>& versions) {
  for (const auto& [path, version] : versions) {
    if (version_of(path) != version)
      return Fault{Severity::kFailure, Place(path), "the file changed while the solutions were judged on it"};
  }
  return std::nullopt;
}

class JudgeJob {
 public:
  JudgeJob(const Request& request, Console& console)
      : settings_(request.settings_for({request.operands.front()}, console)),
        problem_(request.problem_with(settings_.reading.query.target)),
        console_(console),
        suffix_(request.answer_suffix),
        submissions_(find_submissions(std::span(request.operands).subspan(1), console)) {
    // The sizes that `validate` assumes for a format are no reason to excuse a solution.
    if (!request.bounds.sizes && !request.problem_file) problem_.bounds.sizes.reset();
  }

  Status run(PrintStyle style) {
    Printer print(settings_.output_path, files_read(), console_);
    for (const Submission& each : submissions_) solutions_.push_back(prepare(each.name));
    Scoreboard board(style, submissions_, problem_.subtasks);
    print(board.opening());
    for (const InputPath& input : settings_.reading.inputs) {
      const std::optional<std::size_t> subtask = subtask_of(input, problem_.subtasks.size());
      const Bounds& bounds = subtask ? problem_.subtasks[*subtask].bounds : problem_.bounds;
      print(board.add({input_name(input.path), subtask, judge_file(input, bounds)}));
    }
    print(board.closing());
    print.commit();
    for (const std::string& line : board.untested_subtasks()) console_.warn(line);
    for (std::size_t solution = 0; solution < solutions_.size(); ++solution) {
      if (const std::optional<std::string> surprise = board.surprise(solution)) {
        console_.remark(*surprise);
        status_ = std::max(status_, Status::kBadData);
      }
    }
    return status_;
  }

 private:
  Solution prepare(const std::string& name) {
    console_.show_progress([&] { return "compiling " + quote(name); });
    try {
      return prepare_solution(name, problem_.limits, runner_.scratch);
    } catch (const CompileError& error) {
      console_.remark(error.what());
      return {name};
    }
  }

  /// The path of a file with the input's text as a solution expects it: not compressed, with no byte-order mark, and
  /// there to be read again.
  std::string plain_text_of(const std::string& path, const Bounds& bounds) {
    constexpr std::size_t kPieceBytes = std::size_t{1} << 20;
    Reader reader(path, path == kStandardStream ? std::nullopt : std::optional(kPieceBytes));
    const bool has_mark = reader.peek(kByteOrderMark.size(), kByteOrderMark.size()).text == kByteOrderMark;
    // A name such as /dev/stdin may not lead to the same file twice.
    if (reader.mapping() && !has_mark && !Destination::of(path).is_held_open) return path;
    if (has_mark) reader.skip(kByteOrderMark.size());
    const Descriptor copy = runner_.scratch.create("input");
    const InputPath copied{copy.name()};  // As a temporary it draws a false warning from g++ 12.
    // A pipe may never end, so its copy is read each time that it has doubled. A fault that comes only from the cut
    // at the copy's end is not there the next time.
    std::uint64_t next_reading = regular_file_size(path) ? UINT64_MAX : 16 * kPieceBytes;
    std::optional<Fault> earlier;
    for (std::string_view piece; !(piece = reader.peek(kPieceBytes, 1).text).empty(); reader.skip(piece.size())) {
      copy.write(piece);
      if (reader.offset() < next_reading) continue;
      next_reading *= 2;
      const std::optional<Fault> fault = referee_.broken_bound({copied, input_name(path)}, bounds);
      if (fault && earlier && fault->text() == earlier->text()) throw FaultError(*fault);
      earlier = fault;
    }
    throw_if_any(reader.failure());
    return copy.name();
  }

  [[nodiscard]] std::optional<std::string> official_for(const InputPath& input) const {
    const std::string path = input.answer.empty() ? input.path + suffix_ : input.answer;
    return input.path != kStandardStream && may_exist(path) ? std::optional(path) : std::nullopt;
  }

  [[nodiscard]] ProtectedFiles files_read() const {
    ProtectedFiles files = settings_.protected_files;
    for (const InputPath& input : settings_.reading.inputs) {
      if (const std::optional<std::string> official = official_for(input)) files.add(*official);
    }
    for (const Submission& each : submissions_) protect_solution(each.name, files);
    return files;
  }

  /// A judgement for each solution; none if the test or its answers are at fault, which stops no other test.
  std::vector<Judgement> judge_file(const InputPath& input, const Bounds& bounds) {
    const std::optional<std::string> official = official_for(input);
    std::map<std::string, std::string> versions = {{input.path, version_of(input.path)}};
    if (official) versions[*official] = version_of(*official);
    try {
      throw_if_any(input.failure);
      // Reading a pipe would hang.
      if (official && !regular_file_size(*official)) fail_with(Status::kFailure, *official, "not a regular file");
      const Test test = referee_.prepare(plain_text_of(input.path, bounds), input_name(input.path), official);
      std::vector<Judgement> row;
      for (const Solution& solution : solutions_) {
        console_.show_progress([&] { return fmt::format("{} on {}", quote(solution.name), quote(input.path)); });
        row.push_back(referee_.judge(solution, test));
      }
      throw_if_any(first_change(versions));
      if (std::ranges::any_of(row, [](const Judgement& each) { return each.has_run() && !each.is_accepted(); }))
        check_failed_test(test.files, bounds, official.has_value());
      return row;
    } catch (const FaultError& error) {
      const Fault fault = first_change(versions).value_or(error.fault());
      // After a fault of a solution or of the temporary folder, no report is worth replacing an older one.
      const std::string& file = fault.place.file;
      if (file.empty() || std::ranges::count(solutions_, file, &Solution::name) > 0 ||
          file.starts_with(runner_.scratch.path("")))
        throw;
      console_.report(fault);
      status_ = std::max(status_, fault.status());
      return {};
    }
  }

  /// Runs before a solution is blamed. Throws if the test is out of bounds, and warns of what else may explain a
  /// failure.
  void check_failed_test(const CheckedFiles& test, const Bounds& bounds, bool has_official) {
    throw_if_any(referee_.broken_bound(test, bounds));
    const auto warn = [&](std::optional<Fault> fault, std::string_view consequence) {
      if (!fault) return;
      fault->severity = Severity::kWarning;
      fault->message += consequence;
      console_.report(*fault);
    };
    warn(referee_.broken_layout(test), "; a solution may fail for this reason");
    if (has_official)
      warn(referee_.wrong_official_answer(test), "; the solutions are held against this file all the same");
  }

  Runner runner_;
  Settings settings_;
  Problem problem_;
  Console& console_;
  Referee referee_{runner_, problem_, settings_.reading, console_};
  std::string suffix_;
  std::vector<Submission> submissions_;
  std::vector<Solution> solutions_;
  Status status_ = Status::kOk;
};

struct JudgeRequest final : Request {
  Command describe() override {
    return {
        .operands = "DATA SOLUTION...",
        .summary = "Run solutions on test data",
        .details =
            "DATA is a file, or a folder with *.in, *.in.gz or *.in.zst files, or with those of --names. An output "
            "is checked against X.ans where there is one. The verdicts are AC, WA, TLE, MLE, RE and CE. In a folder "
            "of solutions, those in accepted, wrong_answer, time_limit_exceeded and run_time_error must get that "
            "verdict. " +
            std::string(kSolutionHelp),
        .options = {basic_options("write the report to FILE"), names_option(), extension_option(),
                    print_option(report_style), named_format(), exact_layout(), bound_options(), question_options(),
                    limit_options()},
        .examples = {"loyd judge --problem poj2893 data sol.cpp",
                     "loyd judge --time 2s --print tsv big.in 'loyd solve'"}};
  }

  Status run(Console& console) override { return JudgeJob(*this, console).run(report_style); }
};

}  // namespace

std::shared_ptr<Request> judge_request() { return std::make_shared<JudgeRequest>(); }

}  // namespace loyd
