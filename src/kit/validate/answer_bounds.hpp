// A problem's bounds on the answers themselves: which boards are solvable, and in how many moves.
#pragma once

#include "questions/shortest_finder.hpp"
#include "validate/coverage.hpp"

namespace loyd {

/// Adds a fault for the first case that has the other answer.
void check_solvable(Cases& cases, bool wanted);

/// Holds boards to --distance, with a search that shares its work among threads as ShortestFinder does.
class DistanceCheck {
 public:
  DistanceCheck(Range distance, std::optional<std::uint64_t> search_limit, unsigned threads, Console& console)
      : distance_(distance),
        style_{.question = &kAskDistance, .most_moves = distance.most, .search_limit = search_limit},
        finder_(style_, threads, console) {}

  /// Adds a fault for the first solvable board that is too near or too far, and the distances to `coverage`.
  void run(Cases& cases, const Target& target, Coverage& coverage);

 private:
  Range distance_;
  AnswerStyle style_;
  ShortestFinder finder_;
};

}  // namespace loyd
