#include "count/offsets.hpp"

#include <algorithm>
#include <mutex>

#include "base/parallel.hpp"
#include "count/value_range.hpp"

namespace loyd {

Offsets offsets_of(const JoinedNumbers& values, CountContext context) {
  assert(values.size() > 0);
  constexpr std::size_t kPiece = std::size_t{1} << 16;
  std::mutex mutex;
  ValueRange all = kNoValues;
  for_each_index(context.scratch.parallel, divide_up(values.size(), kPiece), [&](std::size_t piece) {
    ValueRange range = kNoValues;
    values.for_each_part(piece * kPiece, std::min(kPiece, values.size() - piece * kPiece), [&](auto part, std::size_t) {
      context.kernels.of(part).extend_range(part.data(), part.size(), range.least, range.most);
    });
    const std::scoped_lock lock(mutex);
    all = {std::min(all.least, range.least), std::max(all.most, range.most)};
  });
  Offsets offsets{values, all.span()};
  offsets.numbers.subtract(all.least);
  return offsets;
}

}  // namespace loyd
