#include "count/value_range.hpp"

#include <algorithm>
#include <mutex>

#include "base/parallel.hpp"

namespace loyd {
namespace {

template <class Work>
void for_each_piece(std::span<const Value> values, CountContext context, Work work) {
  constexpr std::size_t kValuesInPiece = std::size_t{1} << 16;
  for_each_index(context.workspace.parallel, divide_up(values.size(), kValuesInPiece), [&](std::size_t piece) {
    const std::size_t first = piece * kValuesInPiece;
    work(first, values.subspan(first, std::min(kValuesInPiece, values.size() - first)));
  });
}

}  // namespace

ValueRange range_of(std::span<const Value> values, CountContext context) {
  std::mutex mutex;
  Value least = values.front();
  Value most = least;
  for_each_piece(values, context, [&](std::size_t /*first*/, std::span<const Value> piece) {
    Value piece_least = piece.front();
    Value piece_most = piece_least;
    for (const Value value : piece) {
      piece_least = std::min(piece_least, value);
      piece_most = std::max(piece_most, value);
    }
    const std::scoped_lock lock(mutex);
    least = std::min(least, piece_least);
    most = std::max(most, piece_most);
  });
  return {least, ValueRange{least, 0}.offset_of(most)};
}

std::optional<std::uint64_t> count_as_permutation(CountBoard* count_board, std::span<const Value> values,
                                                  ValueRange range, CountContext context) {
  if (range.spread != values.size() - 1) return std::nullopt;
  Tile* tiles = context.workspace.converted.reserve<Tile>(values.size());
  for_each_piece(values, context, [&](std::size_t first, std::span<const Value> piece) {
    std::ranges::transform(piece, tiles + first,
                           [range](Value value) { return static_cast<Tile>(range.offset_of(value)); });
  });
  const Tally tally = count_board({tiles, values.size()}, context);
  if (!tally.is_permutation) return std::nullopt;
  return tally.inversions + tally.blank;  // The least value is no blank here.
}

}  // namespace loyd
