// Checks, counts and decides the cases of a batch. Every job that reads cases gets them after this.
#pragma once

#include "diagnose/diagnosis.hpp"
#include "pipeline/compared_values.hpp"
#include "pipeline/order_matcher.hpp"
#include "pipeline/query.hpp"

namespace loyd {

/// It keeps its memory from batch to batch.
struct Evaluation {
  std::size_t sound_cases = 0;  ///< those before the first error; the rest of the lists means nothing
  TallyList tallies;
  TallyList goal_tallies;   ///< of the second boards of pairs
  TallyList other_tallies;  ///< by the second algorithm
  Buffer solvable;          ///< a bool for each case
  ComparedValues values;
  std::vector<Numbers> fragments;
  OrderMatcher matcher;
  Buffer gathered;  ///< a case that spans chunks, in one piece

  // What is counted in place of the values of permutations and of pairs.
  Buffer seam_tiles;
  Buffer run_tiles;
};

void evaluate(const Query& query, Counter& counter, Diagnosis& diagnosis, Evaluation& evaluation);

/// The last step of that for boards. It fills `evaluation.solvable` from the tallies.
void decide_sound_boards(const Batch& batch, const Query& query, Evaluation& evaluation);

}  // namespace loyd
