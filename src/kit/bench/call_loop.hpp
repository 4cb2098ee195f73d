// The loop that calls a contestant and times it. It is the same for a built-in algorithm and a user's function, and
// runs in a process for that contestant alone.
#pragma once

#include "base/stopwatch.hpp"
#include "bench/contestant.hpp"
#include "bench/sample.hpp"
#include "process/process.hpp"

namespace loyd {

/// What a contestant's process is asked to do: passes over some groups of the sample that it inherited.
struct CallRequest {
  std::size_t first_group = 0;
  std::size_t end_group = 0;
  double least_seconds = 0;    ///< 0: one pass
  double give_up_seconds = 0;  ///< for a group; then SIGALRM ends the process
};

/// What one pass over some groups takes.
struct PassCost {
  double seconds = 0;
  double cpu_seconds = 0;
  std::uint64_t peak_bytes = 0;  ///< in all passes so far, without the input
};

/// What a built-in algorithm returns for values that it does not take.
constexpr std::uint64_t kNoCount = ~std::uint64_t{0};

/// The last call. The log lies in memory that both processes share, so it can be read after a crash.
struct CallLog {
  std::size_t group = 0;
  std::size_t item = 0;
  std::optional<std::uint64_t> wrong_count;  ///< of that item
  PassCost cost;
};

/// The life of a contestant's process. It sends `true` whenever it is ready for a request. If it cannot go on, it says
/// why on standard error. The contestant gets its copies of the values in `room`, which must be larger than any group.
void serve_calls(const Contestant& contestant, const Sample& sample, std::span<Value> room, Channel& parent,
                 CallLog& log);

/// What the loop takes for each call of a function that does nothing.
double empty_call_seconds();

}  // namespace loyd
