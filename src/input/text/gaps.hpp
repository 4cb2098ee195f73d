// What stands between the values of a sequence. A passage has many gaps but few kinds of them, so each kind is noted
// once, and `ListGrammar` need look at no more than that.
#pragma once

#include <cstdint>
#include <vector>

namespace loyd {

struct Dialect;
struct Passage;
struct Tokens;

/// Where a word or a mark starts, counted from 0 at the start of its passage.
struct Spot {
  std::uint32_t offset;
  std::uint32_t line;
  std::uint32_t column;
};

/// A separator, bracket or quote, or one of the signs below. One space or LF stands for a run of them.
struct Mark {
  static constexpr char kNoBreakSpace = '_';
  static constexpr char kMissingValue = '?';

  char sign;
  Spot spot;
};

/// At either end of a passage, it may be a part of a gap.
struct Gap {
  std::vector<Mark> marks;
  bool follows_value = false;
  char quote = '\0';  ///< with which that value opens
  bool precedes_value = false;
  std::size_t next_token = 0;
  Spot end{};
  std::size_t times = 1;  ///< that the passage has it, if it has marks other than one separator
};

/// Sets `tokens.gaps`, from the passage and its other findings.
void find_gaps(const Passage& passage, const Dialect& dialect, Tokens& tokens);

}  // namespace loyd
