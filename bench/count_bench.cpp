// The counting alone, with the check that each board is a permutation.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <random>
#include <utility>
#include <vector>

#include "base/parallel.hpp"
#include "benchmarks.hpp"
#include "count/counter.hpp"
#include "files/resources.hpp"

namespace loyd::bench {
namespace {

constexpr std::array<std::string_view, 4> kOrders = {"random", "sorted", "reversed", "nearly-sorted"};
constexpr std::array<std::size_t, 15> kSizes = {9,       16,      25,      36,      64,     81,      256,    900,
                                                1 << 12, 1 << 14, 1 << 16, 1 << 18, 998001, 1 << 22, 1 << 24};
/// Small boards come in sets this large, which no branch predictor can learn.
constexpr std::size_t kLeastElements = 1 << 16;
/// No algorithm shares a smaller board among threads.
constexpr std::size_t kLeastForThreads = 1 << 16;

struct Input {
  std::string_view order;
  std::size_t cells = 0;

  bool operator==(const Input&) const = default;
};

/// Benchmarks of one input follow each other, so only the last is kept.
const std::vector<Tile>& boards_of(Input input) {
  static Input last;
  static std::vector<Tile> tiles;
  if (std::exchange(last, input) == input) return tiles;
  tiles.resize(divide_up(kLeastElements, input.cells) * input.cells);
  std::mt19937_64 random(input.cells);
  for (std::size_t first = 0; first < tiles.size(); first += input.cells) {
    const std::span<Tile> board = std::span(tiles).subspan(first, input.cells);
    std::iota(board.begin(), board.end(), 0U);
    if (input.order == "random") std::shuffle(board.begin(), board.end(), random);
    if (input.order == "reversed") std::ranges::reverse(board);
    // One pair in a hundred tiles is swapped, over any distance.
    for (std::size_t swaps = input.order == "nearly-sorted" ? divide_up(board.size(), 100) : 0; swaps > 0; --swaps) {
      const std::size_t one = random() % board.size();
      std::swap(board[one], board[random() % board.size()]);
    }
  }
  return tiles;
}

void time_count(benchmark::State& state, const Algorithm* algorithm, SimdLevel level, unsigned threads, Input input) {
  const std::vector<Tile>& tiles = boards_of(input);
  const std::size_t boards = tiles.size() / input.cells;
  const Run run{0, static_cast<std::uint32_t>(boards), {static_cast<std::uint32_t>(input.cells), 1}};
  // In the width that the tokeniser would give them.
  std::vector<std::uint8_t> bytes;
  std::vector<std::uint16_t> shorts;
  std::vector<Tile> words;
  const auto keep_in = [&](auto& room) -> Numbers {
    room.assign(tiles.begin(), tiles.end());
    room.resize(tiles.size() + kCaseListSlack);
    return std::span(std::as_const(room)).first(tiles.size());
  };
  const Numbers numbers = input.cells <= 100      ? keep_in(bytes)
                          : input.cells <= 10'000 ? keep_in(shorts)
                                                  : keep_in(words);
  TallyList tallies;
  static Counter counter;
  counter.use(*algorithm, kernels_for(level));
  counter.set_parallel(threads > 1);
  with_threads(threads, [&] {
    const auto count = [&] { counter.count_boards({numbers, {&run, 1}, {}, true}, tallies.reserve(boards)); };
    // As in the pipeline, the threads and the scratch memory have been used before.
    count();
    for ([[maybe_unused]] const auto iteration : state) count();
  });
  if (std::ranges::count(std::span(tallies.blanks(), boards), kNoPermutation) != 0)
    state.SkipWithError("a sound board was rejected");
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(tiles.size()));
}

void register_algorithm(const Algorithm& algorithm, Input input) {
  if (input.cells > algorithm.feasible_cells) return;
  const unsigned most_threads = algorithm.uses_threads && input.cells >= kLeastForThreads ? usable_cpus() : 1;
  for (const SimdLevel level : algorithm.uses_vectors ? supported_levels() : std::vector{SimdLevel::kScalar}) {
    for (unsigned threads = 1; threads < 2 * most_threads; threads *= 2) {
      const unsigned used = std::min(threads, most_threads);
      const std::string name =
          fmt::format("count/{}/{}/{}/{}/{}", algorithm.name, name_of(level), used, input.order, input.cells);
      benchmark::RegisterBenchmark(name.c_str(), time_count, &algorithm, level, used, input)->UseRealTime();
    }
  }
}

}  // namespace

void register_count_benchmarks() {
  for (const std::string_view order : kOrders) {
    for (const std::size_t cells : kSizes) {
      for (const Algorithm& algorithm : algorithms()) register_algorithm(algorithm, {order, cells});
    }
  }
}

}  // namespace loyd::bench
