#include <sys/stat.h>

#include "commands/request.hpp"
#include "judge/referee.hpp"
#include "judge/scoreboard.hpp"
#include "questions/answer_file.hpp"

namespace loyd {
namespace {

/// The path of a file with the input's text as a solution expects it: not compressed, with no byte-order mark, and
/// there to be read again.
std::string plain_text_of(const std::string& path, const ScratchFolder& scratch) {
  constexpr std::size_t kPieceBytes = std::size_t{1} << 20;
  Reader reader(path, path == kStandardStream ? std::nullopt : std::optional(kPieceBytes));
  const bool has_mark = reader.peek(kByteOrderMark.size(), kByteOrderMark.size()).text == kByteOrderMark;
  // Another name, such as /dev/stdin, may not lead to the same file twice.
  if (reader.mapping() && !has_mark && stem_of_case_file(path)) return path;
  if (has_mark) reader.skip(kByteOrderMark.size());
  const Descriptor copy = scratch.create("input");
  for (std::string_view piece; !(piece = reader.peek(kPieceBytes, 1).text).empty(); reader.skip(piece.size()))
    copy.write(piece);
  if (reader.failure()) throw FaultError(*reader.failure());
  return copy.name();
}

/// Notices a regular file that is written to, replaced or removed.
class FileWatch {
 public:
  void add(const std::string& path) { versions_[path] = version_of(path); }

  [[nodiscard]] std::optional<Fault> change() const {
    for (const auto& [path, version] : versions_) {
      if (version_of(path) != version)
        return Fault{Severity::kFailure, Place(path), "the file changed while the solutions were judged on it"};
    }
    return std::nullopt;
  }

 private:
  static std::string version_of(const std::string& path) {
    struct stat file {};
    if (path == kStandardStream || stat(path.c_str(), &file) != 0 || !S_ISREG(file.st_mode)) return "";
    return fmt::format("{} {} {}.{}", file.st_ino, file.st_size, file.st_mtim.tv_sec, file.st_mtim.tv_nsec);
  }

  std::map<std::string, std::string> versions_;
};

class JudgeJob {
 public:
  JudgeJob(const Request& request, Console& console)
      : settings_(request.settings_for({request.operands.front()}, console)),
        problem_(request.problem_with(settings_.reading.query.target)),
        console_(console),
        suffix_(request.answer_suffix),
        names_(request.operands.begin() + 1, request.operands.end()) {
    // The sizes that `validate` assumes for a format are no reason to excuse a solution.
    if (!request.bounds.sizes && !request.problem_file) problem_.bounds.sizes.reset();
  }

  Status run(PrintStyle style) {
    Printer print(settings_.output_path, files_read(), console_);
    for (const std::string& name : names_) solutions_.push_back(prepare_solution(name, runner_.scratch));
    Scoreboard board(style, names_);
    print(board.opening());
    for (const InputPath& input : settings_.reading.inputs) print(board.add(input_name(input.path), judge_file(input)));
    print(board.closing());
    print.commit();
    for (const std::string& failure : board.first_failures()) {
      console_.remark(failure);
      status_ = std::max(status_, Status::kBadData);
    }
    return status_;
  }

 private:
  [[nodiscard]] std::optional<std::string> official_for(const std::string& input) const {
    const std::optional<std::string_view> stem = stem_of_case_file(input);
    const std::string path = std::string(stem.value_or(input)) + suffix_;
    return input != kStandardStream && may_exist(path) ? std::optional(path) : std::nullopt;
  }

  [[nodiscard]] ProtectedFiles files_read() const {
    ProtectedFiles files = settings_.protected_files;
    for (const InputPath& input : settings_.reading.inputs) {
      if (const std::optional<std::string> official = official_for(input.path)) files.add(*official);
    }
    for (const std::string& name : names_) protect_solution(name, files);
    return files;
  }

  /// Empty if the file or its answers are at fault, which stops no other file.
  std::vector<Judgement> judge_file(const InputPath& input) {
    const std::optional<std::string> official = official_for(input.path);
    FileWatch watch;
    watch.add(input.path);
    if (official) watch.add(*official);
    try {
      if (input.failure) throw FaultError(*input.failure);
      // Reading a pipe would hang.
      if (official && !regular_file_size(*official)) fail_with(Status::kFailure, *official, "not a regular file");
      const Test test = referee_.prepare(plain_text_of(input.path, runner_.scratch), input_name(input.path), official);
      std::vector<Judgement> row;
      for (const Solution& solution : solutions_) {
        console_.show_progress([&] { return fmt::format("{} on {}", quote(solution.name), quote(input.path)); });
        row.push_back(referee_.judge(solution, test));
      }
      if (const std::optional<Fault> change = watch.change()) throw FaultError(*change);
      if (!std::ranges::all_of(row, &Judgement::is_accepted)) check_failed_test(test, official.has_value());
      return row;
    } catch (const FaultError& error) {
      const Fault fault = watch.change().value_or(error.fault());
      // After a fault of a solution or of the temporary folder, no report is worth replacing an older one.
      const std::string& file = fault.place.file;
      if (file.empty() || std::ranges::count(names_, file) > 0 || file.starts_with(runner_.scratch.path(""))) throw;
      console_.report(fault);
      status_ = std::max(status_, fault.status());
      return {};
    }
  }

  /// Runs before a solution is blamed. Throws if the test is out of bounds, and warns of what else may explain a
  /// failure.
  void check_failed_test(const Test& test, bool has_official) {
    if (std::optional<Fault> fault = referee_.broken_bound(test)) throw FaultError(*fault);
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
  std::vector<std::string> names_;
  std::vector<Solution> solutions_;
  Status status_ = Status::kOk;
};

struct JudgeRequest final : Request {
  PrintStyle report_style = PrintStyle::kText;

  Command describe() override {
    return {.operands = "DATA SOLUTION...",
            .fewest_operands = 2,
            .most_operands = kAnyNumber,
            .summary = "Run solutions on test data",
            .details =
                "DATA is a file, or a folder with *.in, *.in.gz or *.in.zst files. An output is checked against "
                "X.ans where there is one. The verdicts are AC, WA, TLE, MLE and RE. " +
                std::string(kSolutionHelp),
            .options = join({basic_options("write the report to FILE"),
                             {extension_option(), print_option(report_style)},
                             named_format(),
                             exact_layout(),
                             bound_options(),
                             question_options(),
                             limit_options()}),
            .examples = {"loyd judge --problem poj2893 data sol.cpp",
                         "loyd judge --time 2s --print tsv big.in 'loyd solve'"}};
  }

  Status run(Console& console) override { return JudgeJob(*this, console).run(report_style); }
};

}  // namespace

std::shared_ptr<Request> judge_request() { return std::make_shared<JudgeRequest>(); }

}  // namespace loyd
