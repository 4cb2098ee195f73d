// Consecutive boards with their goals, in the form that the solvers and the replay take.
#pragma once

#include <span>
#include <vector>

#include "pipeline/cases.hpp"

namespace loyd {

struct BoardCase {
  std::uint64_t number;  ///< from 1
  Shape shape;
  bool solvable;
  std::span<const Tile> board;
  std::span<const Tile> goal;
};

class BoardList {
 public:
  /// Copies the sound cases.
  void load(Cases& cases, const Target& target);

  /// Empties the list. Its first case will have the number `before + 1`.
  void restart(std::string_view file_name, std::uint64_t before);
  /// `numbers` are the board's tiles, followed by its goal's if `target` says that it is one of a pair.
  void add(Shape shape, bool solvable, Fragments numbers, const Target& target);

  [[nodiscard]] const std::string& file_name() const { return file_name_; }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] std::size_t bytes() const { return tiles_.size() * sizeof(Tile) + size() * sizeof(Entry); }
  /// Its tiles are valid until the list changes.
  BoardCase operator[](std::size_t index) const;

 private:
  struct Entry {
    Shape shape;
    bool solvable;
    std::size_t board;  ///< where it starts among the tiles
    std::size_t goal;
  };

  std::string file_name_;
  std::uint64_t before_ = 0;
  std::vector<Entry> entries_;
  std::vector<Tile> tiles_;
};

}  // namespace loyd
