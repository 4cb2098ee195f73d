// The text of --help.
#pragma once

#include "commands/command.hpp"

namespace loyd {

std::string program_help();
std::string command_help(const Command& command);

/// What an option does, with its choices.
std::string describe(const Option& option);

}  // namespace loyd
