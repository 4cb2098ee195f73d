#include "cli/run.hpp"

#include <oneapi/tbb/global_control.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <limits>
#include <map>

#include "base/platform.hpp"
#include "cli/values.hpp"
#include "jobs/answers.hpp"
#include "jobs/benchmark.hpp"
#include "jobs/check.hpp"
#include "jobs/excerpt.hpp"
#include "jobs/generate.hpp"
#include "jobs/load_target.hpp"
#include "jobs/solve.hpp"
#include "jobs/validate.hpp"

namespace loyd {
namespace {

constexpr unsigned kMostThreads = 1024;

/// Empty if one of the inputs is no plain file.
std::optional<std::uint64_t> total_bytes(const std::vector<InputPath>& inputs) {
  std::uint64_t total = 0;
  for (const InputPath& input : inputs) {
    struct stat status {};
    if ((input.path == kStandardStream ? fstat(STDIN_FILENO, &status) : stat(input.path.c_str(), &status)) != 0)
      continue;
    if (!S_ISREG(status.st_mode)) return std::nullopt;
    total += static_cast<std::uint64_t>(status.st_size);
  }
  return total;
}

class CommandRun {
 public:
  explicit CommandRun(const Arguments& arguments)
      : arguments_(arguments),
        threads_(static_cast<unsigned>(
            parse_number(arguments.threads, "--threads", 1, kMostThreads).value_or(usable_cpus()))),
        console_(arguments.quiet),
        session_{.style = parse_style(arguments), .console = console_} {
    // Without this, oneTBB starts no more threads than there are cores.
    if (threads_ > usable_cpus()) thread_limit_.emplace(tbb::global_control::max_allowed_parallelism, threads_);
    options().threads = threads_;
    if (arguments.no_mmap) options().map_from_bytes.reset();
  }

  Status solve() {
    read_leniently();
    if (session_.reads_sequences())
      fail("format {} holds sequences, which cannot be solved; use loyd count", options().format->name);
    return answer_all();
  }

  Status count() {
    options().could_be_list = true;
    session_.style.answer_is_count = true;
    read_leniently();
    return answer_all();
  }

  Status bench() {
    options().could_be_list = true;
    read_leniently();
    std::vector<const Algorithm*> chosen;
    if (arguments_.algorithm) {
      for (const std::string_view name : split_at(*arguments_.algorithm, ","))
        chosen.push_back(&checked_algorithm(name));
    }
    open_one_input();
    return with_output([&] { benchmark_file(session_, chosen, arguments_.threads ? threads_ : 1); });
  }

  Status validate() {
    constexpr std::uint64_t kUsualFaults = 20;
    const Bounds bounds = read_within_bounds();
    options().strictness = arguments_.lenient ? Strictness::kNoWarnings : Strictness::kExactLayout;
    options().read_past_bad_words = true;
    session_.question.most_faults = parse_count(arguments_.max_errors, "--max-errors").value_or(kUsualFaults);
    choose_algorithm();
    open_inputs(arguments_.operands);
    return with_output([&] { status_ = loyd::validate(session_, bounds, arguments_.duplicates); });
  }

  Status gen() {
    const GenerateOptions generate = generate_options();
    if (arguments_.suite) {
      if (arguments_.pattern || arguments_.solvable || arguments_.answers)
        fail("--suite chooses its own --pattern, --solvable and --answers");
      generate_suite(session_, generate, output_folder());
      return status_;
    }
    const Plan plan = plan_file(session_, generate);
    std::optional<OutputFile> answers;
    if (arguments_.answers) {
      if (resolve_output(*arguments_.answers) == resolve_output(output_path()) && output_path() != "/dev/null") {
        fail("the cases and --answers would go to the same file");
      }
      answers.emplace(*arguments_.answers, session_.inputs);
    }
    with_output([&] {
      write_plan(session_, plan, generate.seed, *session_.output, answers ? &*answers : nullptr);
      // Neither file takes its name unless both are whole.
      if (answers) answers->finish();
    });
    if (answers) answers->commit();
    return status_;
  }

