// Times a user's function, and says what is wrong with one that fails. It is called in a forked process, so that
// nothing it does can harm the benchmark.
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/parallel.hpp"
#include "bench/timer.hpp"
#include "process/process.hpp"

namespace loyd {
namespace {

using UserFunction = std::uint64_t(std::int64_t* values, std::size_t count);

/// What the function's process is asked to do: passes over some groups of the sample that it inherited.
struct CallRequest {
  std::size_t first_group = 0;
  std::size_t end_group = 0;
  double least_seconds = 0;    ///< 0: one pass
  double give_up_seconds = 0;  ///< for a group; then SIGALRM ends the process
};

/// The last call. The log lies in memory that both processes share, so it can be read after a crash.
struct CallLog {
  std::size_t group = 0;
  std::size_t item = 0;
  std::optional<std::uint64_t> wrong_count;  ///< of that item
  double seconds = 0;                        ///< of one pass
};

/// Items as the function gets them: a sequence as it is, and a board without its blank.
class CallArguments {
 public:
  /// Makes fresh copies, in which the group's items come `repeats` times.
  void copy(const Sample& sample, const Sample::Group& group, std::size_t repeats) {
    values_.clear();
    values_.reserve(repeats * group.elements + 1);  // Even an empty sequence gets a pointer that is not null.
    starts_.assign(1, 0);
    for (; repeats > 0; --repeats) {
      if (sample.is_sequence) {
        values_.insert(values_.end(), group.values.data(), group.values.data() + group.elements);
      } else {
        std::ranges::remove_copy(std::span(group.tiles).first(group.elements), std::back_inserter(values_), 0U);
      }
      for (const Run& run : group.runs) {
        const std::size_t size = run.shape.cells() - (sample.is_sequence ? 0 : 1);
        for (std::size_t index = 0; index < run.cases; ++index) starts_.push_back(starts_.back() + size);
      }
    }
  }

  std::span<Value> operator[](std::size_t index) {
    return {values_.data() + starts_[index], starts_[index + 1] - starts_[index]};
  }

 private:
  std::vector<Value> values_;
  std::vector<std::size_t> starts_;
};

/// 0 seconds turn the alarm off.
void set_alarm(double seconds) {
  itimerval timer{};
  timer.it_value.tv_sec = static_cast<time_t>(seconds);
  timer.it_value.tv_usec = static_cast<suseconds_t>((seconds - std::floor(seconds)) * 1e6);
  setitimer(ITIMER_REAL, &timer, nullptr);
}

[[noreturn]] void exit_because(std::string_view reason) {
  Console::print(fmt::format("\n{}\n", reason));
  _exit(EXIT_FAILURE);
}

UserFunction* load_function(const std::string& library) {
  constexpr double kSecondsToLoad = 10;
  set_alarm(kSecondsToLoad);
  void* handle = dlopen(library.c_str(), RTLD_NOW);
  if (handle == nullptr) {
    const std::string_view reason = dlerror();
    exit_because(reason.substr(reason.starts_with(library + ": ") ? library.size() + 2 : 0));
  }
  void* function = dlsym(handle, "count_inversions");
  if (function == nullptr)
    exit_because("it has no function extern \"C\" uint64_t count_inversions(int64_t* values, size_t n)");
  return reinterpret_cast<UserFunction*>(function);
}

/// Returns the seconds that the calls for a group take once. It stops at a wrong count: every call is checked,
/// since a function that keeps state may be right only the first time.
double time_calls(UserFunction* function, const Sample::Group& group, CallArguments& arguments, std::size_t repeats,
                  CallLog& log) {
  const Stopwatch watch;
  for (std::size_t first = 0; first < repeats * group.items; first += group.items) {
    for (std::size_t item = 0; item < group.items; ++item) {
      log.item = item;
      const std::span<Value> values = arguments[first + item];
      const std::uint64_t count = function(values.data(), values.size());
      if (count == group.answers[item].inversions) continue;
      log.wrong_count = count;
      return 0;
    }
  }
  return watch.seconds() / static_cast<double>(repeats);
}

void serve_request(UserFunction* function, const Sample& sample, const CallRequest& request, CallArguments& arguments,
                   CallLog& log) {
  // After a very short pass, each group is repeated between two readings of the clock, whose own time would count.
  constexpr double kShortSeconds = 1e-4;
  constexpr std::size_t kElementsBetweenReadings = 4096;
  const bool is_short = request.least_seconds > 0 && log.seconds < kShortSeconds;
  double seconds = 0;
  std::size_t passes = 0;
  for (const Stopwatch watch; passes == 0 || watch.seconds() < request.least_seconds; ++passes) {
    for (std::size_t index = request.first_group; index < request.end_group; ++index) {
      const Sample::Group& group = sample.groups[index];
      const std::size_t repeats = is_short ? divide_up(kElementsBetweenReadings, group.elements + group.items) : 1;
      set_alarm(request.give_up_seconds);
      log.group = index;
      arguments.copy(sample, group, repeats);
      seconds += time_calls(function, group, arguments, repeats, log);
      if (log.wrong_count) return;
    }
  }
  log.seconds = seconds / static_cast<double>(passes);
}

/// The life of the function's process. It sends `true` whenever it is ready for a request. If it cannot go on, it says
/// why on standard error.
void serve_calls(const std::string& library, const Sample& sample, Channel& parent, CallLog& log) {
  dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
  try {
    UserFunction* const function = load_function(library);
    CallArguments arguments;
    for (CallRequest request;; serve_request(function, sample, request, arguments, log)) {
      set_alarm(0);
      if (!parent.send(true) || !parent.receive(request)) return;
    }
  } catch (const std::exception& error) {
    Console::print(fmt::format("\nuncaught exception: {}\n", error.what()));
  } catch (...) {
    Console::print("\nuncaught exception\n");
  }
  std::abort();
}

std::shared_ptr<CallLog> new_shared_log() {
  void* memory = mmap(nullptr, sizeof(CallLog), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) fail_system("", "start a process");
  return {new (memory) CallLog, [](CallLog* log) { munmap(log, sizeof(CallLog)); }};
}

class FunctionTimer : public Timer {
 public:
  /// This forks, so no other thread may be running. Throws if the function cannot be loaded.
  FunctionTimer(const Contestant& function, const Sample& sample, const RaceRules& rules,
                std::function<void()> while_waiting)
      : function_(function), sample_(sample), rules_(rules), while_waiting_(std::move(while_waiting)) {
    const std::optional<Ending> ending = wait_until_ready();
    if (!ending) return;
    const bool is_explained = !last_error().empty() && ending->signal == 0;
    fail_with(Status::kFailure, function.file,
              "cannot be loaded: " + (is_explained ? last_error() : "its start-up code ended with " + ending->text()));
  }

