// One run of a solution under limits, as the process that is its parent sees it.
#pragma once

#include <array>
#include <cstdint>

#include "io/subprocess.hpp"
#include "problem/limits.hpp"

namespace loyd {

struct RunRequest {
  CommandWords command;  ///< its first word is a path
  std::string input_path;
  std::string output_path;  ///< of an empty file
  Limits limits;
  std::uint64_t most_output_bytes = 0;
};

/// It goes from one process to another as plain bytes.
struct RunReport {
  enum class Excess : std::uint8_t { kNone, kOutput, kMemory, kTime, kSleep };

  int start_error = 0;  ///< the errno with which the solution could not be started
  int own_error = 0;    ///< the errno with which the supervisor failed, as on a full disk
  Excess excess = Excess::kNone;
  Ending ending;
  bool has_failed_to_allocate = false;  ///< as its standard error tells
  double seconds = 0;                   ///< of CPU time, in all its processes
  std::uint64_t peak_bytes = 0;
  std::array<char, 512> last_words{};  ///< the end of its standard error, up to a zero
};

/// How long a solution may do nothing. Waiting for a busy CPU does not count.
inline double most_sleep(const Limits& limits) { return 2 * limits.seconds + 0.5; }

/// Prepares a forked process, whose signals must be blocked, for `supervise`.
void become_supervisor();

/// Runs the solution until it ends, passes a limit, or `lifeline` closes. No descendant of this process is left then.
RunReport supervise(const RunRequest& request, int lifeline);

}  // namespace loyd
