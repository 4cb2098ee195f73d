#include "base/parallel.hpp"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_invoke.h>
#include <oneapi/tbb/parallel_reduce.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <deque>
#include <thread>

#include "base/platform.hpp"

namespace loyd {

/// By default, an exception in one task makes oneTBB drop the inner work of the others, which would then go on with
/// half of their results.
constexpr auto kUncancelled = tbb::task_group_context::isolated;

/// A thread that runs an arena's tasks for as long as this object lives.
///
/// oneTBB's own workers start each other, and abort the process if the system refuses a thread. So the arena gets none
/// of those, and its threads are started here, where a refusal can be caught.
class TeamMember {
 public:
  explicit TeamMember(tbb::task_arena& arena)
      : never_run_(group_.defer([] {})), thread_([this, &arena, cpu = current_cpu()] { work_in(arena, cpu); }) {}
  TeamMember(const TeamMember&) = delete;
  TeamMember& operator=(const TeamMember&) = delete;
  ~TeamMember() {
    never_run_ = {};
    thread_.join();
  }

 private:
  void work_in(tbb::task_arena& arena, int parent_cpu) {
    // Linux may start a thread on its parent's CPU, and leave it there for longer than a large board takes.
    step_aside_from(parent_cpu);
    try {
      arena.execute([this] { group_.wait(); });  // A thread that waits for one task runs others meanwhile.
    } catch (const std::exception&) {
      // There was no memory to join the arena with, so the other threads do the work.
    }
  }

  tbb::task_group group_;
  tbb::task_handle never_run_;
  std::thread thread_;
};

struct ThreadTeam::Members {
  explicit Members(unsigned count) : arena(static_cast<int>(count), count) {}

  tbb::task_arena arena;
  std::deque<TeamMember> threads;
};

ThreadTeam::ThreadTeam(unsigned threads) : threads_(threads), members_(std::make_unique<Members>(threads)) {
  members_->arena.initialize();
  try {
    while (members_->threads.size() + 1 < threads) members_->threads.emplace_back(members_->arena);
  } catch (const std::system_error&) {
    // The threads that have started will do.
  }
}

ThreadTeam::~ThreadTeam() = default;

void ThreadTeam::run(const std::function<void()>& work) { members_->arena.execute(work); }

void with_threads(unsigned threads, const std::function<void()>& work) {
  threads <= 1 ? work() : ThreadTeam(threads).run(work);
}

std::size_t threads_at_hand() { return static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()); }

void fork_join_in_parallel(const std::function<void()>& first, const std::function<void()>& second) {
  tbb::task_group_context whole(kUncancelled);
  tbb::parallel_invoke(second, first, whole);  // The caller runs the last one itself.
}

std::uint64_t sum_in_parallel(std::size_t count, const std::function<std::uint64_t(std::size_t)>& term) {
  const auto add_range = [&](const tbb::blocked_range<std::size_t>& range, std::uint64_t sum) {
    for (std::size_t index = range.begin(); index != range.end(); ++index) sum += term(index);
    return sum;
  };
  tbb::task_group_context whole(kUncancelled);
  return tbb::parallel_reduce(tbb::blocked_range<std::size_t>(0, count), std::uint64_t{0}, add_range, std::plus<>(),
                              whole);
}

}  // namespace loyd
