// --ask, and the options that say how moves are written. Each function throws FaultError for options that do not fit.
#pragma once

#include <array>

#include "commands/command.hpp"
#include "questions/move_text.hpp"

namespace loyd {

/// What an answer is.
enum class Ask : std::uint8_t { kSolvable, kCount, kAnyMoves, kShortest, kDistance };

constexpr std::array<std::string_view, 5> kAskNames = {"solvable", "count", "moves", "shortest", "distance"};

/// By --ask, or else by the command and the kind of its cases.
Ask ask_for(const Arguments& arguments, bool is_sequence);

/// Empty unless moves or their number are asked for.
std::optional<MoveStyle> move_style_for(const Arguments& arguments, Ask ask, PrintStyle print);

}  // namespace loyd
