// A problem in the terms of the stand-alone programs, which lie in the folder `programs`.
#pragma once

#include <string>

#include "generate/generate.hpp"
#include "package/programs/problem.hpp"

namespace loyd {

standalone::Problem constants_of(const GenerateOptions& options);

/// The text that takes the place of programs/this_problem.hpp.
std::string constants_header(const standalone::Problem& problem);

}  // namespace loyd
