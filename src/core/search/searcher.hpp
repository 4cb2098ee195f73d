// One board, and a way to search below it for a solution of a given length.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "puzzle/move.hpp"
#include "puzzle/shape.hpp"

namespace loyd {

struct Tables;
struct TableKind;

/// The board can reach the goal, and has two rows and two columns or more.
struct Puzzle {
  Shape shape;
  std::span<const Tile> board;
  std::span<const Tile> goal;
};

/// Gets the number of positions that a search has visited since its last report, and says whether to go on.
using ReportPositions = std::function<bool(std::uint64_t)>;
constexpr std::uint64_t kPositionsPerReport = 1 << 15;

class Searcher {
 public:
  virtual ~Searcher() = default;

  /// No solution is shorter, and every solution is longer by an even number.
  [[nodiscard]] virtual std::uint64_t estimate() const = 0;

  /// The first solution of `length` moves that starts with `prefix`. There must be no shorter one.
  virtual std::optional<Moves> search(const Moves& prefix, std::uint64_t length, const ReportPositions& report) = 0;

  /// For another thread. Not while a search runs.
  [[nodiscard]] virtual std::unique_ptr<Searcher> clone() const = 0;
};

/// Estimates by pattern databases, up to 16 cells.
std::unique_ptr<Searcher> make_table_searcher(const Puzzle& puzzle, const TableKind& kind, const Tables& tables);

/// Estimates by Manhattan distance and linear conflicts, at any size.
std::unique_ptr<Searcher> make_conflict_searcher(const Puzzle& puzzle);

}  // namespace loyd
