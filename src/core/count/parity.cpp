// The parity of a board's inversions alone, from a 64-way tree of bits. Work O(n log n), serial.
//
// A bit says whether an odd number of the tiles so far lie below that child. The larger tiles before a tile are those
// below its later siblings in each tier, so their parity is that of a few shifted words. The parity of a sum of words
// is that of their exclusive or, and is taken once, at the end.
#include <algorithm>
#include <bit>

#include "base/parallel.hpp"
#include "count/auto.hpp"

namespace loyd {
namespace {

constexpr std::size_t kMostParityTiers = 5;
static_assert(kMaxCells <= std::uint64_t{1} << (6 * kMostParityTiers));

/// kTiers is the number of tiers below the root. The root stays in a register.
template <std::size_t kTiers>
Tally find_parity_in_tiers(const JoinedNumbers& tiles, Scratch& scratch) {
  const std::size_t cells = tiles.size();
  if constexpr (kTiers + 1 < kMostParityTiers) {
    if (cells > std::size_t{64} << (6 * kTiers)) return find_parity_in_tiers<kTiers + 1>(tiles, scratch);
  }
  std::array<std::uint64_t*, kTiers> tiers;
  auto* room = scratch.first.reserve<std::uint64_t>(cells / 32 + kTiers);
  for (std::size_t tier = 0; tier < kTiers; ++tier) {
    tiers[tier] = room;
    room = std::fill_n(room, divide_up(cells, std::size_t{64} << (6 * tier)), 0);
  }

  std::uint64_t root = 0;
  std::uint64_t larger = 0;
  std::size_t blank = 0;
  const bool are_in_range = tiles.all_pieces([&](std::span<const Tile> piece, std::size_t first) {
    if (std::ranges::max(piece) >= cells) return false;
    const std::uint64_t had_blank = tiers[0][0] & 1;
    // Local copies can stay in registers, as no store to the tree changes them.
    std::tie(root, larger) = [tiers, piece](std::uint64_t top, std::uint64_t sum) {
      const auto add = [&sum](std::uint64_t& word, std::size_t child) {
        const std::uint64_t bit = std::uint64_t{1} << (child % 64);
        sum ^= word & -(bit + bit);
        word ^= bit;
      };
      for (const std::size_t tile : piece) {
        for (std::size_t tier = 0; tier < kTiers; ++tier) add(tiers[tier][tile >> (6 * tier + 6)], tile >> (6 * tier));
        add(top, tile >> (6 * kTiers));
      }
      return std::pair(top, sum);
    }(root, larger);
    if ((tiers[0][0] & 1) != had_blank)
      blank = first + static_cast<std::size_t>(std::ranges::find(piece, 0U) - piece.begin());
    return true;
  });

  // If each of n numbers came an odd number of times in n cells, each came once.
  std::size_t odd_tiles = 0;
  for (const std::uint64_t word : std::span(tiers[0], divide_up(cells, 64)))
    odd_tiles += static_cast<std::size_t>(std::popcount(word));
  if (!are_in_range || odd_tiles != cells) return {};
  return {(static_cast<std::size_t>(std::popcount(larger)) + blank) % 2, static_cast<std::uint32_t>(blank), true};
}

}  // namespace

Tally find_parity(const JoinedNumbers& tiles, Scratch& scratch) { return find_parity_in_tiers<1>(tiles, scratch); }

}  // namespace loyd
