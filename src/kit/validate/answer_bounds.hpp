// A problem's bounds on the answers themselves: which boards are solvable, and in how many moves.
#pragma once

#include "questions/shortest_finder.hpp"

namespace loyd {

/// If the bounds demand one answer, adds a fault for the first case that has the other.
void check_solvable(Cases& cases, const Bounds& bounds);

/// Holds boards to --distance, with a search that shares its work among threads as ShortestFinder does.
class DistanceCheck {
 public:
  DistanceCheck(std::optional<std::uint64_t> search_limit, unsigned threads, Console& console)
      : style_{.question = &kAskDistance, .search_limit = search_limit}, threads_(threads), console_(console) {}

  /// If the query bounds the distance, adds a fault for the first solvable board that is too near or too far. Returns
  /// the range of the distances that it has found.
  Range run(Cases& cases, const Query& query);

 private:
  AnswerStyle style_;
  unsigned threads_;
  Console& console_;
  std::optional<ShortestFinder> finder_;  ///< kept for its tables
};

}  // namespace loyd
