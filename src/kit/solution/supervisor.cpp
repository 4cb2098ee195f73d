#include "solution/supervisor.hpp"

#include <fcntl.h>
#include <fmt/ranges.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/stopwatch.hpp"
#include "solution/descendants.hpp"

namespace loyd {
namespace {

constexpr std::string_view kRunning = "run a solution and keep its output";
constexpr std::string_view kBetweenWords("\0", 1);

Descriptor open_for_run(const std::string& path, int flags) {
  const int number = open(path.c_str(), flags | O_CLOEXEC);
  if (number < 0) fail_system("", kRunning);
  return {number, ""};
}

/// A request for more memory than the machine or a runtime's heap has fails at once, and so never shows as memory in
/// use.
bool tells_of_failed_allocation(std::string_view errors) {
  constexpr std::array<std::string_view, 3> kSigns = {"std::bad_alloc", "MemoryError", "memory allocation of"};
  return std::ranges::any_of(kSigns, [&](std::string_view sign) { return errors.find(sign) != std::string::npos; });
}

/// The number of a child that has ended, 0 if all still run, or -1 if there is no such child. None is reaped.
pid_t ended_child(idtype_t kind, pid_t id) {
  siginfo_t ended{};
  return waitid(kind, static_cast<id_t>(id), &ended, WEXITED | WNOHANG | WNOWAIT) == 0 ? ended.si_pid : -1;
}

/// What the child tells the supervisor before `exec`, and again if that fails. The last note counts.
struct StartNote {
  int error = 0;
  std::uint64_t bytes_before_exec = 0;
};

/// Memory is watched and not limited: a failed allocation would look like any crash, and Java, Go and the sanitizers
/// reserve far more than they use.
void exec_within_limits(const CommandWords& command, const Limits& limits, int input, Channel& parent) {
  const std::vector<char*> words = exec_list(command);
  dup2(input, STDIN_FILENO);
  // The limit on CPU time is for a program that outlives its supervisor.
  const rlim_t seconds = static_cast<rlim_t>(std::ceil(limits.seconds)) + 1;
  const rlimit time{seconds, seconds};
  const rlimit stack{limits.stack_bytes, limits.stack_bytes};
  setrlimit(RLIMIT_CPU, &time);
  setrlimit(RLIMIT_STACK, &stack);
  // The first calls of `send` and `execv` bring pages into memory, which must not count as the program's. So both are
  // called once, to no effect, before the memory is measured.
  parent.send(StartNote());
  execv("", words.data());
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  parent.send(StartNote{.bytes_before_exec = static_cast<std::uint64_t>(usage.ru_maxrss) << 10});
  execv(words[0], words.data());
  parent.send(StartNote{.error = errno});
}

/// One run, as the supervisor sees it. No descendant of the supervisor outlives it.
class SupervisedRun {
 public:
  SupervisedRun(const CommandWords& command, const RunRequest& request)
      : request_(request),
        input_(open_for_run(request.input_path, O_RDONLY)),
        output_(open_for_run(request.output_path, O_WRONLY)),
        program_([&](Channel& parent) { exec_within_limits(command, request.limits, input_.number(), parent); }) {
    while (program_.channel().receive(start_note_)) continue;
  }
  SupervisedRun(const SupervisedRun&) = delete;
  SupervisedRun& operator=(const SupervisedRun&) = delete;
  ~SupervisedRun() { end_all_processes(); }

  [[nodiscard]] int start_error() const { return start_note_.error; }

