#include "search/shortest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <cstdlib>
#include <mutex>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "search/searcher.hpp"
#include "search/table_cache.hpp"

namespace loyd {
namespace {

using Outcome = SearchResult::Outcome;

/// In a single row or column, the blank goes straight home.
SearchResult solve_line(const Puzzle& puzzle, std::uint64_t most_moves) {
  const std::int64_t way = std::int64_t{blank_of(puzzle.goal)} - blank_of(puzzle.board);
  const auto length = static_cast<std::uint64_t>(std::abs(way));
  if (length > most_moves) return {Outcome::kTooLong, {}, {length, 0}};
  const Move forward = puzzle.shape.rows == 1 ? Move::kRight : Move::kDown;
  return {Outcome::kFound, Moves(length, way > 0 ? forward : opposite(forward)), {length, 0}};
}

/// All openings of one length, in order: at least `wanted` of them, unless that takes more than `longest` moves.
std::vector<Moves> openings(const Puzzle& puzzle, std::size_t wanted, std::uint64_t longest) {
  std::vector<Moves> all(1);
  if (wanted <= 1) return all;
  const Point start = point_of(puzzle.shape, blank_of(puzzle.board));
  while (all.size() < wanted && all.front().size() < longest) {
    std::vector<Moves> longer;
    for (const Moves& opening : all) {
      Point blank = start;
      for (const Move move : opening) blank = blank + move;
      for (const Move move : kAllMoves) {
        if (!is_on(puzzle.shape, blank + move) || (!opening.empty() && move == opposite(opening.back()))) continue;
        longer.emplace_back(opening).push_back(move);
      }
    }
    all = std::move(longer);
  }
  return all;
}

/// The search for one board. A round tries one length. It is split into subtrees by a rule that ignores the number of
/// threads, and its result is read from them in order, so the moves and the count are those of a single thread.
class IterativeDeepening {
 public:
  IterativeDeepening(const Puzzle& puzzle, const SearchOptions& options, TableCache& cache)
      : puzzle_(puzzle), options_(options), cache_(cache), limit_(options.limit) {
    const Shape shape = puzzle.shape;
    if (shape.cells() <= kMaxTableCells) kind_.emplace(shape, blank_of(puzzle.goal));
    // The time for a position grows with the sides, as a move may have the conflicts of a whole line counted again.
    if (!kind_ && !limit_) limit_ = std::uint64_t{20'000'000'000} / (40 + std::max(shape.rows, shape.columns));
  }

  SearchResult run() {
    while (true) {
      if (is_cancelled()) return {Outcome::kCancelled, {}, done_};
      choose_searcher();
      if (done_.at_least > options_.most_moves) return {Outcome::kTooLong, {}, done_};
      search_round();
      if (is_interrupted_) {
        done_.positions = visited_;
        continue;
      }
      last_round_ = 0;
      for (Subtree& subtree : subtrees_) {
        last_round_ += subtree.positions;
        done_.positions += subtree.positions;
        if (limit_ && done_.positions > *limit_) return {Outcome::kLimitReached, {}, {done_.at_least, *limit_}};
        if (subtree.solution) return {Outcome::kFound, std::move(*subtree.solution), done_};
      }
      done_.at_least += 2;
      if (done_.at_least > options_.most_moves) return {Outcome::kTooLong, {}, done_};
    }
  }

 private:
  /// About how many times as large a round is as the one before.
  static constexpr std::uint64_t kGrowth = 5;
  static constexpr std::uint64_t kPositionsPerSubtree = 50'000;
  static constexpr std::uint64_t kMostSubtrees = 2048;
  static constexpr std::uint64_t kPositionsPerProgress = 1 << 20;
  /// A larger board is searched by one thread, since each thread needs a copy of it.
  static constexpr std::size_t kMostCellsInParallel = 1 << 20;

  struct Subtree {
    std::atomic<std::uint64_t> positions = 0;
    std::optional<Moves> solution;
  };

  [[nodiscard]] bool is_cancelled() const { return options_.cancel != nullptr && *options_.cancel; }

  void choose_searcher() {
    const TableCache::Request request = {(limit_ ? done_.positions : 0) + kGrowth * last_round_, limit_.has_value(),
                                         options_.parallel, options_.cancel};
    const Tables* tables = kind_ ? cache_.tables_for(*kind_, request) : nullptr;
    const bool is_better = tables != nullptr && (tables_ == nullptr || tables->tier > tables_->tier);
    if (searcher_ && !is_better) return;
    tables_ = tables;
    searcher_ = tables != nullptr ? make_table_searcher(puzzle_, *kind_, *tables) : make_conflict_searcher(puzzle_);
    done_.at_least = std::max(done_.at_least, searcher_->estimate());
  }

  void search_round() {
    const std::vector<Moves> prefixes =
        openings(puzzle_, std::min(kGrowth * last_round_ / kPositionsPerSubtree, kMostSubtrees), done_.at_least);
    subtrees_ = std::vector<Subtree>(prefixes.size());
    wanted_subtrees_ = prefixes.size();
    is_interrupted_ = false;
    visited_ = done_.positions;

    const bool parallel = options_.parallel && prefixes.size() > 1 && puzzle_.shape.cells() <= kMostCellsInParallel;
    std::atomic<std::size_t> next = 0;
    for_each_index(parallel, parallel ? threads_at_hand() : 1, [&](std::size_t) {
      const std::unique_ptr<Searcher> copy = parallel ? searcher_->clone() : nullptr;
      for (std::size_t index = next++; is_wanted(index); index = next++) {
        const ReportPositions report = std::bind_front(&IterativeDeepening::add_positions, this, index);
        subtrees_[index].solution = (copy ? copy : searcher_)->search(prefixes[index], done_.at_least, report);
        if (subtrees_[index].solution) lower_to(index + 1, wanted_subtrees_);
      }
    });
  }

  [[nodiscard]] bool is_wanted(std::size_t index) const { return index < wanted_subtrees_ && !is_interrupted_; }

  /// Says whether to go on with the subtree.
  bool add_positions(std::size_t index, std::uint64_t positions) {
    subtrees_[index].positions += positions;
    const std::uint64_t visited = visited_ += positions;
    if (kind_) cache_.add_searched(*kind_, positions);
    if (limit_ && visited > *limit_ && positions_through(index) > *limit_) lower_to(index, wanted_subtrees_);
    const bool has_better_tables = kind_ && !limit_ && tables_ != nullptr && cache_.best(*kind_) != tables_;
    if (is_cancelled() || has_better_tables) is_interrupted_ = true;
    if (options_.progress && visited / kPositionsPerProgress != (visited - positions) / kPositionsPerProgress) {
      const std::scoped_lock lock(progress_mutex_);
      options_.progress({done_.at_least, visited_});
    }
    return is_wanted(index);
  }

  /// The positions that count against the limit. Later subtrees do not: a single thread might never get to them.
  [[nodiscard]] std::uint64_t positions_through(std::size_t index) const {
    std::uint64_t positions = done_.positions;
    for (const Subtree& subtree : std::span(subtrees_).first(index + 1)) positions += subtree.positions;
    return positions;
  }

  const Puzzle& puzzle_;
  const SearchOptions& options_;
  TableCache& cache_;
  std::optional<std::uint64_t> limit_;
  std::optional<TableKind> kind_;
  const Tables* tables_ = nullptr;
  std::unique_ptr<Searcher> searcher_;
  SearchProgress done_;  ///< by the finished rounds
  std::uint64_t last_round_ = 0;

  // What the threads of a round share.
  std::vector<Subtree> subtrees_;
  std::atomic<std::size_t> wanted_subtrees_ = 0;
  std::atomic<std::uint64_t> visited_ = 0;
  std::atomic<bool> is_interrupted_ = false;
  std::mutex progress_mutex_;
};

}  // namespace

bool is_looked_up(Shape shape) { return shape.is_line() || shape.cells() - 1 <= kMaxPatternTiles; }

std::string limit_message(const SearchProgress& progress) {
  return fmt::format("the search stopped after {}; the board needs at least {}; a larger --search-limit goes further",
                     plural(progress.positions, "position"), plural(progress.at_least, "move"));
}

ShortestSolver::ShortestSolver(std::size_t most_table_bytes) : cache_(std::make_unique<TableCache>(most_table_bytes)) {}

ShortestSolver::~ShortestSolver() = default;

SearchResult ShortestSolver::solve(Shape shape, std::span<const Tile> board, std::span<const Tile> goal,
                                   const SearchOptions& options) {
  assert(board.size() == shape.cells() && goal.size() == shape.cells());
  const Puzzle puzzle = {shape, board, goal};
  return shape.is_line() ? solve_line(puzzle, options.most_moves) : IterativeDeepening(puzzle, options, *cache_).run();
}

}  // namespace loyd
