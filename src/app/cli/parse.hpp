// From the words of a command line to a request.
#pragma once

#include <variant>

#include "commands/request.hpp"

namespace loyd {

/// What to run, or the text to print for --help or --version. Throws FaultError for a usage error.
std::variant<std::shared_ptr<Request>, std::string> parse_command_line(int count, const char* const* words);

}  // namespace loyd
