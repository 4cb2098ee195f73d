// Times one contestant on one sample.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <variant>

#include "bench/contestant.hpp"
#include "bench/sample.hpp"

namespace loyd {

struct RaceRules {
  const Kernels* kernels = &kernels_for(active_level());
  unsigned threads = 1;
  unsigned rounds = 3;
  double give_up_seconds = 5;  ///< the longest that one group of a sample may take
  /// The warm-up stops adding groups when all contestants together have taken this long, and so bounds each round.
  double round_seconds = 2;
};

/// Why a contestant has no time.
enum class SkipReason : std::uint8_t { kTooSlow, kQuadratic, kNeedsPermutation };

/// The seconds of one pass over some groups of a sample, or why there was none.
using PassTime = std::variant<double, SkipReason>;

/// A contestant's turn repeats its pass for this long, so that the clock and a stray interrupt matter little.
constexpr double kShortestTurnSeconds = 0.02;

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

class Timer {
 public:
  virtual ~Timer() = default;

  /// Counts one group once. Throws if a count is wrong.
  virtual PassTime warm_up(std::size_t group) = 0;
  /// Times the first `groups` groups.
  virtual PassTime time(std::size_t groups) = 0;
};

/// One thread's scratch memory, which the built-in algorithms use in turn.
struct CountingMemory {
  Counter counter;
  TallyList tallies;
};

/// `memories` has one for each thread of the rules.
std::unique_ptr<Timer> algorithm_timer(const Contestant& contestant, const Sample& sample, const RaceRules& rules,
                                       std::span<CountingMemory> memories);

/// A crash, a hang or a wrong count is thrown as a failure of the function's file. `while_waiting` is called now and
/// then.
std::unique_ptr<Timer> function_timer(const Contestant& contestant, const Sample& sample, const RaceRules& rules,
                                      std::function<void()> while_waiting);

}  // namespace loyd
