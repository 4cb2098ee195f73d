// From options to the way that cases are made, for `gen`, `stress` and `package`.
#pragma once

#include "commands/command.hpp"
#include "generate/generate.hpp"

namespace loyd {

/// Without a bound on the sizes, it takes those of the format's best-known problem. Throws FaultError for options that
/// do not fit together.
GenerateOptions generate_options(const Arguments& arguments, Console& console);

}  // namespace loyd
