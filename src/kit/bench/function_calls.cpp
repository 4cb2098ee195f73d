#include "bench/function_calls.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/parallel.hpp"
#include "bench/timer.hpp"

namespace loyd {
namespace {

using UserFunction = std::uint64_t(std::int64_t* values, std::size_t count);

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

class Caller {
 public:
  Caller(UserFunction* function, const Sample& sample, CallLog& log)
      : function_(function), sample_(sample), log_(log) {}

  /// Stops at a wrong count.
  void serve(const CallRequest& request) {
    const Stopwatch watch;
    double seconds = 0;
    std::size_t passes = 0;
    do {
      for (std::size_t group = request.first_group; group < request.end_group; ++group) {
        set_alarm(request.give_up_seconds);
        log_.group = group;
        seconds += time_group(sample_.groups[group], request.least_seconds > 0 && is_quick_);
        if (log_.wrong_count) return;
      }
      ++passes;
    } while (watch.seconds() < request.least_seconds);
    log_.seconds = seconds / static_cast<double>(passes);
    is_quick_ = log_.seconds < kQuickSeconds;
  }

 private:
  /// A pass that is shorter than this is repeated between two looks at the clock, whose own time would count.
  static constexpr double kQuickSeconds = 1e-4;
  static constexpr std::size_t kElementsBetweenLooks = 4096;

  /// Every call is checked, since a function that keeps state may be right only the first time.
  double time_group(const Sample::Group& group, bool may_repeat) {
    const std::size_t repeats = may_repeat ? divide_up(kElementsBetweenLooks, group.elements + group.items) : 1;
    arguments_.copy(sample_, group, repeats);
    const Stopwatch watch;
    for (std::size_t first = 0; first < repeats * group.items; first += group.items) {
      for (std::size_t item = 0; item < group.items; ++item) {
        log_.item = item;
        const std::span<Value> values = arguments_[first + item];
        const std::uint64_t count = function_(values.data(), values.size());
        if (count == group.answers[item].inversions) continue;
        log_.wrong_count = count;
        return 0;
      }
    }
    return watch.seconds() / static_cast<double>(repeats);
  }

  UserFunction* function_;
  const Sample& sample_;
  CallLog& log_;
  CallArguments arguments_;
  bool is_quick_ = false;
};

}  // namespace

void CallArguments::copy(const Sample& sample, const Sample::Group& group, std::size_t repeats) {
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

void serve_calls(const std::string& library, const Sample& sample, Channel& parent, CallLog& log) {
  dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
  try {
    Caller caller(load_function(library), sample, log);
    for (CallRequest request;; caller.serve(request)) {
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

}  // namespace loyd
