// Lines that a spreadsheet may have meant otherwise, in a format with lengths: 1,234 for one number, and (5) for a
// negative one.
#include <functional>

#include "text/token_writer.hpp"

namespace loyd {
namespace {

constexpr std::size_t kLongestLine = 256;  // The cutter keeps lines this short whole.

bool is_digits(std::string_view text, std::size_t fewest, std::size_t most) {
  return text.size() >= fewest && text.size() <= most && std::ranges::all_of(text, is_digit);
}

std::optional<Word> as_ambiguous_word(std::string_view line) {
  line = without_ends(line.substr(0, line.find('#')), " \t\"';,");
  if (line.empty()) return std::nullopt;

  const bool is_bracketed = line.front() == '(' && line.back() == ')';
  std::string_view number = is_bracketed ? line.substr(1, line.size() - 2) : line;
  if (const std::size_t point = number.find('.');
      point != std::string_view::npos && is_digits(number.substr(point + 1), 0, kLongestNumber))
    number = number.substr(0, point);
  if (is_bracketed && is_digits(number, 1, kLongestNumber)) return Word{line, Word::Kind::kBracketed};
  if (number.starts_with('-') || number.starts_with('+')) number.remove_prefix(1);
  const std::vector<std::string_view> groups = split_at(number, ",");
  const bool is_grouped =
      groups.size() > 1 && is_digits(groups.front(), 1, 3) &&
      std::all_of(groups.begin() + 1, groups.end(), [](auto group) { return is_digits(group, 3, 3); });
  return is_grouped ? std::optional(Word{line, Word::Kind::kGrouped, std::ssize(groups)}) : std::nullopt;
}

/// The first token of each such line among a passage's first `tokens`.
std::vector<BadWord> find_ambiguous_lines(const Passage& passage, const Dialect& dialect, std::size_t tokens) {
  std::vector<BadWord> found;
  const std::string_view text = passage.text;
  if (text.find(',') == std::string_view::npos && text.find('(') == std::string_view::npos) return found;

  Scanner scanner = scanner_for(passage, dialect);
  std::size_t tokens_before = 0;
  std::optional<Word> word = scanner.next();
  // The text may start after a byte-order mark.
  const char before = *(text.data() - 1);
  bool starts_line = is_line_end(before) || before == '\0' || before == kByteOrderMark.back();
  for (const char* line = text.begin(); line < text.end(); starts_line = true) {
    const char* end = std::find_if(line, text.end(), is_line_end);
    const bool is_whole =
        starts_line && (end != text.end() || passage.ends_file) && static_cast<std::size_t>(end - line) <= kLongestLine;
    if (const auto ambiguous = is_whole ? as_ambiguous_word({line, end}) : std::nullopt) {
      for (; word && word->text.data() < line; word = scanner.next()) ++tokens_before;
      if (word && word->text.data() < end && tokens_before < tokens) found.push_back({tokens_before, *ambiguous});
    }
    line = end + 1;
  }
  return found;
}

}  // namespace

void reject_ambiguous_lines(const Passage& passage, const Dialect& dialect, Tokens& tokens) {
  std::vector<BadWord>& bad_words = tokens.bad_words;
  const std::size_t bad_before = bad_words.size();
  for (const BadWord& line : find_ambiguous_lines(passage, dialect, size_of(tokens.numbers))) {
    const bool may_be_settled = dialect.is_lenient && line.word.kind == Word::Kind::kGrouped;
    (may_be_settled ? tokens.doubted_lines : bad_words).push_back(line);
  }
  if (bad_words.size() == bad_before) return;
  widen_to<Value>(tokens, std::identity());
  // The numbers lie in the tokens' storage or in the caller's room, and either may be written to.
  auto* values = const_cast<Value*>(std::get<std::span<const Value>>(tokens.numbers).data());
  for (const BadWord& bad : bad_words) values[bad.token] = *token_of<Value>(bad.word, dialect);
  std::ranges::sort(bad_words, {}, &BadWord::token);
  if (dialect.reads_past_bad_words) return;
  bad_words.resize(1);
  tokens.numbers = slice(tokens.numbers, 0, bad_words.front().token + 1);
  tokens.stopped_at_bad_word = true;
}

}  // namespace loyd