  /// The run is cut short if `client` closes.
  Judgement watch(const Channel& client) {
    constexpr std::chrono::milliseconds kTimeBetweenSamples(10);
    Stopwatch since_sample;
    while (judgement_.is_accepted() && !has_ended() && !program_.wait_for(client, kTimeBetweenSamples)) {
      copy_output();
      read_errors();
      if (std::chrono::duration<double>(since_sample.seconds()) >= kTimeBetweenSamples)
        take_sample(std::exchange(since_sample, {}).seconds());
    }
    const Ending ending = end_all_processes();
    while (output_bytes_ <= request_.most_output_bytes && copy_output()) continue;
    // Where orphans cannot be adopted, one that has escaped may write for ever.
    for (int piece = 0; piece < 16 && read_errors(); ++piece) continue;
    const double cpu_seconds = std::max(reaped_seconds_, seen_seconds_);
    check_limits(cpu_seconds);
    if (judgement_.is_accepted() && !ending.is_success()) judgement_ = judge_crash(ending);
    judgement_.seconds = cpu_seconds;
    // A short run's peak cannot be measured below that of the forked process that it replaces, which is about 1 MiB.
    judgement_.peak_bytes = std::max(peak_bytes_, std::uint64_t{1} << 20);
    return judgement_;
  }

 private:
  /// Reaps the orphans that have ended. The program stays a zombie, so that no stranger gets its group's number.
  bool has_ended() {
    pid_t child = 0;
    while ((child = ended_child(P_ALL, 0)) > 0 && child != program_.id()) add_usage(reap(child));
    return child > 0;
  }

  void take_sample(double since_last_sample) {
    const std::vector<ProcessState> processes = descendants_.list();
    double seconds = reaped_seconds_;
    const double seen_before = seen_seconds_;
    for (const ProcessState& process : processes) {
      seconds += process.own_seconds + process.children_seconds;
      seen_seconds_ += process.own_seconds - std::exchange(seen_seconds_of_[process.id], process.own_seconds);
    }
    // A sample may catch a process as it starts or ends, and then misjudge its state or count shared pages twice. So
    // two samples in a row must agree.
    const bool is_idle = seen_seconds_ == seen_before && std::ranges::none_of(processes, is_at_work);
    if (std::exchange(was_idle_, is_idle) && is_idle) idle_seconds_ += since_last_sample;
    const std::uint64_t bytes = joint_memory(processes);
    peak_bytes_ = std::max(peak_bytes_, std::min(bytes, std::exchange(last_bytes_, bytes)));
    check_limits(std::max(seconds, seen_seconds_));
  }

  /// The first limit that is exceeded gives the verdict.
  void check_limits(double cpu_seconds) {
    if (!judgement_.is_accepted()) return;
    const Limits& limits = request_.limits;
    const double most_idle_seconds = 2 * limits.seconds + 0.5;
    if (peak_bytes_ > limits.memory_bytes) {
      judgement_ = {Grade::kMemoryLimit, "",
                    fmt::format("it used more than {} KiB of memory", limits.memory_bytes >> 10)};
    } else if (cpu_seconds > limits.seconds) {
      judgement_ = {Grade::kTimeLimit, "", fmt::format("it used more than {:g} s of CPU time", limits.seconds)};
    } else if (idle_seconds_ > most_idle_seconds) {
      judgement_ = {Grade::kTimeLimit, "idle", fmt::format("it was idle for {:g} s", most_idle_seconds)};
    }
  }

  [[nodiscard]] Judgement judge_crash(const Ending& ending) const {
    constexpr std::size_t kMostShown = 160;
    std::string_view line = last_error_line(java_exception_.empty() ? errors_ : java_exception_);
    line = line.substr(0, std::min(kMostShown, line.find('\0')));
    const std::string crash =
        "it ended with " + ending.text() + (line.empty() ? "" : ", after \"" + escape(line) + '"');
    if (has_failed_to_allocate_) return {Grade::kMemoryLimit, "", crash};
    return {Grade::kRuntimeError, ending.text(), crash};
  }

  bool copy_output() {
    const std::string_view piece = program_.read_output();
    output_bytes_ += piece.size();
    if (const std::uint64_t most = request_.most_output_bytes; output_bytes_ > most)
      judgement_ = {Grade::kWrongAnswer, "flood", fmt::format("it wrote more than {} MiB of output", most >> 20)};
    if (!write_all(output_.number(), piece)) fail_system("", kRunning);
    return !piece.empty();
  }

