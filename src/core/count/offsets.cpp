#include "count/offsets.hpp"

#include <algorithm>
#include <mutex>

#include "base/parallel.hpp"
#include "count/value_range.hpp"

namespace loyd {

ValueRange range_of(const JoinedNumbers& values, const Kernels& kernels, bool parallel) {
  assert(values.size() > 0);
  std::mutex mutex;
  ValueRange all = kNoValues;
  for_each_range(parallel, values.size(), [&](std::size_t first, std::size_t end) {
    ValueRange range = kNoValues;
    values.for_each_part(first, end - first, [&](auto part, std::size_t) {
      kernels.of(part).extend_range(part.data(), part.size(), range.least, range.most);
    });
    const std::scoped_lock lock(mutex);
    all.widen(range);
  });
  return all;
}

Offsets offsets_of(const JoinedNumbers& values, CountContext context) {
  const ValueRange all = range_of(values, context.kernels, context.scratch.parallel);
  Offsets offsets{values, all.span()};
  offsets.numbers.subtract(all.least);
  return offsets;
}

}  // namespace loyd
