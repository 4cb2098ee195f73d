// Runs programs within limits. Their parent is the supervisor: a copy of this process that measures them, and that ends
// all of their processes when this one goes, even by SIGKILL.
#pragma once

#include "problem/limits.hpp"
#include "process/program.hpp"

namespace loyd {

struct RunRequest {
  CommandWords command;  ///< its first word is a path
  std::string input_path;
  std::string output_path;  ///< of an empty file
  Limits limits;
  std::uint64_t most_output_bytes = 0;
};

enum class ExceededLimit : std::uint8_t { kNone, kOutput, kMemory, kCpuTime, kIdleTime };

struct RunReport {
  int start_error = 0;  ///< the errno with which the program could not be started
  ExceededLimit exceeded = ExceededLimit::kNone;
  Ending ending;                            ///< with the CPU time and memory of all the program's processes
  bool has_failed_to_allocate = false;      ///< as its standard error tells
  std::array<char, 161> last_error_line{};  ///< the start of that line, ended by a zero byte
};

/// How long a program may do nothing. Waiting for a busy CPU does not count.
inline double most_idle_seconds(const Limits& limits) { return 2 * limits.seconds + 0.5; }

class Supervisor {
 public:
  /// Call this before any thread starts or any data is read: each program starts as a copy of what is in memory now.
  Supervisor();

  /// Runs the program until it ends or exceeds a limit. Whatever the program does is in the report; only a failure of
  /// the supervisor is thrown.
  RunReport run(const RunRequest& request);

 private:
  Process process_;
};

}  // namespace loyd
