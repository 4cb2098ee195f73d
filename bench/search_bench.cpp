// Finding and replaying moves. A search for the shortest starts cold: its time includes its tables.
#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <oneapi/tbb/task_arena.h>

#include <array>
#include <numeric>
#include <random>

#include "base/parallel.hpp"
#include "benchmarks.hpp"
#include "files/resources.hpp"
#include "search/move_finder.hpp"
#include "search/replay.hpp"
#include "search/shortest.hpp"

namespace loyd::bench {
namespace {

struct BoardSet {
  Shape shape;
  std::size_t count;

  [[nodiscard]] std::string name() const { return fmt::format("{}/{}", shape.text(), count); }

  /// The blank comes first.
  [[nodiscard]] std::vector<Tile> goal() const {
    std::vector<Tile> tiles(shape.cells());
    std::iota(tiles.begin(), tiles.end(), 0);
    return tiles;
  }

  /// Solvable, at random: the number of swaps is as odd as the blank's way home.
  [[nodiscard]] std::vector<std::vector<Tile>> boards() const {
    std::mt19937_64 random(1);
    std::vector<std::vector<Tile>> all(count, goal());
    for (std::vector<Tile>& tiles : all) {
      std::size_t swaps = 0;
      for (std::size_t cell = tiles.size() - 1; cell > 0; --cell) {
        const std::size_t other = random() % (cell + 1);
        std::swap(tiles[cell], tiles[other]);
        swaps += other != cell ? 1 : 0;
      }
      const std::uint32_t blank = blank_of(tiles);
      const std::size_t first = blank < 2 ? 2 : 0;
      if ((swaps + blank / shape.columns + blank % shape.columns) % 2 != 0) std::swap(tiles[first], tiles[first + 1]);
    }
    return all;
  }
};

constexpr auto kAnySets =
    std::to_array<BoardSet>({{{4, 4}, 10'000}, {{10, 10}, 1000}, {{100, 100}, 4}, {{999, 999}, 1}});
constexpr auto kShortestSets = std::to_array<BoardSet>({{{3, 3}, 181'440}, {{4, 4}, 100}, {{4, 4}, 10'000}});

void time_any_solution(benchmark::State& state, BoardSet set) {
  const auto boards = set.boards();
  const auto goal = set.goal();
  MoveFinder finder;
  std::uint64_t moves = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    for (const auto& board : boards) {
      finder.start(set.shape, board, goal);
      moves += finder.count_rest();
    }
  }
  state.SetItemsProcessed(static_cast<std::int64_t>(moves));
}

/// Up to the first 100 MB of one solution.
void time_replay(benchmark::State& state, BoardSet set) {
  const std::vector<Tile> board = set.boards().front();
  MoveFinder finder;
  finder.start(set.shape, board, set.goal());
  std::string letters;
  while (finder.append_more(letters) && letters.size() < 100'000'000) {
  }
  Replay replay;
  for ([[maybe_unused]] const auto iteration : state) {
    replay.start(set.shape, board);
    if (!replay.play(letters)) state.SkipWithError("a move is not legal");
  }
  state.SetItemsProcessed(state.iterations() * std::ssize(letters));
}

void time_shortest(benchmark::State& state, BoardSet set) {
  const auto boards = set.boards();
  const auto goal = set.goal();
  for ([[maybe_unused]] const auto iteration : state) {
    ShortestSolver solver(std::size_t{480} << 20);
    const auto positions_for = [&](std::size_t index) {
      return tbb::this_task_arena::isolate(
          [&] { return solver.solve(set.shape, boards[index], goal, {.parallel = true}).progress.positions; });
    };
    with_threads(usable_cpus(), [&] {
      state.counters["positions"] = static_cast<double>(sum_over(true, boards.size(), positions_for));
    });
  }
}

}  // namespace

void register_search_benchmarks() {
  const auto add = [](std::string_view job, auto* time, BoardSet set) {
    benchmark::RegisterBenchmark(fmt::format("{}/{}", job, set.name()).c_str(), time, set)
        ->UseRealTime()
        ->MeasureProcessCPUTime()
        ->Unit(benchmark::kMillisecond);
  };
  for (const BoardSet set : kAnySets) {
    add("moves", time_any_solution, set);
    add("replay", time_replay, {set.shape, 1});
  }
  for (const BoardSet set : kShortestSets) add("shortest", time_shortest, set);
}

}  // namespace loyd::bench
