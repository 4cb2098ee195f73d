// Every row of the table of algorithms, at every vector level, against counts made in other ways.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <utility>

#include "base/parallel.hpp"
#include "count/counter.hpp"
#include "count/stored_numbers.hpp"
#include "support/oracles.hpp"

namespace loyd {
namespace {

using test::StoredNumbers;
using test::Tiles;
using Values = std::vector<Value>;

constexpr std::uint64_t pairs_of(std::uint64_t count) { return count * (count - 1) / 2; }

/// Calls `check(algorithm, counter)` for each way to count `size` numbers.
template <class Check>
void for_each_counter(std::size_t size, const Check& check) {
  constexpr std::size_t kSharedFrom = 1 << 15;
  static Counter counter;
  for (const Algorithm& algorithm : algorithms()) {
    if (size > algorithm.feasible_cells) continue;
    for (const SimdLevel level : algorithm.uses_vectors ? supported_levels() : std::vector{SimdLevel::kScalar}) {
      for (const unsigned threads :
           algorithm.uses_threads&& size >= kSharedFrom ? std::vector{1U, 4U} : std::vector{1U}) {
        SCOPED_TRACE(std::string(algorithm.name) + ' ' + std::string(name_of(level)) + ", threads " +
                     std::to_string(threads) + ", size " + std::to_string(size));
        counter.use(algorithm, kernels_for(level));
        counter.set_parallel(threads > 1);
        with_threads(threads, [&] { check(algorithm, counter); });
      }
    }
  }
}

/// As the tokeniser would store the numbers in one chunk, and in several.
std::array<StoredNumbers, 2> stored_forms(const Values& numbers) {
  const std::size_t size = numbers.size();
  return {StoredNumbers(numbers, {}), StoredNumbers(numbers, {0, size / 7, size / 7, size / 2, size - size / 9, size})};
}

/// Calls `check(tally, is_exact)` for each way to count the board.
template <class Check>
void for_each_tally(const Tiles& tiles, const Check& check) {
  const auto forms = stored_forms({tiles.begin(), tiles.end()});
  for_each_counter(tiles.size(), [&](const Algorithm& algorithm, Counter& counter) {
    check(counter.count_board(forms[1].fragments()), algorithm.is_exact);
    if (algorithm.name == "partition") check(counter.count_board(std::span(tiles)), true);
    if (algorithm.name == "auto") check(counter.count_board(forms[0].fragments(), Need::kParity), false);
  });
}

void expect_board_count(const Tiles& tiles, std::uint64_t inversions) {
  const auto blank = static_cast<std::uint32_t>(std::ranges::find(tiles, 0U) - tiles.begin());
  for_each_tally(tiles, [&](const Tally& tally, bool is_exact) {
    EXPECT_TRUE(tally.is_permutation);
    EXPECT_EQ(tally.blank, blank);
    EXPECT_EQ(is_exact ? tally.inversions : tally.inversions % 2, is_exact ? inversions : inversions % 2);
  });
}

void expect_rejected(const Tiles& tiles) {
  for_each_tally(tiles, [](const Tally& tally, bool /*is_exact*/) { EXPECT_FALSE(tally.is_permutation); });
}

void expect_sequence_count(const Values& values, std::uint64_t inversions, bool is_consecutive = false) {
  const auto forms = stored_forms(values);
  for_each_counter(values.size(), [&](const Algorithm& algorithm, Counter& counter) {
    if (!algorithm.is_exact || (!algorithm.takes_any_values && !is_consecutive)) return;
    EXPECT_EQ(counter.count_sequence(forms[1].fragments()), inversions);
    if (algorithm.takes_any_values && algorithm.uses_vectors) {
      EXPECT_EQ(counter.count_sequence(std::span(values)), inversions);
      counter.use(second_opinion(algorithm, true, counter.kernels().level), counter.kernels());
      EXPECT_EQ(counter.count_sequence(forms[0].fragments()), inversions);
    }
  });
}

/// Every size up to a few vectors, and both sides of each later cut-off.
std::vector<std::size_t> edge_sizes() {
  std::vector<std::size_t> sizes(70);
  std::iota(sizes.begin(), sizes.end(), 1U);
  for (const std::size_t edge : {96U, 128U, 256U, 512U, 1024U, 2048U, 4096U})
    sizes.insert(sizes.end(), {edge - 1, edge, edge + 1});
  sizes.insert(sizes.end(), {900, 4113, 8500});
  return sizes;
}

/// A shuffle of many tiles whose count is known: copies of a small shuffle, interleaved and then added up by formula.
/// Cell i * inner + j holds fine[j] * outer + coarse[i].
struct Product {
  Tiles tiles;
  std::uint64_t inversions;
};

Product product_of(const Tiles& coarse, const Tiles& fine) {
  const std::size_t outer = coarse.size();
  const std::size_t inner = fine.size();
  Product product{{}, 0};
  for (const Tile low : coarse) {
    for (const Tile high : fine) product.tiles.push_back(high * static_cast<Tile>(outer) + low);
  }
  // Within a copy; between two copies with different fine values; and with the same.
  product.inversions = outer * test::count_pairs({fine.begin(), fine.end()}) + pairs_of(outer) * pairs_of(inner) +
                       inner * test::count_pairs({coarse.begin(), coarse.end()});
  product.inversions -= static_cast<std::uint64_t>(std::ranges::find(product.tiles, 0U) - product.tiles.begin());
  return product;
}

Product product_of_shuffles(std::size_t outer, std::size_t inner, std::mt19937_64& random) {
  const Tiles coarse = test::random_board(outer, random);
  return product_of(coarse, test::random_board(inner, random));
}

TEST(CountLevels, BoardsOfEveryEdgeSize) {
  std::mt19937_64 random(1);
  for (const std::size_t size : edge_sizes()) {
    Tiles tiles = test::random_board(size, random);
    expect_board_count(tiles, test::count_tile_pairs(tiles));
    std::ranges::sort(tiles);
    expect_board_count(tiles, 0);
    std::ranges::reverse(tiles);
    expect_board_count(tiles, pairs_of(size - 1));
  }
}

TEST(CountLevels, TheShortCutTakesOnlySortedBoards) {
  for (const std::size_t size : {65U, 1024U, 1025U, 1400U}) {
    const Tiles solved = test::solved_board(size);
    expect_board_count(solved, 0);
    for (const std::size_t cell : {size / 2, size - 2, size - 1}) {
      Tiles tiles = solved;
      std::swap(tiles[cell - 1], tiles[cell]);
      expect_board_count(tiles, cell == size - 1 ? 0 : 1);
      tiles = solved;
      tiles[cell] = 1;
      expect_rejected(tiles);
    }
  }
}

TEST(CountLevels, BoardsAroundTheNarrowingToSixteenBits) {
  std::mt19937_64 random(2);
  for (const auto& [outer, inner] : {std::pair(255U, 257U), std::pair(256U, 256U), std::pair(198U, 331U)}) {
    const Product product = product_of_shuffles(outer, inner, random);
    expect_board_count(product.tiles, product.inversions);
  }
}

TEST(CountLevels, LowTilesAlwaysInTheLastLanesOverflowNoCounter) {
  std::mt19937_64 random(10);
  for (const std::size_t period : {16U, 32U, 128U}) {
    Tiles falling(period);
    std::iota(falling.rbegin(), falling.rend(), 0U);
    const Product product = product_of(test::random_board(kNarrowValues / period, random), falling);
    expect_board_count(product.tiles, product.inversions);
  }
}

TEST(CountLevels, ABoardOfSeveralBuckets) {
  std::mt19937_64 random(9);
  const Product product = product_of_shuffles(401, 333, random);
  expect_board_count(product.tiles, product.inversions);
}

TEST(CountLevels, OneWrongTileIsRejected) {
  std::mt19937_64 random(4);
  for (const std::size_t size : {1U, 2U, 9U, 16U, 17U, 32U, 33U, 64U, 65U, 257U, 900U, 4200U}) {
    for (unsigned bit = 0; bit <= 32; ++bit) {
      // With one bit flipped a tile repeats another, or is right again only after it has been cut to fewer bits.
      Tiles tiles = test::random_board(size, random);
      Tile& tile = tiles[random() % size];
      tile = bit == 32 ? static_cast<Tile>(size) : tile ^ 1U << bit;
      expect_rejected(tiles);
    }
  }
}

TEST(CountLevels, SequencesWithTiesAndAnyRange) {
  std::mt19937_64 random(5);
  constexpr Value kLeast = std::numeric_limits<Value>::min();
  constexpr Value kMost = std::numeric_limits<Value>::max();
  // The widest ranges of narrow and of wide keys, and the next ones up.
  const std::vector<std::pair<Value, Value>> ranges = {
      {-2, 2}, {-1, (Value{1} << 31) - 2}, {-1, (Value{1} << 31) - 1}, {0, kMost}, {-1, kMost}, {kLeast, kMost}};
  for (const std::size_t size : {0U, 1U, 2U, 7U, 14U, 15U, 16U, 17U, 31U, 32U, 33U, 65U, 257U, 1025U, 2049U}) {
    for (const auto& [least, most] : ranges) {
      Values values(size);
      for (Value& value : values) {
        value = std::uniform_int_distribution(least, most)(random);
        if (random() % 4 == 0) value = random() % 2 == 0 ? least : most;
      }
      expect_sequence_count(values, test::count_pairs(values));
    }
  }
}

TEST(CountLevels, SequencesOfConsecutiveNumbersFromAnyStart) {
  std::mt19937_64 random(11);
  for (const Value least : {Value{1}, Value{-70}, Value{65'500}, (Value{1} << 32) - 50}) {
    for (const std::size_t size : {1U, 20U, 300U}) {
      Values values;
      for (const Tile tile : test::random_board(size, random)) values.push_back(least + tile);
      expect_sequence_count(values, test::count_pairs(values), true);
    }
  }
}

/// Values below `range`, and their inversions from how often each has come before.
std::pair<Values, std::uint64_t> tied_values(std::size_t size, std::size_t range, std::mt19937_64& random) {
  // Counting by groups of values too keeps this quick for a wide range.
  constexpr Value kGroup = 64;
  std::vector<std::uint64_t> times(range + kGroup);
  std::vector<std::uint64_t> group_times(range / kGroup + 1);
  Values values(size);
  std::uint64_t inversions = 0;
  for (Value& value : values) {
    value = static_cast<Value>(random() % range);
    const Value group = value / kGroup;
    inversions = std::accumulate(times.begin() + value + 1, times.begin() + (group + 1) * kGroup, inversions);
    inversions = std::accumulate(group_times.begin() + group + 1, group_times.end(), inversions);
    ++group_times[static_cast<std::size_t>(group)];
    ++times[static_cast<std::size_t>(value)];
  }
  return {values, inversions};
}

TEST(CountLevels, SequencesOfFewDifferentValues) {
  std::mt19937_64 random(12);
  for (const auto& [size, range] : {std::pair(200U, 1U), {333U, 2U}, {3000U, 300U}, {66'000U, 5U}}) {
    const auto [values, inversions] = tied_values(size, range, random);
    expect_sequence_count(values, inversions);
  }
}

TEST(CountLarge, ManyTiesInParallel) {
  std::mt19937_64 random(13);
  auto [values, inversions] = tied_values(330'001, 700, random);
  for (Value& value : values) value -= 5;
  expect_sequence_count(values, inversions);
}

TEST(CountLarge, FewValuesThatLieFarApart) {
  std::mt19937_64 random(14);
  // The last two have more different values than are worth a table.
  for (const auto& [size, different] :
       {std::pair(130U, 2U), {3000U, 40U}, {330'001U, 700U}, {3000U, 50U}, {330'001U, 4200U}}) {
    auto [values, inversions] = tied_values(size, different, random);
    for (Value& value : values) value = (value - 20) * (value % 2 + 1'000'000'007);
    expect_sequence_count(values, inversions);
  }
}

TEST(CountSequences, AnAlgorithmForPermutationsTakesNoOtherValues) {
  Counter counter(find_algorithm("partition"));
  const auto count = [&](const Values& values) {
    return counter.count_sequence(StoredNumbers(values, {}).fragments());
  };
  EXPECT_EQ(count({1, -1, 0, -2}), 5U);
  EXPECT_EQ(count({3, 1, 1}), std::nullopt);
  EXPECT_EQ(count({4, 1, 2}), std::nullopt);
}

TEST(CountLarge, ClosedFormsAt999By999) {
  constexpr std::size_t kCells = std::size_t{999} * 999;
  Tiles tiles = test::solved_board(kCells);
  std::rotate(tiles.begin(), tiles.begin() + 400'000, tiles.end() - 1);
  expect_board_count(tiles, 400'000 * (kCells - 1 - 400'000));
  std::iota(tiles.rbegin(), tiles.rend(), 0U);
  expect_board_count(tiles, pairs_of(kCells - 1));
  std::mt19937_64 random(6);
  const Product product = product_of_shuffles(999, 999, random);
  expect_board_count(product.tiles, product.inversions);
}

TEST(CountLarge, ABoardThatNeedsLargerPiecesAndADeeperTree) {
  std::mt19937_64 random(8);
  Product product = product_of_shuffles(2053, 2051, random);
  Counter counter;
  counter.set_parallel(true);
  const auto count = [&](std::string_view algorithm) {
    counter.use(find_algorithm(algorithm));
    return counter.count_board(std::span<const Tile>(product.tiles));
  };
  with_threads(3, [&] {
    for (const std::string_view algorithm : {"partition", "bitset"}) {
      SCOPED_TRACE(algorithm);
      const Tally tally = count(algorithm);
      EXPECT_TRUE(tally.is_permutation);
      EXPECT_EQ(tally.inversions, product.inversions);
      const Tile tile = std::exchange(product.tiles[1000], ~Tile{0});
      EXPECT_FALSE(count(algorithm).is_permutation);
      product.tiles[1000] = tile;
    }
  });
}

TEST(CountLarge, ABoardInManyChunks) {
  std::mt19937_64 random(14);
  const Product product = product_of_shuffles(601, 555, random);
  const auto blank = static_cast<std::uint32_t>(std::ranges::find(product.tiles, 0U) - product.tiles.begin());
  std::vector<std::size_t> cuts;
  for (std::size_t cut = 0; cut < product.tiles.size(); cut += random() % 2 == 0 ? random() % 40'000 : random() % 3)
    cuts.push_back(cut);
  const StoredNumbers stored(Values(product.tiles.begin(), product.tiles.end()), cuts);
  for_each_counter(product.tiles.size(), [&](const Algorithm& algorithm, Counter& counter) {
    if (!algorithm.uses_vectors) return;
    EXPECT_EQ(counter.count_board(stored.fragments()), (Tally{product.inversions, blank, true}));
  });
}

TEST(CountLarge, ABadBoardOverfillsNothing) {
  constexpr std::size_t kCells = 530'001;
  expect_rejected(Tiles(kCells, 0));
  for (const Tile flipped : {1U, 1U << 9, 1U << 13, 1U << 16, 1U << 19, 1U << 20, 1U << 31}) {
    Tiles tiles = test::solved_board(kCells);
    tiles[kCells - 5] ^= flipped;
    expect_rejected(tiles);
  }
}

TEST(CountLarge, WideValuesInParallel) {
  std::mt19937_64 random(7);
  const Product product = product_of_shuffles(300, 301, random);
  Values values;
  for (const Tile tile : product.tiles) values.push_back((Value{tile} - 45'150) * (Value{1} << 47));
  const auto blank = static_cast<std::uint64_t>(std::ranges::find(product.tiles, 0U) - product.tiles.begin());
  expect_sequence_count(values, product.inversions + blank);
}

TEST(CountTable, ASecondOpinionIsAnotherExactAlgorithm) {
  for (const Algorithm& algorithm : algorithms()) {
    for (const bool for_sequences : {false, true}) {
      const Algorithm& second = second_opinion(algorithm, for_sequences);
      EXPECT_NE(&second.count_board, &algorithm.count_board);
      EXPECT_TRUE(second.is_exact && (!for_sequences || second.takes_any_values));
    }
  }
  EXPECT_NE(second_opinion(find_algorithm("auto"), false, SimdLevel::kScalar).name, "bitset");
}

TEST(CountTable, TheMethodSaysWhenOnlyTheParityWasFound) {
  const Algorithm& automatic = find_algorithm("auto");
  EXPECT_EQ(method_name(automatic, Need::kParity, SimdLevel::kScalar, 900), "auto (parity alone)");
  EXPECT_EQ(method_name(automatic, Need::kParity, SimdLevel::kScalar, 16), "auto");
  EXPECT_EQ(method_name(automatic, Need::kParity, SimdLevel::kAvx2, 25), "auto (parity alone)");
  EXPECT_EQ(method_name(automatic, Need::kParity, SimdLevel::kAvx2, 16), "auto");
  EXPECT_EQ(method_name(automatic, Need::kCount, SimdLevel::kScalar, 900), "auto");
  EXPECT_EQ(method_name(find_algorithm("merge"), Need::kParity, SimdLevel::kScalar, 900), "merge");
}

}  // namespace
}  // namespace loyd
