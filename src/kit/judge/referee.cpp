#include "judge/referee.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <filesystem>

#include "files/resources.hpp"

namespace loyd {
namespace {

constexpr std::string_view kOutputName = "output";

std::uint64_t hard_stack_limit() {
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  return stack.rlim_max;
}

Limits limits_of_solutions(Limits limits) {
  constexpr std::uint64_t kStackToStart = std::uint64_t{8} << 20;
  if (limits.is_stack_given && limits.stack_bytes > hard_stack_limit())
    fail("--stack must not exceed {}K, the most that the system allows here", hard_stack_limit() >> 10);
  // Each new thread reserves a stack of this size too, and the system refuses one that is larger than its memory.
  if (!limits.is_stack_given)
    limits.stack_bytes = std::max(kStackToStart, std::min<std::uint64_t>(limits.stack_bytes, usable_memory() / 2));
  return limits;
}

/// A solution can write to its standard input by opening /dev/stdin, so each run gets a copy of its own.
std::string fresh_copy(const std::string& input, const ScratchFolder& scratch) {
  std::string copy = scratch.path("stdin");
  std::error_code error;
  std::filesystem::remove(copy, error);
  if (!std::filesystem::copy_file(input, copy, error))
    fail_system("", "copy the input to the temporary folder", error.value());
  return copy;
}

/// What `action` throws, if anything. The input may be a copy, whose name means nothing to the user.
std::optional<Fault> fault_in(const CheckedFiles& files, const std::function<void()>& action) {
  std::optional<Fault> fault = fault_of(action);
  if (fault && fault->place.file == files.input.path) fault->place.file = files.input_name;
  return fault;
}

/// Throws the first error, among them those that `on_cases` adds.
void read_quietly(const Reading& reading, const std::function<void(Cases&)>& on_cases) {
  for_each_batch(reading, [&](Cases& cases) {
    on_cases(cases);
    cases.throw_first_error([](const Fault& /*warning*/) {});
    return Flow::kGoOn;
  });
}

}  // namespace

Referee::Referee(Runner& runner, const Problem& problem, const Reading& reading, Console& console)
    : runner_(runner),
      problem_(problem),
      limits_(limits_of_solutions(problem.limits)),
      checker_(reading, problem.answers, console),
      monitor_(reading, console) {}

/// Returns the most output that a solution may write, which is several times what any sensible answers take.
std::uint64_t Referee::read_through(const InputPath& input) const {
  constexpr std::uint64_t kSpareBytes = std::uint64_t{64} << 20;
  constexpr std::uint64_t kBytesOfWords = 64;
  constexpr std::uint64_t kMovesPerStep = 8;
  const AnswerStyle& style = problem_.answers;
  const std::uint64_t bytes_per_case = kBytesOfWords + style.format.most_bytes();
  const std::uint64_t bytes_per_step = style.shows_moves() ? kMovesPerStep * most_bytes_per_move(style.notation) : 0;
  std::uint64_t bytes = kSpareBytes;
  read_quietly(checker_.reading_of(input), [&](Cases& cases) {
    cases.for_each_run([&](Shape shape, std::size_t first, std::size_t end) {
      bytes += (end - first) * (bytes_per_case + bytes_per_step * shape.cells() * (shape.rows + shape.columns));
    });
  });
  return bytes;
}

Test Referee::prepare(const std::string& path, const std::string& name, const std::optional<std::string>& official) {
  Test test{{{path}, name, runner_.scratch.path(kOutputName), official}};
  CheckedFiles& files = test.files;
  const std::optional<Fault> fault = fault_in(files, [&] {
    test.most_output_bytes = read_through(files.input);
    if (official) {
      checker_.check({files.input, name, *official, official}, monitor_);
    } else if (problem_.answers.finds_shortest()) {
      // One search then serves all solutions, and a board that needs too many moves is found to be the input's fault.
      const Descriptor own = runner_.scratch.create("answers");
      checker_.answer(files.input, [&](std::string_view text) { own.write(text); });
      files.official = own.name();
    }
  });
  throw_if_any(fault);
  return test;
}

Judgement Referee::judge(const Solution& solution, const Test& test) {
  if (solution.command.empty()) return {Grade::kCompileError};
  const CheckedFiles& files = test.files;
  RunRequest request{fresh_copy(files.input.path, runner_.scratch), files.output, limits_, test.most_output_bytes};
  request.limits.memory_bytes += solution.runtime_bytes;
  request.limits.stack_bytes = std::min(limits_.stack_bytes, hard_stack_limit());
  runner_.scratch.create(kOutputName).close();
  Judgement judgement = runner_.supervisor.run(solution, request);
  const bool lacked_stack = request.limits.stack_bytes < std::min(limits_.stack_bytes, limits_.memory_bytes);
  if (lacked_stack && judgement.cause == "SIGSEGV") {
    fail_with(Status::kFailure, solution.name,
              fmt::format("it ended with SIGSEGV, but the system allows only {0}K of stack here; raise \"ulimit -Hs\", "
                          "or give --stack {0}K to judge with that",
                          request.limits.stack_bytes >> 10));
  }
  if (!judgement.is_accepted()) return judgement;

  const std::optional<Fault> fault = fault_in(files, [&] { checker_.check(files, monitor_); });
  if (!fault) return judgement;
  if (fault->place.file != files.output) throw FaultError(*fault);
  judgement.grade = Grade::kWrongAnswer;
  judgement.wrong_case = fault->place.case_number;
  if (judgement.wrong_case != 0) judgement.cause = fmt::format("case {}", judgement.wrong_case);
  judgement.detail = judgement.wrong_case != 0 ? judgement.cause + ": " + fault->message : fault->message;
  return judgement;
}

std::optional<Fault> Referee::broken_bound(const CheckedFiles& files, const Bounds& bounds) {
  Reading reading = checker_.reading_of(files.input);
  reading.query.bounds = bounds;
  reading.options.watched_byte = bounds.bytes;
  const auto check_answers = [&](Cases& cases) {
    check_solvable(cases, bounds);
    distance_check_.run(cases, reading.query);
  };
  return fault_in(files, [&] { read_quietly(reading, check_answers); });
}

std::optional<Fault> Referee::broken_layout(const CheckedFiles& files) const {
  Reading reading = checker_.reading_of(files.input);
  reading.options.strictness = Strictness::kExactLayout;
  return fault_in(files, [&] { read_quietly(reading, [](Cases& /*cases*/) {}); });
}

std::optional<Fault> Referee::wrong_official_answer(const CheckedFiles& files) {
  const std::optional<Fault> fault = fault_in(files, [&] {
    checker_.check({files.input, files.input_name, *files.official}, monitor_);
  });
  return fault && fault->place.file == files.official ? fault : std::nullopt;
}

}  // namespace loyd
