// The pipeline of every command that reads cases; docs/architecture.md shows it.
#pragma once

#include <functional>
#include <vector>

#include "base/budget.hpp"
#include "files/paths.hpp"
#include "pipeline/cases.hpp"

namespace loyd {

/// What to read, how, and what to find out.
struct Reading {
  std::vector<InputPath> inputs;
  ReadOptions options;
  Query query;
  unsigned threads = 1;
  /// Even a short input is worth threads, with which `Task::commit` may share its work.
  bool has_long_work = false;
};

struct Totals {
  std::uint64_t cases = 0;
  std::uint64_t solvable = 0;
  std::uint64_t bytes = 0;                   ///< as they are stored
  std::optional<std::uint64_t> total_bytes;  ///< of all inputs, if each is a regular file
  std::size_t most_cells = 0;
  double serial_seconds = 0;  ///< in the stages that run one at a time; known only at the end
};

using ProgressSink = std::function<void(const Totals&)>;

enum class Flow : std::uint8_t { kGoOn, kNextFile, kStop };

/// A job's part in one batch of cases. The pipeline makes as many as are in flight, and reuses them.
class Task {
 public:
  Task() = default;
  Task(const Task&) = delete;
  Task& operator=(const Task&) = delete;
  virtual ~Task() = default;

  /// On many threads at once. If `commit` has no use for the cases themselves, this should end with `forget_cases`, so
  /// that a thread can work further ahead.
  virtual void process(Cases& /*cases*/, Claim& /*claim*/) {}
  /// One at a time, in input order. Each input comes at least once, even if it cannot be opened.
  virtual Flow commit(Cases& cases) = 0;
};

void run_pipeline(const Reading& reading, const std::function<std::unique_ptr<Task>()>& make_task,
                  const ProgressSink& on_progress = {});

/// Makes each task from `arguments`.
template <class JobTask, class... Arguments>
void run_tasks(const Reading& reading, const ProgressSink& on_progress, Arguments&... arguments) {
  run_pipeline(
      reading, [&] { return std::make_unique<JobTask>(arguments...); }, on_progress);
}

/// For a job that has nothing to do in parallel.
void for_each_batch(const Reading& reading, const std::function<Flow(Cases&)>& commit,
                    const ProgressSink& on_progress = {});

}  // namespace loyd
