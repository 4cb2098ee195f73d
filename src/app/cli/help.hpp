// The text of --help.
#pragma once

#include "commands/command.hpp"

namespace loyd {

std::string program_help();
std::string command_help(const Command& command);

/// The options of a command under their headings, in the order of the help.
std::vector<std::pair<std::string_view, Options>> options_by_topic(const Command& command);

/// What an option does, with its choices.
std::string describe(const Option& option);

}  // namespace loyd
