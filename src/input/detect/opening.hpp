// What the way that the first board is written says about a file. Each function takes the text from that board on.
#pragma once

#include "text/read_options.hpp"
#include "text/word.hpp"

namespace loyd {

/// Whether it starts with two brackets, as "[[" does.
bool opens_nested_list(std::string_view text);

/// The same, but with two of a kind, unlike the "([" of a call.
bool opens_matrix(std::string_view text);

/// What ends a row besides a line end: a closing bracket, a slash, or 0.
char row_end_of(std::string_view text, bool is_lenient);

/// Whether that is a slash.
bool has_rows_between_slashes(std::string_view text);

/// The text of the first board, if its end shows: that of a nested list, or else that of the line.
std::optional<std::string_view> first_board_of(std::string_view text);

/// Whether a word, with or without slashes, is a board of one digit for each tile. It may have a typo.
bool is_digit_string(std::string_view word, const ReadOptions& options);

/// How much of a line is a name for the data that follows, as in "board = [[" or "array([[". Mostly 0.
std::size_t assignment_length(std::string_view line, const Dialect& dialect);

}  // namespace loyd