  Status answers() {
    read_strictly();
    choose_algorithm();
    if (arguments_.force && arguments_.verify) fail("--force and --verify contradict each other");
    AnswersOptions answers{arguments_.extension.value_or("ans"), arguments_.force, arguments_.verify};
    if (!answers.suffix.starts_with('.')) answers.suffix.insert(0, 1, '.');
    if (answers.suffix == "." || stem_of_case_file(answers.suffix) || answers.suffix.find('/') != std::string::npos) {
      fail("--ext must be an extension such as out, and not that of the inputs");
    }
    if (!arguments_.shard || parse_shard(*arguments_.shard).index == 1) answers.orphan_folders = arguments_.operands;
    open_inputs(arguments_.operands);
    return with_output([&] { status_ = write_answers(session_, answers); });
  }

  Status check() {
    const std::vector<std::string>& paths = arguments_.operands;
    if (std::ranges::count(paths, kStandardStream) > 1) fail("only one of the files can be standard input");
    read_strictly();
    choose_algorithm();
    open_one_input();
    for (const std::string& path : paths) session_.inputs.add(path);
    return with_output(
        [&] { loyd::check(session_, paths[1], paths.size() > 2 ? std::optional(paths[2]) : std::nullopt); });
  }

  Status split() {
    const Bounds limits{std::nullopt, parse_count(arguments_.cases, "--cases"), parse_bytes(arguments_.bytes)};
    if (!limits.cases && !limits.bytes) fail("split needs --bytes or --cases");
    read_strictly();
    open_one_input();
    loyd::split(session_, limits, output_folder());
    return status_;
  }

  Status pick() {
    read_strictly();
    open_one_input();
    return with_output([&] { loyd::pick(session_, arguments_.operands[1]); });
  }

 private:
  ReadOptions& options() { return session_.reading.options; }

  [[nodiscard]] std::string output_path() const { return arguments_.output.value_or(std::string(kStandardStream)); }

  [[nodiscard]] const std::string& output_folder() const {
    if (!arguments_.output || arguments_.output == kStandardStream) fail("name a folder for the files with -o");
    return *arguments_.output;
  }

  void name_format() {
    if (arguments_.format == "auto")
      fail("{} vouches for data, and so never guesses a format; name one", arguments_.command);
    options().format = &find_format(arguments_.format.value_or("poj2893"));
    options().strictness = Strictness::kNoWarnings;
    session_.style.answer_is_count = session_.reads_sequences();
  }

  void choose_target() {
    if (arguments_.goal && arguments_.goal_file) fail("--goal and --goal-file contradict each other");
    session_.question.target =
        load_target(arguments_.goal.value_or("last"), arguments_.goal_file.value_or(""), options());
    options().boards_per_case = session_.question.target.boards_per_case();
    if (arguments_.goal_file) session_.inputs.add(*arguments_.goal_file);
  }

  void choose_size_and_target() {
    if (arguments_.size) options().shape = parse_shape(*arguments_.size, options().format);
    choose_target();
  }

  void read_leniently() {
    if (arguments_.format && arguments_.format != "auto") options().format = &find_format(*arguments_.format);
    choose_size_and_target();
  }

  void read_strictly() {
    name_format();
    choose_size_and_target();
  }

  Bounds read_within_bounds() {
    name_format();
    const Format& format = *options().format;
    std::optional<Sizes> sizes =
        arguments_.size ? std::optional(parse_sizes(*arguments_.size, format.is_sequence)) : std::nullopt;
    if (sizes) options().shape = sizes->only_shape();
    choose_target();
    if (const auto& goal = session_.question.target.board) {
      if (sizes && !sizes->admits(goal->shape)) fail("the goal is {}, which contradicts --size", goal->shape.text());
      sizes = parse_sizes(goal->shape.text(), false);
    }
    return {sizes_for(format, sizes, arguments_.allow_even), parse_count(arguments_.cases, "--cases"),
            parse_bytes(arguments_.bytes)};
  }

