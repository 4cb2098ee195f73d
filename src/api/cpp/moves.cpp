#include "loyd/moves.hpp"

#include <oneapi/tbb/task_arena.h>

#include "cpp/batch_boards.hpp"
#include "cpp/boards.hpp"
#include "cpp/calls.hpp"
#include "files/resources.hpp"
#include "search/move_finder.hpp"
#include "search/replay.hpp"
#include "search/shortest.hpp"

namespace loyd {

struct Solver::State {
  /// A board that can reach its goal.
  struct Task {
    Shape shape;
    std::span<const Tile> board;
    std::span<const Tile> goal;
    const batch::Checkpoint& checkpoint;
  };

  explicit State(const SolverOptions& given) : options(given), letters(parse_letters(given.letters)) {}

  /// The threads that a search on a board of this shape can use.
  [[nodiscard]] unsigned threads_for_search(Shape shape) const {
    return is_looked_up(shape) ? 1 : allowed_threads(options.threads);
  }

  /// Runs where `threads_for_search` threads can join in. `name` gives the start of a message about the board.
  Moves search(const Task& task, bool parallel, const std::function<std::string()>& name) {
    std::atomic<bool> is_stopped = false;
    std::exception_ptr reason;
    SearchOptions how{.limit = options.search_limit, .parallel = parallel, .cancel = &is_stopped};
    // An exception must not pass through a search, which would leave its tables half built.
    how.progress = [&](const SearchProgress& /*progress*/) {
      try {
        if (task.checkpoint) task.checkpoint();
      } catch (...) {
        reason = std::current_exception();
        is_stopped = true;
      }
    };
    SearchResult result;
    const auto solve = [&] { result = solver.solve(task.shape, task.board, task.goal, how); };
    parallel ? tbb::this_task_arena::isolate(solve) : solve();
    if (reason) std::rethrow_exception(reason);
    if (result.outcome != SearchResult::Outcome::kFound) fail("{}{}", name(), limit_message(result.progress));
    return std::move(result.moves);
  }

  std::string find_letters(const Task& task, bool parallel, const std::function<std::string()>& name) {
    std::string text;
    if (options.shortest) {
      letters.append(search(task, parallel, name), text);
      return text;
    }
    MoveFinder finder(letters);
    finder.start(task.shape, task.board, task.goal);
    while (finder.append_more(text)) {
      if (task.checkpoint) task.checkpoint();
    }
    return text;
  }

  std::string find(const Board& start, std::span<const Tile> goal) {
    return with_public_errors([&] {
      const unsigned threads = options.shortest ? threads_for_search(shape_of(start)) : 1;
      std::string text;
      with_kept_threads(threads, [&] {
        text = find_letters({shape_of(start), start.tiles, goal, {}}, threads > 1, [] { return ""; });
      });
      return text;
    });
  }

  /// `find(task, parallel, name)` for each board that can be solved, and `none` for the others.
  template <class Result, class Find>
  batch::Results<Result> find_all(const batch::Array& array, const batch::Goals& goals,
                                  const batch::Checkpoint& checkpoint, const Result& none, const Find& find) {
    return with_public_errors([&] {
      const BatchBoards batch(array, goals);
      const ArrayCases& boards = batch.boards();
      const auto solvable = batch.decide_all({.threads = options.threads, .checkpoint = checkpoint});
      batch::Results<Result> results{solvable.shape, std::vector<Result>(boards.count(), none)};
      const unsigned threads =
          boards.count() == 1 ? threads_for_search(boards.shape()) : allowed_threads(options.threads);
      // One search may take minutes, but a look-up takes less time than it takes to deal it out.
      constexpr std::size_t kLookUpsInShare = 64;
      const bool is_quick = is_looked_up(boards.shape());
      const auto find_some = [&](Tools& tools, std::size_t first, std::size_t count) {
        std::vector<Tile> board;
        std::vector<Tile> goal;
        for (std::size_t index = first; index < first + count; ++index) {
          if (solvable.values[index] == 0) continue;
          batch.read_board_and_goal(index, tools, board, goal);
          results.values[index] = find(Task{boards.shape(), board, goal, checkpoint}, threads > 1 && !is_quick,
                                       [&] { return "for " + boards.name_of_board("board", index) + ", "; });
        }
      };
      deal_cases(boards.count(), is_quick ? kLookUpsInShare : 1, threads, checkpoint, find_some);
      return results;
    });
  }

  SolverOptions options;
  Letters letters;
  ShortestSolver solver{affordable_table_bytes()};
};

Solver::Solver(const SolverOptions& options)
    : state_(with_public_errors([&] { return std::make_shared<State>(options); })) {}

std::optional<std::string> Solver::find_moves(const Board& board, Goal goal) const {
  if (!is_solvable(board, goal, state_->options.threads)) return std::nullopt;
  std::vector<Tile> tiles(board.tiles.size());
  lay_out_goal(named_goal(goal), shape_of(board), tiles);
  return state_->find(board, tiles);
}

std::optional<std::string> Solver::find_moves(const Board& start, const Board& target) const {
  if (!can_reach(start, target, state_->options.threads)) return std::nullopt;
  return state_->find(start, target.tiles);
}

batch::Results<std::optional<std::string>> Solver::find_all_moves(const batch::Array& boards, const batch::Goals& goals,
                                                                  const batch::Checkpoint& checkpoint) const {
  return state_->find_all(boards, goals, checkpoint, std::optional<std::string>(),
                          [this](const auto&... arguments) { return state_->find_letters(arguments...); });
}

batch::Results<std::int64_t> Solver::find_distances(const batch::Array& boards, const batch::Goals& goals,
                                                    const batch::Checkpoint& checkpoint) const {
  return state_->find_all(boards, goals, checkpoint, std::int64_t{-1}, [this](const auto&... arguments) {
    return static_cast<std::int64_t>(state_->search(arguments...).size());
  });
}

std::vector<std::uint32_t> replay_moves(const Board& board, std::string_view moves, std::string_view letters) {
  return with_public_errors([&] {
    Replay replay(parse_letters(letters));
    tally_of(board, 1);
    replay.start(shape_of(board), board.tiles);
    replay.play(moves);
    // Any end will do, so only a move can be at fault.
    if (const auto wrong = replay.fault(replay.board())) fail_bad_data("{}", *wrong);
    return std::vector(replay.board().begin(), replay.board().end());
  });
}

}  // namespace loyd
