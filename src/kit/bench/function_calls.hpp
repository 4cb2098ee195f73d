// The calls of a user's function, which are made in a forked process so that nothing it does can harm the benchmark.
#pragma once

#include "bench/sample.hpp"
#include "process/process.hpp"

namespace loyd {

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
  void copy(const Sample& sample, const Sample::Group& group, std::size_t repeats);
  std::span<Value> operator[](std::size_t index) {
    return {values_.data() + starts_[index], starts_[index + 1] - starts_[index]};
  }

 private:
  std::vector<Value> values_;
  std::vector<std::size_t> starts_;
};

/// Loads the library, and then serves the parent's requests. It sends `true` whenever it is ready for one. If it cannot
/// go on, it says why on standard error.
void serve_calls(const std::string& library, const Sample& sample, Channel& parent, CallLog& log);

}  // namespace loyd
