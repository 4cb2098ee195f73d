// Prepares the cases of a list for the kernels that count one in each lane.
#pragma once

#include "count/counter.hpp"

namespace loyd {

/// Counts the cases of up to kMostInLane numbers. The entries of the others are left undefined; the result
/// says whether there are any.
[[nodiscard]] bool count_short_boards(Need need, const CaseList& cases, unsigned which_board, Tallies out,
                                      CountContext context);
[[nodiscard]] bool count_short_sequences(const CaseList& cases, Tallies out, CountContext context);

}  // namespace loyd
