// The fragments of a case, read as one row of numbers in whatever width the reader wants.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <functional>
#include <vector>

#include "base/buffer.hpp"
#include "kernels/kernels.hpp"

namespace loyd {

class JoinedNumbers {
 public:
  explicit JoinedNumbers(const Numbers& numbers) : only_(numbers), size_(size_of(numbers)) {}
  explicit JoinedNumbers(Fragments fragments) : fragments_(fragments) {
    if (fragments.size() == 1) only_ = fragments.front();
    for (const Numbers& fragment : fragments) {
      if (fragments.size() > kFewFragments) starts_.push_back(size_);
      size_ += size_of(fragment);
    }
  }

  [[nodiscard]] std::size_t size() const { return size_; }

  /// Makes every later read subtract `least`, which must not exceed any of the numbers.
  void subtract(Value least) { base_ = static_cast<std::uint64_t>(least); }

  /// Calls `visit(span, done)` for the parts of `count` numbers from `first` on, as they are stored: with nothing
  /// subtracted. `done` is the size of the earlier parts. No part is empty.
  template <class Visit>
  void for_each_part(std::size_t first, std::size_t count, const Visit& visit) const {
    assert(first + count <= size_);
    if (fragments_.size() <= 1 && count > 0)
      return std::visit([&](auto numbers) { visit(numbers.subspan(first, count), std::size_t{0}); }, only_);
    std::size_t index = 0;
    if (!starts_.empty()) {
      index = static_cast<std::size_t>(std::ranges::upper_bound(starts_, first) - starts_.begin() - 1);
      first -= starts_[index];
    }
    for (std::size_t done = 0; done < count; ++index) {
      const std::size_t size = size_of(fragments_[index]);
      const std::size_t skipped = std::min(first, size);
      const std::size_t taken = std::min(count - done, size - skipped);
      if (taken > 0) std::visit([&](auto numbers) { visit(numbers.subspan(skipped, taken), done); }, fragments_[index]);
      first -= skipped;
      done += taken;
    }
  }

  template <class Number, class Convert = std::identity>
  void copy(std::size_t first, std::size_t count, Number* out, Convert convert = {}) const {
    for_each_part(first, count, [&](auto part, std::size_t done) {
      std::ranges::transform(part, out + done, [convert, base = base_](auto number) {
        return static_cast<Number>(convert(static_cast<std::uint64_t>(number) - base));
      });
    });
  }

  /// Copies the numbers as narrow tiles. Returns false if one exceeds `most`.
  bool narrow(std::size_t first, std::size_t count, Tile most, NarrowTile* out, const Kernels& kernels) const {
    bool fits = true;
    for_each_part(first, count, [&](auto part, std::size_t done) {
      fits &= kernels.of(part).narrow(part.data(), part.size(), static_cast<Tile>(base_), most, out + done);
    });
    return fits;
  }

  /// Up to `count` numbers from `first` on, as far as they can be read where they lie.
  template <class Number>
  [[nodiscard]] std::span<const Number> in_place(std::size_t first, std::size_t count) const {
    std::span<const Number> found;
    if (first >= size_ || base_ != 0) return found;
    for_each_part(first, std::min(count, size_ - first), [&](auto part, std::size_t done) {
      if constexpr (std::is_same_v<decltype(part), std::span<const Number>>) found = done == 0 ? part : found;
    });
    return found;
  }

  /// Up to `count` numbers from `first` on: where they lie, or else copied to `room`.
  template <class Number>
  std::span<const Number> read(std::size_t first, std::size_t count, Number* room) const {
    count = std::min(count, size_ - first);
    if (const auto numbers = in_place<Number>(first, count); numbers.size() == count) return numbers;
    copy(first, count, room);
    return {room, count};
  }

  template <class Number>
  std::span<const Number> read_all(Buffer& room) const {
    const auto numbers = in_place<Number>(0, size_);
    return numbers.size() == size_ ? numbers : read(0, size_, room.reserve<Number>(size_));
  }

  /// Whether `holds(piece, first)` for each of the short pieces that the row is read in, in order.
  template <class Number = Tile, class Holds>
  bool all_pieces(const Holds& holds) const {  // NOLINT(modernize-use-nodiscard)
    std::array<Number, 1024> room;
    for (std::size_t first = 0; first < size_; first += room.size()) {
      if (!holds(read(first, room.size(), room.data()), first)) return false;
    }
    return true;
  }

  [[nodiscard]] Tile tile_at(std::size_t cell) const {
    Tile tile = 0;
    copy(cell, 1, &tile);
    return tile;
  }

 private:
  /// Up to this many fragments are searched one by one, which spares a small case the allocation of `starts_`.
  static constexpr std::size_t kFewFragments = 4;

  Numbers only_;  ///< unless there are several fragments
  Fragments fragments_;
  std::vector<std::size_t> starts_;
  std::size_t size_ = 0;
  std::uint64_t base_ = 0;
};

}  // namespace loyd