  bool read_errors() {
    if (!program_.read_errors(errors_)) return false;
    if (tells_of_failed_allocation(errors_)) has_failed_to_allocate_ = true;
    if (const std::size_t start = errors_.rfind("Exception in thread \""); start != std::string::npos)
      java_exception_ = errors_.substr(start, errors_.find('\n', start) - start);
    return true;
  }

  void add_usage(const Ending& child) {
    // `exec` adds a few pages to the forked copy, and Linux counts pages in steps that grow with the number of CPUs.
    constexpr std::uint64_t kSlackBytes = 512 << 10;
    reaped_seconds_ += child.cpu_seconds;
    // The system's peak covers the time before `exec` too. Only a higher peak than that is the program's.
    if (child.peak_bytes > start_note_.bytes_before_exec + kSlackBytes)
      peak_bytes_ = std::max(peak_bytes_, child.peak_bytes);
  }

  /// Returns how the program itself ended.
  Ending end_all_processes() {
    const Ending ending = program_.end();
    add_usage(ending);
    // What has left the program's group is now our child, or becomes so when its parent ends.
    for (bool has_found_one = true; has_found_one && ended_child(P_ALL, 0) >= 0;) {
      std::vector<pid_t> killed;
      for (const ProcessState& process : descendants_.list()) {
        // The number of a child cannot pass to a stranger before we reap it. That of a grandchild can.
        if (ended_child(P_PID, process.id) >= 0 && kill(process.id, SIGKILL) == 0) killed.push_back(process.id);
      }
      for (const pid_t child : killed) add_usage(reap(child));
      has_found_one = !killed.empty();
    }
    return ending;
  }

  const RunRequest& request_;
  Descriptor input_;
  Descriptor output_;
  Process program_;
  StartNote start_note_;
  Judgement judgement_;
  Descendants descendants_;
  std::string errors_;
  std::string java_exception_;  ///< the first line of a stack trace, which says more than the last
  bool has_failed_to_allocate_ = false;
  std::uint64_t output_bytes_ = 0;
  std::uint64_t peak_bytes_ = 0;
  std::uint64_t last_bytes_ = 0;
  double reaped_seconds_ = 0;
  /// The system forgets the time of a child whose parent ignores SIGCHLD, so each process's last reading is kept.
  std::map<pid_t, double> seen_seconds_of_;
  double seen_seconds_ = 0;  ///< the sum of those readings
  double idle_seconds_ = 0;  ///< waiting for a busy CPU does not count
  bool was_idle_ = false;
};

/// The supervisor's whole life. It blocks all signals, so that none cuts its clean-up short.
void serve_runs(Channel& client) {
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, nullptr);
  std::signal(SIGCHLD, [](int /*number*/) {});  // A handler lets the signal end a wait.
  adopt_orphans();
  RunRequest request;
  for (std::string words;
       client.receive(words, request.input_path, request.output_path, request.limits, request.most_output_bytes);) {
    const std::vector<std::string_view> command = split_at(words, kBetweenWords);
    try {
      SupervisedRun run({command.begin(), command.end()}, request);
      const Judgement made = run.watch(client);
      client.send(std::string(), run.start_error(), made.grade, made.cause, made.detail, made.seconds, made.peak_bytes);
    } catch (const FaultError& error) {
      client.send(error.fault().message);
    }
  }
}

}  // namespace

Supervisor::Supervisor() : process_(serve_runs, Process::Stop::kCloseChannel) {}

Judgement Supervisor::run(const Solution& solution, const RunRequest& request) {
  Channel& channel = process_.channel();
  channel.send(fmt::to_string(fmt::join(solution.command, kBetweenWords)), request.input_path, request.output_path,
               request.limits, request.most_output_bytes);
  std::string failure;
  if (channel.receive(failure) && !failure.empty()) fail("{}", failure);
  int start_error = 0;
  Judgement made;
  if (!channel.receive(start_error, made.grade, made.cause, made.detail, made.seconds, made.peak_bytes))
    fail("the process that watches the solutions was killed");
  if (start_error != 0) fail_to_start(solution.name, start_error);
  return made;
}

}  // namespace loyd
