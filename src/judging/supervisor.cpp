#include "judging/supervisor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <csignal>
#include <map>
#include <system_error>

#include "io/descriptor.hpp"
#include "judging/descendants.hpp"

namespace loyd {
namespace {

using Excess = RunReport::Excess;
using Clock = std::chrono::steady_clock;

constexpr std::chrono::nanoseconds kTimeBetweenLooks = std::chrono::milliseconds(10);

int checked(int result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    checked(pipe2(ends.data(), O_CLOEXEC));
    from = {ends[0], ""};
    to = {ends[1], ""};
  }

  Descriptor from;
  Descriptor to;
};

double seconds_of(const timeval& time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

std::uint64_t peak_bytes_of(const rusage& usage) { return static_cast<std::uint64_t>(usage.ru_maxrss) << 10; }

/// A request for more than the machine or a runtime's heap has fails at once, and so never shows as memory in use.
bool tells_of_failed_allocation(std::string_view errors) {
  constexpr std::array<std::string_view, 3> kSigns = {"std::bad_alloc", "MemoryError", "memory allocation of"};
  return std::ranges::any_of(kSigns, [&](std::string_view sign) { return errors.find(sign) != std::string::npos; });
}

template <class Resource>
bool lower_limit(Resource resource, rlim_t value) {
  const rlimit limit{value, value};
  return setrlimit(resource, &limit) == 0;
}

/// What the child tells its parent before `exec`, and again if that fails. The last note counts.
struct StartNote {
  int error = 0;
  std::uint64_t own_bytes = 0;
};

/// Memory is watched and not limited: a failed allocation would look like any crash, and Java, Go and the sanitizers
/// reserve far more than they use.
[[noreturn]] void become_solution(char* const* words, const Limits& limits, std::array<int, 3> streams, int notes) {
  setsid();
  for (int stream = 0; const int source : streams) dup2(source, stream++);
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  lower_limit(RLIMIT_CORE, 0);
  // For a solution that outlives its supervisor.
  lower_limit(RLIMIT_CPU, static_cast<rlim_t>(std::ceil(limits.seconds)) + 1);
  lower_limit(RLIMIT_STACK, limits.stack_bytes);

  const auto tell = [&](StartNote note) { write_all(notes, {reinterpret_cast<const char*>(&note), sizeof note}); };
  // The first call of a function brings pages into memory. A trial that must fail gets them in before they are counted.
  tell({});
  execv("", words);
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  tell({.own_bytes = peak_bytes_of(usage)});
  execv(words[0], words);
  tell({.error = errno});
  _exit(127);
}

class Supervision {
 public:
  explicit Supervision(const RunRequest& request) : request_(request) {}

  RunReport run(int lifeline) {
    try {
      start();
      watch(lifeline);
      end_all();
      while (report_.excess != Excess::kOutput && copy_output()) continue;
      // A bound, for a writer that a system without adoption has let escape.
      for (int piece = 0; piece < 16 && keep_errors(); ++piece) continue;
      report_.seconds = std::max(report_.seconds, seen_seconds_);
      note_excess(report_.seconds);
    } catch (const std::system_error& error) {
      end_all();
      report_.own_error = error.code().value();
    }
    std::ranges::copy(error_tail_, report_.last_words.begin());
    return report_;
  }

 private:
  void start() {
    const Descriptor input(checked(open(request_.input_path.c_str(), O_RDONLY | O_CLOEXEC)), "");
    output_file_ = {checked(open(request_.output_path.c_str(), O_WRONLY | O_CLOEXEC)), ""};
    Pipe output;
    Pipe errors;
    Pipe notes;
    const std::vector<char*> words = exec_list(request_.command);
    solution_ = checked(fork());
    if (solution_ == 0) {
      become_solution(words.data(), request_.limits, {input.number(), output.to.number(), errors.to.number()},
                      notes.to.number());
    }
    notes.to = {};
    while (read(notes.from.number(), &start_note_, sizeof start_note_) > 0) report_.start_error = start_note_.error;
    output_ = std::move(output.from);
    errors_ = std::move(errors.from);
    for (const Descriptor* stream : {&output_, &errors_}) fcntl(stream->number(), F_SETFL, O_NONBLOCK);
  }

  void watch(int lifeline) {
    sigset_t all_but_child;
    sigfillset(&all_but_child);
    sigdelset(&all_but_child, SIGCHLD);
    const timespec pause{0, kTimeBetweenLooks.count()};
    Clock::time_point last_look = Clock::now();
    while (report_.excess == Excess::kNone && !has_ended()) {
      std::array<pollfd, 3> events = {{{lifeline, POLLIN}, {output_.number(), POLLIN}, {errors_.number(), POLLIN}}};
      ppoll(events.data(), events.size(), &pause, &all_but_child);
      if (events[0].revents != 0) return;
      if (events[1].revents != 0) copy_output();
      if (events[2].revents != 0) keep_errors();
      if (const Clock::time_point now = Clock::now(); now - last_look >= kTimeBetweenLooks)
        look(now - std::exchange(last_look, now));
    }
  }

  /// Reaps the orphans that have ended. The solution itself stays a zombie, so that no stranger gets its group's
  /// number.
  bool has_ended() {
    for (;;) {
      siginfo_t ended{};
      if (waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid == 0) return false;
      if (ended.si_pid == solution_) return true;
      reap(ended.si_pid, 0);
    }
  }

  void look(std::chrono::duration<double> since_last) {
    const std::vector<ProcessState> processes = descendants_.list();
    double seconds = report_.seconds;
    const double seen_before = seen_seconds_;
    for (const ProcessState& process : processes) {
      seconds += process.own_seconds + process.children_seconds;
      seen_seconds_ += process.own_seconds - std::exchange(seen_seconds_of_[process.id], process.own_seconds);
    }
    const bool is_idle = seen_seconds_ == seen_before && std::ranges::none_of(processes, is_at_work);
    if (std::exchange(was_idle_, is_idle) && is_idle) slept_ += since_last.count();
    // A look that catches a process as it starts or ends may count shared pages twice, so two in a row must agree.
    const std::uint64_t bytes = joint_memory(processes);
    report_.peak_bytes = std::max(report_.peak_bytes, std::min(bytes, std::exchange(last_bytes_, bytes)));
    note_excess(std::max(seconds, seen_seconds_));
  }

  void note_excess(double seconds) {
    if (report_.excess != Excess::kNone) return;
    if (report_.peak_bytes > request_.limits.memory_bytes) {
      report_.excess = Excess::kMemory;
    } else if (seconds > request_.limits.seconds) {
      report_.excess = Excess::kTime;
    } else if (slept_ > most_sleep(request_.limits)) {
      report_.excess = Excess::kSleep;
    }
  }

  /// Empty if nothing is there now. At its end the stream is closed, and `poll` then passes over it.
  std::string_view next_piece(Descriptor& stream) {
    const ssize_t size = read(stream.number(), piece_.data(), piece_.size());
    if (size == 0) stream = {};
    return {piece_.data(), size > 0 ? static_cast<std::size_t>(size) : 0};
  }

  bool copy_output() {
    const std::string_view piece = next_piece(output_);
    output_bytes_ += piece.size();
    if (output_bytes_ > request_.most_output_bytes) report_.excess = Excess::kOutput;
    if (!write_all(output_file_.number(), piece)) checked(-1);
    return !piece.empty();
  }

  bool keep_errors() {
    const std::string_view piece = next_piece(errors_);
    error_tail_ += piece;
    if (tells_of_failed_allocation(error_tail_)) report_.has_failed_to_allocate = true;
    error_tail_.erase(0, error_tail_.size() - std::min(error_tail_.size(), report_.last_words.size() - 1));
    return !piece.empty();
  }

  /// As `wait4`, and adds what the child has used to the report.
  pid_t reap(pid_t which, int options) {
    // `exec` adds a few pages to the forked copy, and Linux counts pages in steps that grow with the number of CPUs.
    constexpr std::uint64_t kSlackBytes = 512 << 10;
    int status = 0;
    rusage usage{};
    const pid_t child = wait4(which, &status, options, &usage);
    if (child <= 0) return child;
    if (child == solution_) report_.ending = Ending::from_wait_status(status);
    report_.seconds += seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
    // The system's peak covers the time before `exec` too. Only a higher one than that is the solution's.
    if (peak_bytes_of(usage) > start_note_.own_bytes + kSlackBytes)
      report_.peak_bytes = std::max(report_.peak_bytes, peak_bytes_of(usage));
    return child;
  }

  void end_all() {
    if (solution_ <= 0) return;
    kill(-solution_, SIGKILL);
    reap(solution_, 0);
    solution_ = 0;
    // What has left the group is now our child, or becomes so when its parent ends.
    for (pid_t child = 0; (child = reap(-1, WNOHANG)) >= 0;) {
      if (child == 0 && !end_children()) return;
    }
  }

  /// False if there is none that we can see and end.
  bool end_children() {
    std::vector<pid_t> ended;
    for (const ProcessState& process : descendants_.list()) {
      // The number of a child cannot pass to a stranger before we reap it. That of a grandchild can.
      siginfo_t unused{};
      const bool is_child = waitid(P_PID, static_cast<id_t>(process.id), &unused, WEXITED | WNOHANG | WNOWAIT) == 0;
      if (is_child && kill(process.id, SIGKILL) == 0) ended.push_back(process.id);
    }
    for (const pid_t child : ended) reap(child, 0);
    return !ended.empty();
  }

  const RunRequest& request_;
  RunReport report_;
  pid_t solution_ = 0;  ///< also the number of its process group
  StartNote start_note_;
  Descendants descendants_;
  Descriptor output_;
  Descriptor errors_;
  Descriptor output_file_;
  std::uint64_t output_bytes_ = 0;
  std::string error_tail_;
  /// The system forgets the time of a child whose parent ignores SIGCHLD, so each process's last reading is kept.
  std::map<pid_t, double> seen_seconds_of_;
  double seen_seconds_ = 0;
  bool was_idle_ = false;
  double slept_ = 0;
  std::uint64_t last_bytes_ = 0;
  std::array<char, std::size_t{64} << 10> piece_;
};

}  // namespace

void become_supervisor() {
  // Away from the terminal, Ctrl-Z cannot stop the watch, and a signal to the job's group cannot cut the clean-up
  // short.
  setsid();
  adopt_orphans();
  std::signal(SIGCHLD, [](int /*number*/) {});  // It only has to interrupt `ppoll`.
}

RunReport supervise(const RunRequest& request, int lifeline) { return Supervision(request).run(lifeline); }

}  // namespace loyd
