// The fragments of a board, read as one row of tiles.
#pragma once

#include <algorithm>
#include <vector>

#include "count/algorithm.hpp"

namespace loyd {

class JoinedTiles {
 public:
  explicit JoinedTiles(Fragments fragments) : fragments_(fragments), starts_(1) {
    for (const std::span<const Tile> fragment : fragments) starts_.push_back(starts_.back() + fragment.size());
  }

  [[nodiscard]] std::size_t size() const { return starts_.back(); }

  /// Up to `count` tiles from `first` on: where they lie, or else copied to `room`.
  std::span<const Tile> read(std::size_t first, std::size_t count, Tile* room) const {
    count = std::min(count, size() - first);
    auto index = static_cast<std::size_t>(std::ranges::upper_bound(starts_, first) - starts_.begin() - 1);
    std::span<const Tile> part = fragments_[index].subspan(first - starts_[index]);
    if (part.size() >= count) return part.first(count);
    Tile* end = room;
    for (; part.size() < static_cast<std::size_t>(room + count - end); part = fragments_[++index])
      end = std::ranges::copy(part, end).out;
    std::copy_n(part.begin(), room + count - end, end);
    return {room, count};
  }

 private:
  Fragments fragments_;
  std::vector<std::size_t> starts_;
};

}  // namespace loyd
