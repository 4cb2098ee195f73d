// An automaton that rejects a run of moves if another does the same, needs no more room, and is shorter or comes first
// (Taylor and Korf, "Pruning duplicate nodes in depth-first search", 1993). The first of the shortest solutions has no
// such run, on any shape.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "puzzle/move.hpp"

namespace loyd {

class MoveFilter {
 public:
  using State = std::uint16_t;
  static constexpr State kStart = 0;
  static constexpr State kRejected = 0xffff;

  /// Knows the runs of up to `longest` moves. Each move more takes three times as long to learn.
  explicit MoveFilter(unsigned longest);

  /// A filter that takes milliseconds to make, and one for long searches. Each is made when it is first asked for.
  static const MoveFilter& quick();
  static const MoveFilter& thorough();

  /// The state after each move.
  [[nodiscard]] const std::array<State, 4>& after(State state) const { return next_[state]; }
  [[nodiscard]] State after(State state, Move move) const { return next_[state][index_of(move)]; }

 private:
  void compile(const std::vector<Moves>& rejected);

  std::vector<std::array<State, 4>> next_;
};

}  // namespace loyd
