// `solve --explain`: each answer with its reason. docs/rule.md has the rule that it spells out.
#pragma once

#include "questions/answer_text.hpp"
#include "questions/board_list.hpp"

namespace loyd {

/// Writes a line for each of `boards`, which are those of `cases`. The counts must be exact, and all arguments must
/// outlive it.
Spool::Writer explanation_writer(const Cases& cases, const BoardList& boards, const AnswerWords& words);

}  // namespace loyd
