// From options to the way that files are read. Each function throws FaultError for options that do not fit together.
#pragma once

#include "commands/command.hpp"
#include "formats/bounds.hpp"
#include "text/read_options.hpp"

namespace loyd {

/// How a command treats its input.
enum class Stance : std::uint8_t {
  kAnswers,    ///< it may guess the format, and takes all that can be meant in only one way
  kCounts,     ///< the same, but a line of numbers could be a sequence too
  kVouches,    ///< it never guesses a format, and what is odd is an error
  kValidates,  ///< the same, within bounds, and it reads on after an error
};

ReadOptions read_options_for(const Arguments& arguments, Stance stance);

/// The value of --size, which may be a range.
std::optional<Sizes> given_sizes(const Arguments& arguments, const Format& format);

/// The format and layout that the options name, with the defaults of a command that never guesses.
WrittenFormat written_format_for(const Arguments& arguments);

}  // namespace loyd
