// Some solution for a board of any size, a piece at a time.
// It fills the first row or the first column of what is left, whichever is shorter, one tile after another (Parberry,
// "A real-time algorithm for the (n^2-1)-puzzle", 1995). Of the ways that the blank could take, it prefers those that
// push other tiles towards their homes. That takes O(cells * (rows + columns)) moves, and 8 to 12 bytes a cell.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/buffer.hpp"
#include "puzzle/move.hpp"
#include "puzzle/shape.hpp"
#include "search/grid.hpp"

namespace loyd {

/// Serves one board after another, and keeps its memory.
class MoveFinder {
 public:
  static constexpr std::size_t kMostPieceBytes = std::size_t{48} << 10;

  explicit MoveFinder(Letters letters = {});

  /// The board and the goal are permutations, and the one can reach the other. Neither is needed afterwards.
  void start(Shape shape, std::span<const Tile> board, std::span<const Tile> goal);

  /// Appends the next piece of the solution, and says whether there may be more.
  bool append_more(std::string& letters);

  /// How many letters `append_more` would still append, in place of appending them.
  std::uint64_t count_rest();

 private:
  /// A tile is named by its home: the row in the high bits, and the column in the low.
  using Home = std::uint32_t;

  /// The board is transposed as needed, so that the line to fill is always a row. That swaps the two axes.
  struct Axis {
    int first;  ///< the lines before it are filled
    int last;
    int tracked;  ///< the tiles of the lines before it are tracked
    int stride;   ///< from a cell to the next
    int shift;    ///< of this coordinate in a Home
    Home mask;

    [[nodiscard]] int of(Home home) const { return static_cast<int>(home >> shift & mask); }
  };

  /// Only tiles of the next few lines are tracked. On a large board, noting where every tile goes would miss the cache.
  struct Cells {
    static constexpr Home kUntracked = Home{1} << 31;

    Home* homes;  ///< of the tile in each cell
    int* places;  ///< of the tile with each home

    /// Moves the blank from `cell` by `stride`, and `cell` with it.
    void slide(int& cell, int stride) const {
      const Home home = homes[cell + stride];
      homes[cell] = home;
      if (home < kUntracked) places[home] = cell;
      cell += stride;
    }
  };

  enum class Phase : std::uint8_t { kFilling, kWalkingHome, kDone };

  struct Route;

  void load(Shape shape, std::span<const Tile> board, std::span<const Tile> goal, Symmetry flips);
  void make_piece();

  void fill_some();
  void fill_row_end();
  bool finish_in_window(Point first, Point second);
  void next_line();
  void track_next_lines();
  void transpose();
  void turn_last_square();
  void walk_home();

  void carry(Point tile, Point target);
  void approach(Point tile);
  void zigzag(Move up_or_down, Move sideways, int rows_left, int columns_left);
  void carry_far(Move last, Point tile, Point target);
  void try_route(Point tile, Move way, bool clockwise, Route& best) const;

  void play(Move move);
  template <std::size_t Length>
  void play(const std::array<Move, Length>& pattern, int times);
  void write(Move move);

  [[nodiscard]] int index(Point point) const { return point.row * rows_.stride + point.column * columns_.stride; }
  [[nodiscard]] Home home_at(Point point) const;
  [[nodiscard]] Point place_of(Point home) const;
  [[nodiscard]] bool is_free(Point point) const;
  [[nodiscard]] bool helps(Point blank, Move move) const;

  Letters given_letters_;
  std::array<char, 4> letters_{};  ///< for each move on the flipped and transposed board
  Buffer memory_;
  Cells cells_{};
  Axis rows_{};
  Axis columns_{};
  Point blank_{};
  Point blank_home_{};
  int next_column_ = 0;          ///< the first row is filled up to here
  bool is_corner_held_ = false;  ///< a tile waits in the last cell of the first row, and the blank must keep out
  bool is_transposed_ = false;
  Phase phase_ = Phase::kDone;
  std::vector<char> piece_;
  std::size_t piece_size_ = 0;
};

}  // namespace loyd
