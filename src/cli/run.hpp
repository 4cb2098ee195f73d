// From a command line to its job.
#pragma once

#include "base/fault.hpp"
#include "cli/commands.hpp"

namespace loyd {

/// Throws the fault that stops the job, if one does.
Status run_command(const Arguments& arguments);

}  // namespace loyd
