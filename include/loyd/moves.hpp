#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "loyd/batch.hpp"
#include "loyd/board.hpp"

namespace loyd {

struct SolverOptions {
  /// The fewest moves; of several, the first in the order down, left, right, up.
  bool shortest = false;
  /// For the blank going up, down, left and right.
  std::string letters = "UDLR";
  /// The most positions to search for one board. By default none up to 16 cells, and about ten seconds' worth above.
  std::optional<std::uint64_t> search_limit;
  /// As for count_inversions.
  unsigned threads = 0;
};

/// Finds moves. It keeps the tables that searches for the shortest build, so use one for many boards. Any number of
/// threads may call it at once.
class Solver {
 public:
  /// Throws Error for wrong letters.
  explicit Solver(const SolverOptions& options = {});

  /// A letter for each move, or nothing if the goal cannot be reached. Throws Error if it is no board, and at the
  /// search limit.
  [[nodiscard]] std::optional<std::string> find_moves(const Board& board, Goal goal = Goal::kLast) const;
  [[nodiscard]] std::optional<std::string> find_moves(const Board& start, const Board& target) const;

  /// The same for each board of an array of the shape {..., rows, columns}.
  [[nodiscard]] batch::Results<std::optional<std::string>> find_all_moves(
      const batch::Array& boards, const batch::Goals& goals = Goal::kLast,
      const batch::Checkpoint& checkpoint = {}) const;
  /// The fewest moves for each board, whether or not the options ask for the shortest; -1 if there are none.
  [[nodiscard]] batch::Results<std::int64_t> find_distances(const batch::Array& boards,
                                                            const batch::Goals& goals = Goal::kLast,
                                                            const batch::Checkpoint& checkpoint = {}) const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

/// The tiles after the moves, whose letters count in either case. Throws Error at the first that is no legal move.
std::vector<std::uint32_t> replay_moves(const Board& board, std::string_view moves, std::string_view letters = "UDLR");

}  // namespace loyd
