// The job of `solve`, `count` and `moves`.
#pragma once

#include "commands/settings.hpp"

namespace loyd {

/// Prints the answers in input order. Throws the first error, after the answers before it.
Status print_answers(const Settings& settings, Console& console);

/// The same for a command that takes only boards.
Status answer_boards(const Arguments& arguments, Console& console);

}  // namespace loyd
