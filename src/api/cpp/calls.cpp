#include "cpp/calls.hpp"

#include <oneapi/tbb/global_control.h>
#include <pthread.h>

#include <algorithm>
#include <atomic>

#include "base/parallel.hpp"
#include "files/resources.hpp"

namespace loyd {
namespace {

/// The team of the last call. Calls that overlap have a team each, of which one is kept.
class IdleTeam {
 public:
  static IdleTeam& instance() {
    static IdleTeam idle;
    return idle;
  }

  std::unique_ptr<ThreadTeam> exchange(std::unique_ptr<ThreadTeam> team) {
    return std::unique_ptr<ThreadTeam>(team_.exchange(team.release()));
  }

 private:
  /// A child of `fork` would inherit the team without its threads, so the team ends first.
  IdleTeam() {
    pthread_atfork([] { instance().exchange(nullptr); }, nullptr, nullptr);
  }
  ~IdleTeam() { exchange(nullptr); }

  std::atomic<ThreadTeam*> team_ = nullptr;
};

Counter& counter_of_thread() {
  thread_local Counter counter;
  return counter;
}

}  // namespace

unsigned allowed_threads(unsigned threads) {
  const std::size_t limit = tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
  return affordable_threads(
      static_cast<unsigned>(std::min<std::size_t>(threads == 0 ? usable_cpus() : threads, limit)));
}

void with_kept_threads(unsigned threads, const std::function<void()>& work) {
  if (threads <= 1) return work();
  std::unique_ptr<ThreadTeam> team = IdleTeam::instance().exchange(nullptr);
  if (!team || team->threads() != threads) team = std::make_unique<ThreadTeam>(threads);
  team->run(work);
  IdleTeam::instance().exchange(std::move(team));
}

BorrowedCounter::BorrowedCounter(const Algorithm& algorithm, bool parallel) : counter_(counter_of_thread()) {
  counter_.use(algorithm);
  counter_.set_parallel(parallel);
}

BorrowedCounter::~BorrowedCounter() {
  constexpr std::size_t kMostKeptBytes = std::size_t{64} << 20;
  if (counter_.held_bytes() > kMostKeptBytes) counter_ = Counter();
}

}  // namespace loyd
