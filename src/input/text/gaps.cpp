#include "text/gaps.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <unordered_map>
#include <utility>

#include "text/tokenise.hpp"

namespace loyd {
namespace {

/// Calls `visit(sign, byte)` for each mark of a gap.
template <class Visit>
void for_each_mark(std::string_view gap, bool is_in_comment, Visit visit) {
  for (char last = '\0'; !gap.empty();) {
    if (std::exchange(is_in_comment, false) || gap.starts_with("# ")) {
      gap = {std::ranges::find_if(gap, is_line_end), gap.end()};
      continue;
    }
    std::size_t length = separator_length(gap);
    char sign = is_line_end(gap.front()) ? '\n' : gap.front();
    if (length > 1) {
      sign = gap.starts_with("\u3000") ? ' ' : Mark::kNoBreakSpace;
    } else if (gap.starts_with(kByteOrderMark) || sign == '\x1A') {
      length = sign == '\x1A' ? 1 : kByteOrderMark.size();
      sign = ' ';
    } else if (length == 0) {
      // The only words that the scanner passes over are code fences and missing values.
      for (length = 1; length < gap.size() && gap[length] != '#' && separator_length(gap.substr(length)) == 0;)
        ++length;
      sign = sign == '`' || sign == '~' ? ' ' : Mark::kMissingValue;
    }
    if (std::exchange(last, sign) != sign || (sign != ' ' && sign != '\n')) visit(sign, gap.data());
    gap.remove_prefix(length);
  }
}

/// The vector that every processor has. A comparison gives -1 in each lane where it holds.
using TextLanes = signed char __attribute__((vector_size(16)));

TextLanes lanes_at(const char* at) {
  TextLanes lanes;
  std::memcpy(&lanes, at, sizeof lanes);
  return lanes;
}

/// How many bytes of a padded text are marked by `test`, which takes the address of a vector of them.
template <class Test>
std::size_t count_bytes(std::string_view text, Test test) {
  constexpr TextLanes kIndices = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  constexpr std::size_t kBlock = 120 * sizeof(TextLanes);  // No lane overflows in it.
  std::size_t total = 0;
  for (; !text.empty(); text.remove_prefix(std::min(kBlock, text.size()))) {
    const std::size_t size = std::min(kBlock, text.size());
    TextLanes counts{};
    std::size_t at = 0;
    for (; at + sizeof counts <= size; at += sizeof counts) counts -= test(text.data() + at);
    counts -= test(text.data() + at) & (kIndices < static_cast<signed char>(size - at));
    for (std::size_t lane = 0; lane < sizeof counts; ++lane) total += static_cast<std::size_t>(counts[lane]);
  }
  return total;
}

TextLanes numerals_at(const char* at) {
  const TextLanes bytes = lanes_at(at);
  return ((bytes > ',') & (bytes < ':')) | (bytes == '+') | (bytes == 'e');
}

std::size_t count_line_ends(std::string_view text) {
  return count_bytes(text, [](const char* at) -> TextLanes {
    return (lanes_at(at) == '\r') | ((lanes_at(at) == '\n') & (lanes_at(at - 1) != '\r'));
  });
}

/// Whether white space alone parts the lines of `values`, and all the gaps within them are alike. It is what keeps a
/// plain list from the scanner. The number of those gaps is given unless they may differ.
bool has_regular_gaps(std::string_view values, std::optional<std::size_t> gaps_in_lines) {
  const auto plain_at = [](const char* at) -> TextLanes {
    const TextLanes bytes = lanes_at(at);
    return numerals_at(at) | (bytes == ' ') | (bytes == '\n') | (bytes == '\r');
  };
  const std::size_t others = values.size() - count_bytes(values, plain_at);
  if (others == 0) return true;
  const char* first = std::ranges::find_if(values, [&](const char& byte) { return plain_at(&byte)[0] == 0; });
  const auto separator = static_cast<signed char>(*first);
  if (others != gaps_in_lines.value_or(others) || (separator != ',' && separator != ';' && separator != '\t'))
    return false;
  const std::size_t next = first[1] == ' ' ? 2 : 1;
  const auto last = static_cast<signed char>(first[next - 1]);
  const auto separators_at = [=](const char* at) -> TextLanes {
    return numerals_at(at - 1) & (lanes_at(at) == separator) & (lanes_at(at + next - 1) == last) &
           numerals_at(at + next);
  };
  return others == count_bytes(values, separators_at);
}

class GapFinder {
 public:
  GapFinder(const Passage& passage, const Dialect& dialect, Tokens& tokens)
      : passage_(passage), dialect_(dialect), tokens_(tokens), scanner_(scanner_for(passage, dialect)) {}

