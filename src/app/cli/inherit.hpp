// How a command takes over the options of its problem.
#pragma once

#include "cli/problem_file.hpp"
#include "commands/command.hpp"

namespace loyd {

/// Loads the problems that --problem and --to name. Of the first it adds the keys that the command has a use for, and
/// that no typed option overrules.
void inherit_problems(const Command& command, Arguments& arguments);

/// Gives a fault that names an inherited option the place of that key in the problem file.
void point_to_key(Fault& fault, const Arguments& arguments);

}  // namespace loyd
