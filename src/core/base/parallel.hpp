// Fork-join parallelism inside one case. With `parallel` false, nothing here touches oneTBB.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

namespace loyd {

/// Threads that can join in one piece of work after another, and sleep in between.
class ThreadTeam {
 public:
  /// The caller of `run` is one of the `threads`. If the system refuses some, the team has fewer.
  explicit ThreadTeam(unsigned threads);
  ~ThreadTeam();

  [[nodiscard]] unsigned threads() const { return threads_; }
  void run(const std::function<void()>& work);

 private:
  struct Members;

  unsigned threads_;
  std::unique_ptr<Members> members_;
};

/// Runs `work` with a team of its own.
void with_threads(unsigned threads, const std::function<void()>& work);

/// The most threads that can join in where the caller runs.
std::size_t threads_at_hand();

void fork_join_in_parallel(const std::function<void()>& first, const std::function<void()>& second);

template <class First, class Second>
void fork_join(bool parallel, const First& first, const Second& second) {
  if (parallel) {
    fork_join_in_parallel(std::cref(first), std::cref(second));
  } else {
    first();
    second();
  }
}

std::uint64_t sum_in_parallel(std::size_t count, const std::function<std::uint64_t(std::size_t)>& term);

/// term(0) + ... + term(count - 1)
template <class Term>
std::uint64_t sum_over(bool parallel, std::size_t count, const Term& term) {
  if (parallel && count > 1) return sum_in_parallel(count, std::cref(term));
  std::uint64_t sum = 0;
  for (std::size_t index = 0; index < count; ++index) sum += term(index);
  return sum;
}

template <class Work>
void for_each_index(bool parallel, std::size_t count, const Work& work) {
  sum_over(parallel, count, [&](std::size_t index) {
    work(index);
    return std::uint64_t{0};
  });
}

/// Leaves the smaller of the two in `shared`, whatever other threads do to it.
template <class Number>
void lower_to(Number number, std::atomic<Number>& shared) {
  for (Number seen = shared; number < seen && !shared.compare_exchange_weak(seen, number);) continue;
}

constexpr std::size_t divide_up(std::size_t count, std::size_t size) { return (count + size - 1) / size; }

/// The items that a thread takes at a time in a plain pass over an array.
constexpr std::size_t kItemsInRange = std::size_t{1} << 15;

/// Calls `work(first, end)` for ranges of kItemsInRange that between them hold `count` items.
template <class Work>
void for_each_range(bool parallel, std::size_t count, const Work& work) {
  for_each_index(parallel, divide_up(count, kItemsInRange),
                 [&](std::size_t range) { work(range * kItemsInRange, std::min(count, (range + 1) * kItemsInRange)); });
}

}  // namespace loyd
