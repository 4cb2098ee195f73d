// All that a problem's statement says.
#pragma once

#include "formats/bounds.hpp"
#include "formats/notation.hpp"
#include "problem/limits.hpp"
#include "questions/question.hpp"

namespace loyd {

struct Problem {
  WrittenFormat format;
  Target target;
  Bounds bounds;
  AnswerStyle answers;
  Limits limits;
};

}  // namespace loyd
