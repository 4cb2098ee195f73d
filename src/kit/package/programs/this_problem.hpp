// A package has the constants of its own problem in place of this file.
#pragma once

#include "problem.hpp"

namespace standalone {

inline Problem this_problem() { return {}; }

}  // namespace standalone
