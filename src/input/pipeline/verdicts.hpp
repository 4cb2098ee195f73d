// Applies the rule to the boards of a batch.
#pragma once

#include "pipeline/evaluate.hpp"

namespace loyd {

/// Fills `evaluation.solvable` from the tallies. No sequence is solvable.
void decide_sound_cases(const Batch& batch, const Query& query, Workspace& workspace, Evaluation& evaluation);

}  // namespace loyd
