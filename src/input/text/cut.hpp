// Where one chunk ends and the next begins.
#pragma once

#include <string_view>

#include "files/reader.hpp"
#include "text/dialect.hpp"

namespace loyd {

// How far before and past its target the cutter may look.
constexpr std::size_t kCutLookback = 4096;
constexpr std::size_t kCutLookahead = 512;

/// The length of a chunk of about `target` bytes. `head` must come from a peek of target + kCutLookahead bytes.
///
/// A chunk ends after a line end if one is near, else after a separator, and inside a word only if that is far too long
/// for a number. In a sequence, it ends inside a line only if that is longer than the lookahead. Where more text is
/// awaited or lost, the chunk leaves out the last word, which may be incomplete; its length can then be 0.
std::size_t length_of_words(const Head& head, std::size_t target, const Dialect& dialect);

/// Up to and with the last separator. A word that is too long already stays.
std::string_view without_last_word(std::string_view text, char row_end = '\0');

}  // namespace loyd