  GenerateOptions generate_options() {
    Bounds bounds = read_within_bounds();
    const Format& format = *options().format;
    const bool has_no_header = format.header == Format::Header::kNone && !format.is_sequence;
    if (!arguments_.suite && !arguments_.size && !arguments_.goal_file && !format.only_shape) fail("gen needs --size");
    // A suite for a format with no statement's bounds takes those of its best-known problem.
    const std::string_view board_sizes = has_no_header ? "4x4" : "2..300x2..300";
    if (!bounds.sizes)
      bounds.sizes =
          sizes_for(format, parse_sizes(format.is_sequence ? "1..200000" : board_sizes, format.is_sequence), false);
    const Sizes sizes = bounds.sizes.value_or(Sizes{});
    if (has_no_header && !sizes.only_shape())
      fail("format {} has no header, and so needs one exact --size", format.name);

    const std::size_t answer =
        parse_choice(arguments_.solvable, "--solvable", std::array<std::string_view, 3>{"mixed", "yes", "no"});
    return {sizes,
            bounds.cases,
            bounds.bytes,
            parse_number(arguments_.seed, "--seed", 0, std::numeric_limits<std::uint64_t>::max()).value_or(1),
            static_cast<Pattern>(parse_choice(arguments_.pattern, "--pattern", kPatternNames)),
            answer == 0 ? std::nullopt : std::optional(answer == 1)};
  }

  [[nodiscard]] const Algorithm& checked_algorithm(std::string_view name) const {
    const Algorithm& algorithm = find_algorithm(name);
    if (!algorithm.is_exact && (session_.style.answer_is_count || session_.reads_sequences())) {
      fail("algorithm {} finds only the parity of the inversions, not their count", name);
    }
    return algorithm;
  }

  void choose_algorithm() {
    Question& question = session_.question;
    question.algorithm = &checked_algorithm(arguments_.algorithm.value_or("auto"));
    if (arguments_.cross_check)
      question.second_algorithm = &second_opinion(*question.algorithm, session_.reads_sequences());
    session_.style.counts_are_exact = question.algorithm->is_exact;
  }

  void open_inputs(const std::vector<std::string>& paths) {
    std::vector<InputPath>& inputs = session_.reading.inputs;
    inputs = expand_paths(paths);
    for (const InputPath& input : inputs) session_.inputs.add(input.path);
    if (arguments_.shard) inputs = take_shard(std::move(inputs), parse_shard(*arguments_.shard));
    if (paths.empty() && isatty(STDIN_FILENO) != 0 && !arguments_.quiet)
      console_.note("loyd: reading from the terminal; Ctrl-D ends the input");
    session_.reading.on_progress = [this, total = total_bytes(inputs)](std::uint64_t bytes) {
      bytes_read_ = bytes;
      console_.show_progress(bytes, total);
    };
  }

  void open_one_input() {
    const std::string& path = arguments_.operands.front();
    open_inputs({path});
    if (session_.reading.inputs.size() > 1 && arguments_.command != "bench")
      fail("{} takes one file, but {} holds several", arguments_.command, escape(path));
  }

  Status answer_all() {
    choose_algorithm();
    open_inputs(arguments_.operands);
    return with_output([&] { loyd::solve(session_); });
  }

  Status with_output(const std::function<void()>& job) {
    OutputFile output(output_path(), session_.inputs);
    session_.output = &output;
    job();
    session_.output = nullptr;
    output.commit();
    if (arguments_.stats) print_stats();
    return status_;
  }

  void print_stats() {
    const std::string answers =
        fmt::format(" ({} YES, {} NO)", session_.solvable_cases, session_.cases - session_.solvable_cases);
    const double seconds = console_.seconds();
    console_.note(fmt::format("loyd: {}{}, {} bytes in {:.3f} s, {}/s; algorithm {}, vector level {}, {}",
                              plural(session_.cases, "case"), session_.reads_sequences() ? "" : answers, bytes_read_,
                              seconds, byte_count(static_cast<double>(bytes_read_) / seconds),
                              session_.question.algorithm->name, name_of(options().kernels->level),
                              plural(threads_, "thread")));
  }

  const Arguments& arguments_;
  unsigned threads_;
  std::optional<tbb::global_control> thread_limit_;
  Console console_;
  Session session_;
  Status status_ = Status::kOk;
  std::uint64_t bytes_read_ = 0;
};

}  // namespace

Status run_command(const Arguments& arguments) {
  const std::map<std::string_view, Status (CommandRun::*)()> jobs = {
      {"solve", &CommandRun::solve}, {"count", &CommandRun::count},     {"bench", &CommandRun::bench},
      {"gen", &CommandRun::gen},     {"answers", &CommandRun::answers}, {"validate", &CommandRun::validate},
      {"check", &CommandRun::check}, {"split", &CommandRun::split},     {"pick", &CommandRun::pick}};
  return (CommandRun(arguments).*jobs.at(arguments.command))();
}

}  // namespace loyd
