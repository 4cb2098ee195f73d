// A statement in LaTeX that says all that the validator and the checker demand.
#pragma once

#include <string>
#include <string_view>

#include "package/programs/problem.hpp"

namespace loyd {

std::string statement_of(const standalone::Problem& problem, std::string_view title);

}  // namespace loyd
