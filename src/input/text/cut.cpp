#include "text/cut.hpp"

#include <algorithm>
#include <optional>

#include "base/text.hpp"
#include "text/scanner.hpp"

namespace loyd {
namespace {

/// The end of the separator, or only the line end, that starts at `at`.
std::optional<std::size_t> cut_after(std::string_view text, std::size_t at, bool only_line_end, char row_end) {
  if (!only_line_end && text[at] == '/' && row_end == '/') return at + 1;
  if (only_line_end ? !is_line_end(text[at]) : separator_length(text.substr(at)) == 0) return std::nullopt;
  return at + (text.substr(at).starts_with("\r\n") ? 2 : separator_length(text.substr(at)));
}

std::size_t find_cut(std::string_view text, std::size_t target, const Dialect& dialect) {
  if (text.size() <= target) return text.size();
  // The last bytes are looked at only as the rest of a separator.
  constexpr std::size_t kLongestSeparator = 3;
  const bool is_all = text.size() < target + kCutLookahead;
  const std::size_t limit = is_all ? text.size() : target + kCutLookahead - kLongestSeparator;
  const std::string_view lookback = text.substr(0, target).substr(target - std::min(target, kCutLookback));
  for (const bool only_line_end : {true, false}) {
    const std::size_t start = target - (only_line_end ? last_line_of(lookback).size() : 0);
    for (std::size_t at = start; at > target - lookback.size(); --at) {
      if (const auto cut = cut_after(text, at - 1, only_line_end, dialect.row_end)) return *cut;
    }
    if (only_line_end && !dialect.is_sequence) continue;
    for (std::size_t at = target; at < limit; ++at) {
      if (const auto cut = cut_after(text, at, only_line_end, dialect.row_end)) return *cut;
    }
    if (is_all) break;
  }
  return limit;
}

}  // namespace

std::size_t length_of_words(const Head& head, std::size_t target, const Dialect& dialect) {
  std::string_view text = head.text;
  if (head.is_awaited()) {
    // Whether Ctrl-Z is a word or marks the end shows only later.
    text = text.substr(0, text.find('\x1A', text.size() - std::min<std::size_t>(text.size(), 3)));
    return dialect.is_sequence ? text.size() - last_line_of(text).size()
                               : without_last_word(text, dialect.row_end).size();
  }
  const std::size_t length = find_cut(text, target, dialect);
  return head.rest == Head::Rest::kLost && length == text.size() ? without_last_word(text, dialect.row_end).size()
                                                                 : length;
}

std::string_view without_last_word(std::string_view text, char row_end) {
  std::optional<std::size_t> cut;
  for (std::size_t at = text.size(); !cut && at-- > 0;) cut = cut_after(text, at, false, row_end);
  return text.size() - cut.value_or(0) > kLongestNumber ? text : text.substr(0, cut.value_or(0));
}

}  // namespace loyd
