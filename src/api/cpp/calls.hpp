// What the library's calls share.
#pragma once

#include <functional>

#include "base/fault.hpp"
#include "count/counter.hpp"
#include "loyd/error.hpp"

namespace loyd {

/// Turns the faults that `call` throws into the documented Error.
template <class Call>
auto with_public_errors(const Call& call) {
  try {
    return call();
  } catch (const FaultError& error) {
    const Place& place = error.fault().place;
    throw Error(error.fault().status() == Status::kFailure ? Error::Kind::kFailure : Error::Kind::kBadData,
                error.what(), {place.file, place.line, place.column, place.case_number});
  }
}

/// The threads for a caller who asks for `threads`, within the limit that the host has set for oneTBB.
unsigned allowed_threads(unsigned threads);

/// Like `with_threads`, but the threads are kept for the next call.
void with_kept_threads(unsigned threads, const std::function<void()>& work);

/// The calling thread's Counter, for the time of one call. It keeps its memory afterwards, unless that is much.
class BorrowedCounter {
 public:
  BorrowedCounter(const Algorithm& algorithm, bool parallel);
  BorrowedCounter(const BorrowedCounter&) = delete;
  BorrowedCounter& operator=(const BorrowedCounter&) = delete;
  ~BorrowedCounter();

  Counter& operator*() const { return counter_; }

 private:
  Counter& counter_;
};

/// Calls `count(counter)`, with threads to help if `size` numbers are worth them.
template <class Count>
auto count_with_threads(const Algorithm& algorithm, std::size_t size, unsigned threads, const Count& count) {
  constexpr std::size_t kWorthThreads = std::size_t{1} << 17;
  if (size > kMaxCells) fail("{} numbers are more than the {} that can be counted", size, kMaxCells);
  threads = size < kWorthThreads ? 1 : allowed_threads(threads);
  const BorrowedCounter counter(algorithm, threads > 1);
  decltype(count(*counter)) result{};
  with_kept_threads(threads, [&] { result = count(*counter); });
  return result;
}

}  // namespace loyd
