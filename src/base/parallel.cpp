#include "base/parallel.hpp"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_invoke.h>
#include <oneapi/tbb/parallel_reduce.h>
#include <oneapi/tbb/task_arena.h>

namespace loyd {

void with_threads(unsigned threads, const std::function<void()>& work) {
  if (threads <= 1) {
    work();
  } else {
    tbb::task_arena(static_cast<int>(threads)).execute(work);
  }
}

std::size_t threads_at_hand() { return static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()); }

void fork_join_in_parallel(const std::function<void()>& first, const std::function<void()>& second) {
  tbb::parallel_invoke(second, first);  // The caller runs the last one itself.
}

std::uint64_t sum_in_parallel(std::size_t count, const std::function<std::uint64_t(std::size_t)>& term) {
  const auto add_range = [&](const tbb::blocked_range<std::size_t>& range, std::uint64_t sum) {
    for (std::size_t index = range.begin(); index != range.end(); ++index) sum += term(index);
    return sum;
  };
  return tbb::parallel_reduce(tbb::blocked_range<std::size_t>(0, count), std::uint64_t{0}, add_range, std::plus<>());
}

}  // namespace loyd
