// Checks, counts and decides the cases of a batch. Every job that reads cases gets them after this.
#pragma once

#include "diagnose/diagnosis.hpp"
#include "pipeline/compared_values.hpp"
#include "pipeline/query.hpp"

namespace loyd {

/// A Tally for each case, in the form that the kernels write.
class TallyList {
 public:
  Tallies reserve(std::size_t cases) {
    return {inversions_.reserve<std::uint64_t>(cases + kTallySlack),
            blanks_.reserve<std::uint32_t>(cases + kTallySlack)};
  }

  [[nodiscard]] const std::uint64_t* inversions() const { return inversions_.data<std::uint64_t>(); }
  [[nodiscard]] const std::uint32_t* blanks() const { return blanks_.data<std::uint32_t>(); }
  [[nodiscard]] Tally operator[](std::size_t index) const {
    return {inversions()[index], blanks()[index], blanks()[index] != kNoPermutation};
  }

 private:
  Buffer inversions_;
  Buffer blanks_;
};

/// It keeps its memory from batch to batch.
struct Evaluation {
  std::size_t sound_cases = 0;  ///< those before the first error; the rest of the lists means nothing
  TallyList tallies;
  TallyList goal_tallies;   ///< of the second boards of pairs
  TallyList other_tallies;  ///< by the second algorithm
  Buffer solvable;          ///< a bool for each case
  ComparedValues values;
  std::vector<Numbers> fragments;
};

void evaluate(const Query& query, Workspace& workspace, Diagnosis& diagnosis, Evaluation& evaluation);

}  // namespace loyd
