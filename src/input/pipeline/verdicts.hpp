// Applies the rule to the boards of a batch.
#pragma once

#include "pipeline/evaluate.hpp"

namespace loyd {

/// Fills `evaluation.solvable` from the tallies.
void decide_sound_boards(const Batch& batch, const Query& query, Workspace& workspace, Evaluation& evaluation);

}  // namespace loyd
