// What counting finds out about a board. It is all that the rule needs to know.
#pragma once

#include <cstddef>
#include <cstdint>

namespace loyd {

/// `inversions` and `blank` mean nothing unless the board is a permutation.
struct Tally {
  std::uint64_t inversions = 0;  ///< the blank left out
  std::uint32_t blank = 0;       ///< its cell, in reading order from 0
  bool is_permutation = false;

  /// Makes a tally from a count in which the blank took part as tile 0: it is smaller than every tile before it.
  [[gnu::always_inline]] static Tally without_blank(std::uint64_t inversions, std::size_t blank) {
    return {inversions - blank, static_cast<std::uint32_t>(blank), true};
  }

  /// The inversions of the board as a sequence, in which the blank takes part as tile 0.
  [[nodiscard]] std::uint64_t with_blank() const { return inversions + blank; }

  bool operator==(const Tally&) const = default;
};

/// The pairs among `count` things, and so the most inversions that they can have.
[[gnu::always_inline]] constexpr std::uint64_t pairs(std::uint64_t count) { return count * (count - 1) / 2; }

}  // namespace loyd
