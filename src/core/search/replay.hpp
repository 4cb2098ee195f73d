// Plays someone's moves on a board, and names the first thing that is wrong. It shares no code with the solvers, so
// that it can check them too.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/buffer.hpp"
#include "puzzle/move.hpp"
#include "puzzle/shape.hpp"

namespace loyd {

/// Serves one board after another, and keeps its memory.
class Replay {
 public:
  /// A letter counts in either case, unless its other case is one of the four too.
  explicit Replay(Letters letters = {});

  /// The board is a permutation, and is copied.
  void start(Shape shape, std::span<const Tile> board);

  /// Plays the next piece of the line; every byte must be a move. After a wrong move it plays no more, and is false.
  bool play(std::string_view letters);

  /// How many legal moves were played.
  [[nodiscard]] std::uint64_t moves() const { return moves_; }
  [[nodiscard]] std::span<const Tile> board() const { return tiles_; }

  /// Nothing if the moves were legal and end at the goal. Otherwise one of:
  ///   move 17 takes the blank off the board
  ///   move 3 is "x", not one of UDLR
  ///   ends with tile 5 in row 2, column 1
  [[nodiscard]] std::optional<std::string> fault(std::span<const Tile> goal) const;

  /// The same, and then "31 moves, but 25 suffice".
  [[nodiscard]] std::optional<std::string> fault(std::span<const Tile> goal, std::uint64_t fewest_moves) const;

 private:
  /// What a byte adds to the blank's row and column.
  struct Stride {
    std::uint32_t rows;
    std::uint32_t columns;
  };

  void play_stretch(std::string_view letters);

  Letters letters_;
  std::array<Stride, 256> strides_;
  Shape shape_;
  Buffer memory_;  ///< has huge pages: on a wide board, each row is a small page of its own
  std::span<Tile> tiles_;
  std::uint32_t blank_ = 0;
  std::uint64_t moves_ = 0;
  std::optional<char> wrong_move_;
};

}  // namespace loyd