  void run() {
    while (token_ < count_) {
      const std::optional<Word> word = scanner_.next();
      if (!word) break;
      note(word->text.data(), true);
      const char before = word->text.data()[-1];
      quote_ = before == '"' || before == '\'' ? before : '\0';
      start_ = word->text.end();
      if (++token_ == 1) look_ahead(word->text.data());
      if (regular_end_ != nullptr && !awaits_line_end_ && !awaits_separator_) skip_to_last_gap();
    }
    if (!tokens_.stopped_at_bad_word) note(passage_.text.end(), false);
  }

 private:
  void look_ahead(const char* first_value) {
    if (!tokens_.bad_words.empty() || count_ == 1) return;
    const char* end = passage_.text.end();
    while (end > start_ && separator_length({end - 1, 1}) > 0) --end;
    std::optional<std::size_t> gaps_in_lines;
    if (dialect_.has_strict_gaps) {
      gaps_in_lines = count_ - (tokens_.starts_row(0) ? 0 : 1);
      for (const std::uint64_t bits : tokens_.row_starts) *gaps_in_lines -= static_cast<unsigned>(std::popcount(bits));
    }
    // Without strict gaps, any one gap will do to close the first value's quote.
    awaits_separator_ = gaps_in_lines != 0U;
    awaits_line_end_ = gaps_in_lines.value_or(count_) < count_ - 1;
    if (has_regular_gaps({first_value, end}, gaps_in_lines)) regular_end_ = end;
  }

  void skip_to_last_gap() {
    const std::size_t line = tokens_.line_ends - count_line_ends({regular_end_, passage_.text.end()});
    const std::string_view before(passage_.text.data() + first_spot(passage_.text).offset, regular_end_);
    spot_ = {static_cast<std::uint32_t>(regular_end_ - passage_.text.data()), static_cast<std::uint32_t>(line),
             static_cast<std::uint32_t>(columns_in(last_line_of(before)))};
    start_ = regular_end_;
    token_ = count_;
  }

  /// Bytes must be asked for in their order.
  Spot spot_of_byte(const char* byte) {
    const char* from = passage_.text.data() + spot_.offset;
    if (byte < from) return spot_;
    const std::string_view passed(from, byte);
    const std::string_view line = last_line_of(passed);
    spot_.offset += static_cast<std::uint32_t>(passed.size());
    spot_.line += static_cast<std::uint32_t>(count_line_ends(passed));
    spot_.column = (line.size() < passed.size() ? 0 : spot_.column) + static_cast<std::uint32_t>(columns_in(line));
    return spot_;
  }

  void note(const char* end, bool precedes_value) {
    const std::string_view text(start_, end);
    const bool is_in_comment = token_ == 0 && passage_.starts_in_comment;
    if (token_ > 0 && precedes_value) {
      signs_.assign(1, quote_);
      for_each_mark(text, false, [this](char sign, const char*) { signs_ += sign; });
      const bool is_line_end = dialect_.has_strict_gaps && signs_.find('\n') != std::string::npos;
      (is_line_end ? awaits_line_end_ : awaits_separator_) = false;
      const auto [known, is_new] = known_.try_emplace(signs_, tokens_.gaps.size());
      if (!is_new) {
        ++tokens_.gaps[known->second].times;
        return;
      }
    }
    Gap gap{.follows_value = token_ > 0, .quote = quote_, .precedes_value = precedes_value, .next_token = token_};
    for_each_mark(text, is_in_comment, [&](char sign, const char* at) {
      gap.marks.push_back({sign, spot_of_byte(at)});
    });
    if (precedes_value) gap.end = spot_of_byte(end);
    tokens_.gaps.push_back(std::move(gap));
  }

  const Passage& passage_;
  const Dialect& dialect_;
  Tokens& tokens_;
  Scanner scanner_;
  const std::size_t count_ = size_of(tokens_.numbers);
  std::size_t token_ = 0;                     ///< after the gap at `start_`
  const char* start_ = passage_.text.data();  ///< of the next gap
  char quote_ = '\0';
  Spot spot_ = first_spot(passage_.text);  ///< the last that was asked for
  std::string signs_;
  std::unordered_map<std::string, std::size_t> known_;
  // If the gaps are regular, the scan ends once it has met both kinds that there are.
  const char* regular_end_ = nullptr;
  bool awaits_separator_ = false;
  bool awaits_line_end_ = false;
};

}  // namespace

void find_gaps(const Passage& passage, const Dialect& dialect, Tokens& tokens) {
  GapFinder(passage, dialect, tokens).run();
}

}  // namespace loyd
