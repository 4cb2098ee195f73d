// What the library's calls that count a span share.
#pragma once

#include "base/fault.hpp"
#include "base/parallel.hpp"
#include "base/platform.hpp"
#include "count/algorithm.hpp"

namespace loyd {

/// Calls `count(algorithm, context)`, with threads if `size` is worth them.
template <class Count>
auto count_with_threads(std::size_t size, unsigned threads, const Count& count) {
  constexpr std::size_t kWorthThreads = std::size_t{1} << 17;
  if (size > kMaxCells) fail("{} numbers are more than the {} that can be counted", size, kMaxCells);
  if (threads == 0) threads = usable_cpus();
  Workspace workspace;
  workspace.parallel = threads > 1 && size >= kWorthThreads;
  const CountContext context{kernels_for(active_level()), workspace};
  decltype(count(algorithms().front(), context)) result{};
  with_threads(workspace.parallel ? threads : 1, [&] { result = count(algorithms().front(), context); });
  return result;
}

}  // namespace loyd