  PassTime warm_up(std::size_t group) override { return run({group, group + 1, 0, rules_.give_up_seconds}); }

  /// The limit is doubled, so that a function that was just within it in the warm-up is not lost to noise now.
  PassTime time(std::size_t groups) override {
    return run({0, groups, kShortestTurnSeconds, 2 * rules_.give_up_seconds});
  }

 private:
  /// Returns how the process ended, if it did.
  std::optional<Ending> wait_until_ready() {
    for (bool has_news = false; !has_news; while_waiting_()) {
      has_news = process_.wait_for(process_.channel(), std::chrono::milliseconds(200));
      while (process_.read_errors(errors_)) continue;
      process_.read_output();
    }
    bool is_ready = false;
    return process_.channel().receive(is_ready) ? std::nullopt : std::optional(process_.end());
  }

  std::optional<Ending> make_calls(const CallRequest& request) {
    errors_.clear();
    process_.channel().send(request);  // If the process has gone, the wait finds that out.
    return wait_until_ready();
  }

  PassTime run(const CallRequest& request) {
    const std::optional<Ending> ending = make_calls(request);
    if (ending && ending->signal == SIGALRM) {
      refuse_if_it_hangs();
      return SkipReason::kTooSlow;
    }
    if (ending) {
      refuse(fmt::format("{} {} on {}{}{}", ending->signal != 0 ? "crashed with" : "ended its process with",
                         ending->text(), last_case(), last_error().empty() ? "" : ": ", last_error()));
    }
    if (log_->wrong_count) {
      refuse(fmt::format("gives {} for {}, which has {}", *log_->wrong_count, last_case(),
                         plural(sample_.groups[log_->group].answers[log_->item].inversions, "inversion")));
    }
    return log_->seconds;
  }

  /// A function that is merely slow still finishes a short sequence: the one that it was at, if that is short.
  void refuse_if_it_hangs() const {
    constexpr std::size_t kShort = 1000;
    constexpr double kAmpleSeconds = 2;
    CallArguments arguments;
    arguments.copy(sample_, sample_.groups[log_->group], 1);
    std::span<const Value> values = arguments[log_->item];
    std::string name = last_case();
    std::array<Value, 100> falling;
    if (values.size() > kShort) {
      std::iota(falling.rbegin(), falling.rend(), 1);
      values = falling;
      name += fmt::format(", nor for the numbers from {} down to 1", falling.size());
    }
    Sample trial;
    trial.add_sequence(values, 0);  // The count does not matter here.
    const std::optional<Ending> ending =
        FunctionTimer(function_, trial, rules_, while_waiting_).make_calls({0, 1, 0, kAmpleSeconds});
    if (ending && ending->signal == SIGALRM) refuse("hangs: it does not return for " + name);
  }

  [[nodiscard]] std::string last_case() const { return sample_.name_of_case(sample_.groups[log_->group], log_->item); }
  [[nodiscard]] std::string last_error() const { return escape(last_error_line(errors_).substr(0, 400)); }

  [[noreturn]] void refuse(const std::string& what) const {
    fail_with(Status::kFailure, function_.file, "count_inversions " + what);
  }

  const Contestant& function_;
  const Sample& sample_;
  const RaceRules& rules_;
  std::function<void()> while_waiting_;
  std::shared_ptr<CallLog> log_ = new_shared_log();
  std::string errors_;
  Process process_{[this](Channel& parent) { serve_calls(function_.library, sample_, parent, *log_); }};
};

}  // namespace

std::unique_ptr<Timer> function_timer(const Contestant& contestant, const Sample& sample, const RaceRules& rules,
                                      std::function<void()> while_waiting) {
  return std::make_unique<FunctionTimer>(contestant, sample, rules, std::move(while_waiting));
}

}  // namespace loyd
