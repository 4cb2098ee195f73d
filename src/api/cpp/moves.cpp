#include "loyd/moves.hpp"

#include "cpp/boards.hpp"
#include "cpp/calls.hpp"
#include "files/resources.hpp"
#include "search/move_finder.hpp"
#include "search/replay.hpp"
#include "search/shortest.hpp"

namespace loyd {

struct Solver::State {
  explicit State(const SolverOptions& given) : options(given), letters(parse_letters(given.letters)) {}

  [[nodiscard]] std::string find_any(const Board& start, std::span<const Tile> goal) const {
    MoveFinder finder(letters);
    finder.start(shape_of(start), start.tiles, goal);
    std::string text;
    while (finder.append_more(text)) {
    }
    return text;
  }

  std::string find_shortest(const Board& start, std::span<const Tile> goal) {
    const unsigned threads = is_looked_up(shape_of(start)) ? 1 : allowed_threads(options.threads);
    SearchResult result;
    with_kept_threads(threads, [&] {
      result =
          solver.solve(shape_of(start), start.tiles, goal, {.limit = options.search_limit, .parallel = threads > 1});
    });
    if (result.outcome != SearchResult::Outcome::kFound) fail("{}", limit_message(result.progress));
    std::string text;
    letters.append(result.moves, text);
    return text;
  }

  std::string find(const Board& start, std::span<const Tile> goal) {
    return with_public_errors([&] { return options.shortest ? find_shortest(start, goal) : find_any(start, goal); });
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

std::vector<std::uint32_t> replay_moves(const Board& board, std::string_view moves, std::string_view letters) {
  return with_public_errors([&] {
    Replay replay(parse_letters(letters));
    tally_of(board, 1);
    replay.start(shape_of(board), board.tiles);
    replay.play(moves);
    // Any end will do, so only a move can be at fault.
    if (const auto wrong = replay.fault(replay.board())) fail_with(Status::kBadData, "", *wrong);
    return std::vector(replay.board().begin(), replay.board().end());
  });
}

}  // namespace loyd
