// The text of `gen` is fixed for every seed, so no use of the random numbers in this file may change.
#include "generate/orders.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "puzzle/tally.hpp"

namespace loyd {
namespace {

/// How many of the `later` values after a place are to be smaller, if `wanted` inversions are left to make.
std::uint32_t share_of_inversions(std::uint64_t wanted, std::uint32_t later, Random& random) {
  if (wanted == 0) return 0;
  // Few inversions are spread evenly over the places. As they near half of all pairs, a place's share grows to twice
  // that, which is what it has in a uniformly random order.
  constexpr std::uint64_t kOne = 256;
  const std::uint64_t extra = wanted * std::min(kOne, 2 * kOne * wanted / pairs(later + 1)) / kOne;
  const std::uint64_t mean = std::min<std::uint64_t>((wanted + extra + random.below(later + 1)) / (later + 1), later);
  const auto spread = static_cast<std::uint32_t>(std::min(mean, later - mean));
  const std::uint64_t share = mean - spread + random.below(2 * spread + 1);
  const std::uint64_t least = wanted - std::min(wanted, pairs(later));
  return static_cast<std::uint32_t>(std::clamp(share, least, std::min<std::uint64_t>(later, wanted)));
}

}  // namespace

/// One draw's way down the tree is a chain of loads that wait for each other. So a block of draws goes down together,
/// a level at a time, and each node still meets its draws in their order.
std::uint64_t Urn::take(std::span<std::uint32_t> draws) {
  constexpr std::size_t kBlockDraws = 256;
  const auto leaves = static_cast<std::uint32_t>(left_balls_.size());
  std::uint32_t* const left_balls = left_balls_.data();
  std::array<std::uint32_t, kBlockDraws> nodes;
  std::uint64_t smaller = 0;
  for (std::size_t first = 0; first < draws.size(); first += kBlockDraws) {
    const std::span block = draws.subspan(first, std::min(kBlockDraws, draws.size() - first));
    for (const std::uint32_t draw : block) smaller += draw;
    std::fill_n(nodes.begin(), block.size(), 1);
    for (std::uint32_t level = 1; level < leaves; level *= 2) {
      for (std::size_t index = 0; index < block.size(); ++index) {
        const std::uint32_t node = nodes[index];
        const std::uint32_t draw = block[index];
        const std::uint32_t left = left_balls[node];
        const std::uint32_t goes_left = -std::uint32_t{draw < left};
        left_balls[node] = left + goes_left;
        block[index] = draw - (left & ~goes_left);
        nodes[index] = 2 * node + 1 + goes_left;
      }
    }
    // What is left of a draw is the balls of its own kind before it.
    for (std::size_t index = 0; index < block.size(); ++index)
      smaller -= std::exchange(block[index], nodes[index] - leaves);
  }
  return smaller;
}

std::uint64_t Urn::take_kinds(std::span<const std::uint32_t> kinds) {
  std::uint64_t smaller = 0;
  for (const std::uint32_t kind : kinds) {
    for (std::size_t node = left_balls_.size() + kind; node > 1; node /= 2) {
      const auto is_right = static_cast<std::uint32_t>(node % 2);
      left_balls_[node / 2] -= 1 - is_right;
      smaller += left_balls_[node / 2] & -is_right;
    }
  }
  return smaller;
}

std::uint32_t Urn::smaller_than(std::uint32_t kind) const {
  std::uint32_t balls = 0;
  for (std::size_t node = left_balls_.size() + kind; node > 1; node /= 2)
    balls += left_balls_[node / 2] * static_cast<std::uint32_t>(node % 2);
  return balls;
}

std::uint64_t unrank(std::span<Tile> items, std::uint64_t number) {
  std::uint64_t swaps = 0;
  for (std::uint64_t orders = factorial(items.size()); items.size() > 1; items = items.subspan(1)) {
    orders /= items.size();
    const auto chosen = items.begin() + static_cast<std::ptrdiff_t>(number / orders);
    std::rotate(items.begin(), chosen, chosen + 1);
    swaps += number / orders;
    number %= orders;
  }
  return swaps;
}

void order_with_inversions(std::span<Tile> items, std::uint64_t inversions, Urn& urn, Random& random) {
  // More than half of all pairs are made as the mirror image of the rest.
  const bool is_mirrored = inversions > pairs(items.size()) / 2;
  std::uint64_t wanted = is_mirrored ? pairs(items.size()) - inversions : inversions;
  urn.fill(items.size(), std::identity());
  auto later = static_cast<std::uint32_t>(items.size());
  for (Tile& item : items) {
    const std::uint32_t smaller = share_of_inversions(wanted, --later, random);
    wanted -= smaller;
    item = is_mirrored ? later - smaller : smaller;
  }
  urn.take(items);
  for (Tile& item : items) ++item;
}

}  // namespace loyd
