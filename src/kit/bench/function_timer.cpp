// Times a user's function, and says what is wrong with one that fails.
#include <sys/mman.h>

#include <numeric>

#include "bench/function_calls.hpp"
#include "bench/timer.hpp"

namespace loyd {
namespace {

std::shared_ptr<CallLog> new_shared_log() {
  void* memory = mmap(nullptr, sizeof(CallLog), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) fail_system("", "start a process");
  return {new (memory) CallLog, [](CallLog* log) { munmap(log, sizeof(CallLog)); }};
}

/// The process that calls a user's function. It is a fork, so no other thread may be running when one is made.
class FunctionProcess {
 public:
  /// Throws if the function cannot be loaded.
  FunctionProcess(const Contestant& function, const Sample& sample, std::function<void()> while_waiting)
      : while_waiting_(std::move(while_waiting)),
        process_([&](Channel& parent) { serve_calls(function.library, sample, parent, *log_); }) {
    const std::optional<Ending> ending = wait_until_ready();
    if (!ending) return;
    const bool is_explained = !last_error().empty() && ending->signal == 0;
    fail_with(Status::kFailure, function.file,
              "cannot be loaded: " + (is_explained ? last_error() : "its start-up code ended with " + ending->text()));
  }

  /// Waits for the calls to be made. Returns how the process ended, if it did.
  std::optional<Ending> run(const CallRequest& request) {
    errors_.clear();
    process_.channel().send(request);  // If the process has gone, the wait finds that out.
    return wait_until_ready();
  }

  [[nodiscard]] const CallLog& log() const { return *log_; }
  [[nodiscard]] std::string last_error() const { return escape(last_error_line(errors_).substr(0, 400)); }

 private:
  std::optional<Ending> wait_until_ready() {
    for (bool has_news = false; !has_news; while_waiting_()) {
      has_news = process_.wait_for(process_.channel(), std::chrono::milliseconds(200));
      while (process_.read_errors(errors_)) continue;
      process_.read_output();
    }
    bool is_ready = false;
    return process_.channel().receive(is_ready) ? std::nullopt : std::optional(process_.end());
  }

  std::function<void()> while_waiting_;
  std::shared_ptr<CallLog> log_ = new_shared_log();
  std::string errors_;
  Process process_;
};

class FunctionTimer : public Timer {
 public:
  FunctionTimer(const Contestant& function, const Sample& sample, const RaceRules& rules,
                std::function<void()> while_waiting)
      : function_(function),
        sample_(sample),
        rules_(rules),
        while_waiting_(std::move(while_waiting)),
        process_(function, sample, while_waiting_) {}

  PassTime warm_up(std::size_t group) override { return run({group, group + 1, 0, rules_.give_up_seconds}); }

  /// A function that was just within the limit in the warm-up must not be lost to noise now.
  PassTime time(std::size_t groups) override {
    return run({0, groups, kShortestTurnSeconds, 2 * rules_.give_up_seconds});
  }

 private:
  PassTime run(const CallRequest& request) {
    const std::optional<Ending> ending = process_.run(request);
    const CallLog& log = process_.log();
    if (ending && ending->signal == SIGALRM) {
      refuse_if_it_hangs();
      return SkipReason::kTooSlow;
    }
    if (ending) {
      const std::string words = process_.last_error();
      refuse(fmt::format("{} {} on {}{}{}", ending->signal != 0 ? "crashed with" : "ended its process with",
                         ending->text(), last_case(), words.empty() ? "" : ": ", words));
    }
    if (log.wrong_count) {
      refuse(fmt::format("gives {} for {}, which has {}", *log.wrong_count, last_case(),
                         plural(sample_.groups[log.group].answers[log.item].inversions, "inversion")));
    }
    return log.seconds;
  }

  /// A function that is merely slow still finishes a short sequence: the one that it was at, if that is short.
  void refuse_if_it_hangs() const {
    constexpr std::size_t kShort = 1000;
    constexpr double kAmpleSeconds = 2;
    CallArguments arguments;
    arguments.copy(sample_, sample_.groups[process_.log().group], 1);
    std::span<const Value> values = arguments[process_.log().item];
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
        FunctionProcess(function_, trial, while_waiting_).run({0, 1, 0, kAmpleSeconds});
    if (ending && ending->signal == SIGALRM) refuse("hangs: it does not return for " + name);
  }

  [[nodiscard]] std::string last_case() const {
    return sample_.name_of_case(sample_.groups[process_.log().group], process_.log().item);
  }

  [[noreturn]] void refuse(const std::string& what) const {
    fail_with(Status::kFailure, function_.file, "count_inversions " + what);
  }

  const Contestant& function_;
  const Sample& sample_;
  const RaceRules& rules_;
  std::function<void()> while_waiting_;
  FunctionProcess process_;
};

}  // namespace

std::unique_ptr<Timer> function_timer(const Contestant& contestant, const Sample& sample, const RaceRules& rules,
                                      std::function<void()> while_waiting) {
  return std::make_unique<FunctionTimer>(contestant, sample, rules, std::move(while_waiting));
}

}  // namespace loyd
