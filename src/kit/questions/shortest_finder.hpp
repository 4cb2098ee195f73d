// The shortest solutions of a list of boards, in order. The threads take a board each, and those that find none left
// join the searches that are still going on.
#pragma once

#include "questions/move_text.hpp"
#include "report/console.hpp"
#include "search/shortest.hpp"

namespace loyd {

/// One finder serves a whole job, so that its tables are built once.
class ShortestFinder {
 public:
  /// The solution of an unsolvable board is empty.
  using Sink = std::function<void(const BoardCase& which, const Moves& solution)>;

  /// With more than one thread, `find` must be called in a step of `map_in_order` that has long work.
  ShortestFinder(const AnswerStyle& style, unsigned threads, Console& console);

  /// Calls `sink` as soon as solutions are ready, and `on_pause` after those that were ready together: one call at a
  /// time, but on any thread. Stops at the first board that needs too many moves or too long a search, and returns that
  /// fault. An exception from either function stops it too.
  std::optional<Fault> find(
      const BoardList& boards, const Sink& sink, const std::function<void()>& on_pause = [] {});

 private:
  class Run;

  const AnswerStyle& style_;
  bool parallel_;
  Console& console_;
  ShortestSolver solver_;
};

}  // namespace loyd
