// What the library's calls share.
#pragma once

#include <oneapi/tbb/global_control.h>

#include <algorithm>

#include "base/fault.hpp"
#include "base/parallel.hpp"
#include "base/platform.hpp"
#include "count/cases.hpp"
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

/// For a caller's `threads`, within the limit that the host has set for oneTBB.
inline unsigned allowed_threads(unsigned threads) {
  const std::size_t limit = tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
  return affordable_threads(
      static_cast<unsigned>(std::min<std::size_t>(threads == 0 ? usable_cpus() : threads, limit)));
}

/// Calls `count(context)`, with as many threads as `size` numbers are worth.
template <class Count>
auto count_with_threads(std::size_t size, unsigned threads, const Count& count) {
  constexpr std::size_t kWorthAThread = std::size_t{1} << 16;
  if (size > kMaxCells) fail("{} numbers are more than the {} that can be counted", size, kMaxCells);
  const auto worth = static_cast<unsigned>(size / kWorthAThread);
  threads = worth < 2 ? 1 : std::min(worth, allowed_threads(threads));
  Workspace workspace;
  workspace.parallel = threads > 1;
  const CountContext context{kernels_for(active_level()), workspace};
  decltype(count(context)) result{};
  with_threads(threads, [&] { result = count(context); });
  return result;
}

}  // namespace loyd
