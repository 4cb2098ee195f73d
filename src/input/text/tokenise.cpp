// A kernel reads what it can, and the scalar scanner the rest. When a word does not fit the type of the tokens, the
// passage is read again with a wider one. On large boards that happens within the first few words.
#include "text/tokenise.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <functional>
#include <limits>
#include <type_traits>
#include <utility>

#include "base/text.hpp"
#include "text/ambiguous_lines.hpp"
#include "text/digit_lines.hpp"
#include "text/plain_rows.hpp"

namespace loyd {
namespace {

/// Readable bytes after the last token. A kernel may write there too.
constexpr std::size_t kSlackBytes = 128;
static_assert(kSlackBytes >= kTokenSlack);

std::size_t longest_digit_run(std::string_view text) {
  std::size_t longest = 0;
  std::size_t run = 0;
  for (const char byte : text) {
    run = is_digit(byte) ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  return longest;
}

/// A narrow token holds two digits for each of its bytes, leading zeros included, as it does in the kernels.
template <class Token>
bool is_too_wide(const Word& word) {
  constexpr std::size_t kDigits = 2 * sizeof(Token);
  if (word.form == NumberForm::kWhole) return word.value >= (kDigits == 2 ? 100 : 10000);
  return word.text.size() > kDigits && longest_digit_run(word.text) > kDigits;
}

/// Empty if the word needs a wider token.
template <class Token>
std::optional<Token> token_of(const Word& word, const Dialect& dialect) {
  if constexpr (std::is_same_v<Token, Value>) {
    return word.is_bad() ? -1 : word.value;
  } else {
    if (word.is_bad()) return sizeof(Token) < 4 || dialect.is_sequence ? std::nullopt : std::optional(Token(kBadToken));
    if (sizeof(Token) < 4 && is_too_wide<Token>(word)) return std::nullopt;
    if (word.kind == Word::Kind::kBlankMark) return 0;
    if (!dialect.is_sequence)
      return static_cast<Token>(std::min(word.value, Value{kHugeToken}) | (word.is_size() ? kSizeFlag<Token> : 0));
    if (word.value < 0 || word.value > std::numeric_limits<std::int32_t>::max()) return std::nullopt;
    return static_cast<Token>(word.value);
  }
}

bool stops_reading(const Word& bad_word, const Dialect& dialect) {
  // An endless word would otherwise be read for ever.
  return !dialect.reads_past_bad_words || bad_word.kind == Word::Kind::kTooLong;
}

/// A word needs a separator, but a digit of a digit string does not, and a board's empty cell is only a separator.
std::size_t most_tokens(const Passage& passage, const Dialect& dialect) {
  return passage.text.size() / (dialect.is_plain() || dialect.is_sequence ? 2 : 1) + 1;
}

/// One attempt to read a passage into tokens of one type.
template <class Token>
class Tokeniser {
 public:
  Tokeniser(const Passage& passage, const Dialect& dialect, Tokens& found, std::span<std::byte> room)
      : passage_(passage),
        dialect_(dialect),
        found_(found),
        tokens_(room.empty() ? found.storage.reserve<Token>(most_tokens(passage, dialect) + kSlackBytes)
                             : reinterpret_cast<Token*>(room.data())),
        state_{.next = passage.text.data(),
               .end = passage.text.data() + passage.text.size(),
               .is_sequence = dialect.is_sequence,
               .bracket_ends_row = dialect.row_end == ']',
               .largest = dialect.is_sequence ? Tile{std::numeric_limits<std::int32_t>::max()} : kHugeToken,
               .spelling = dialect.spelling,
               .in_comment = passage.starts_in_comment,
               .is_canonical = dialect.checks_spelling && !passage.starts_in_comment} {
    assert(room.empty() || room.size() >= (most_tokens(passage, dialect) + kSlackBytes) * sizeof(Token));
    found.bad_words.clear();
    found.doubted_lines.clear();
    found.forms.clear();
    found.gaps.clear();
    found.lines.clear();
    found.left_out = found.first_line_end = 0;
    found.stopped_at_bad_word = false;
    found.row_starts.assign(dialect.marks_rows ? most_tokens(passage, dialect) / 64 + 3 : 0, 0);
    if (dialect.marks_rows) state_.row_starts = found.row_starts.data();
    found.after_empty_line.assign(dialect.spelling.has_empty_lines ? found.row_starts.size() : 0, 0);
    state_.after_empty_line = found.after_empty_line.data();
  }

  /// False if a word needs a wider token.
  bool read(ScanKernel<Token> kernel) {
    // Where the kernel gets nowhere, the scanner takes ever longer turns.
    constexpr std::ptrdiff_t kShortestTurn = 16;
    constexpr std::ptrdiff_t kLongestTurn = 8192;
    constexpr std::ptrdiff_t kGoodProgress = 256;
    for (std::ptrdiff_t turn = kShortestTurn; !found_.stopped_at_bad_word;) {
      const char* start = state_.next;
      run_kernel(kernel);
      if (state_.next == state_.end) break;
      turn = state_.next - start > kGoodProgress ? kShortestTurn : std::min(2 * turn, kLongestTurn);
      if (!scan_words(state_.next + std::min(turn, state_.end - state_.next))) return false;
    }
    replace_blank_number();
    if (!found_.forms.empty()) found_.forms.resize(state_.tokens);
    found_.numbers = std::span<const Token>(tokens_, state_.tokens);
    found_.has_blank_marks = state_.has_blank_marks;
    found_.has_sizes = state_.has_sizes;
    found_.is_canonical = state_.is_canonical;
    found_.row_pending = dialect_.marks_rows && state_.row_pending;
    if (state_.empty_line_pending)
      state_.after_empty_line[state_.tokens / 64] |= std::uint64_t{1} << state_.tokens % 64;
    found_.line_ends = state_.line_ends;
    found_.ends_in_comment = state_.in_comment;
    return true;
  }

 private:
  /// No kernel knows a grid, or a row that ends in ) or }.
  void run_kernel(ScanKernel<Token> kernel) {
    if (kernel == nullptr) return;
    if (dialect_.cells != nullptr) {
      if (!dialect_.cells->is_grid()) read_plain_rows();
    } else if (dialect_.is_digits) {
      if constexpr (sizeof(Token) == 1) scan_digit_lines(state_, dialect_, tokens_);
    } else if (dialect_.row_end != ')' && dialect_.row_end != '}') {
      kernel(state_, tokens_);
    }
  }

  void read_plain_rows() {
    const auto append_values = [this](std::span<const std::string_view> cells) {
      const std::size_t first = state_.tokens;
      const bool had_forms = !found_.forms.empty();
      for (const std::string_view cell : cells) {
        const Word word = read_word(cell, dialect_);
        if (!word.is_bad() && append(word, state_.tokens == first)) continue;
        // The scanner may leave the row out, so no trace of it must stay.
        if (had_forms) std::fill(&found_.forms[first], &found_.forms[state_.tokens], NumberForm::kInteger);
        if (!had_forms) found_.forms.clear();
        state_.tokens = first;
        return false;
      }
      return true;
    };
    state_.is_canonical = false;
    PlainTiles tiles(state_, dialect_, tokens_);
    for (PlainRows rows({state_.next, state_.end}, dialect_); rows.next(); ++state_.line_ends) {
      if (!(dialect_.is_sequence ? append_values(rows.cells()) : tiles.append(rows.cells()))) return;
      state_.next = rows.position();
      state_.row_pending = true;
    }
  }

  /// The kernels read the 16 of --blank 16 as any number.
  void replace_blank_number() {
    const Value number = dialect_.blank_number.value_or(0);
    if (!dialect_.is_plain() || number <= 0 || number >= std::min<Value>(kSizeFlag<Token>, kHugeToken)) return;
    const auto blank = static_cast<Token>(number);
    for (Token& token : std::span(tokens_, state_.tokens)) token = token == blank ? Token{0} : token;
    state_.has_blank_marks = true;
  }

  /// Whether the kernel can go on where the scanner stands after `word`.
  [[nodiscard]] bool can_hand_over(const Scanner& scanner, const Word& word) const {
    if (dialect_.cells != nullptr) return false;
    if (dialect_.is_digits) return scanner.position() != state_.end && is_line_end(*scanner.position());
    // The scanner stands at the start of a size until it has given both its tokens.
    return scanner.position() != word.text.data();
  }

  /// The scanner's turn, which lasts until it has passed `until`. False if a word needs a wider token.
  bool scan_words(const char* until) {
    std::string_view text(state_.next, state_.end);
    if (dialect_.cells != nullptr && !dialect_.cells->is_grid())
      text = {state_.next, end_of_row_at(text, until, dialect_.cells->delimiter)};
    Scanner scanner = scanner_for({text, state_.in_comment, passage_.ends_file}, dialect_);
    scanner.row_ended = state_.row_pending;
    while (const std::optional<Word> word = scanner.next()) {
      if (!append(*word, std::exchange(scanner.row_ended, false))) return false;
      if (found_.stopped_at_bad_word || (scanner.position() >= until && can_hand_over(scanner, *word))) break;
    }
    found_.left_out += scanner.left_out();
    state_.next = scanner.position();
    state_.line_ends += scanner.line_ends;
    state_.row_pending = scanner.row_ended;
    state_.in_comment = scanner.in_comment;
    state_.is_canonical = false;
    return true;
  }

  bool append(const Word& word, bool starts_row) {
    const std::optional<Token> token = token_of<Token>(word, dialect_);
    if (!token) return false;
    const std::size_t index = state_.tokens++;
    tokens_[index] = *token;
    if (dialect_.marks_rows && starts_row) state_.row_starts[index / 64] |= std::uint64_t{1} << index % 64;
    if (word.kind == Word::Kind::kBlankMark) state_.has_blank_marks = true;
    if (word.is_size()) state_.has_sizes = true;
    if (word.form != NumberForm::kInteger && dialect_.is_sequence) {
      if (found_.forms.empty()) found_.forms.resize(most_tokens(passage_, dialect_));
      found_.forms[index] = word.form;
    }
    if (word.is_bad()) {
      found_.bad_words.push_back({index, word});
      found_.stopped_at_bad_word = stops_reading(word, dialect_);
    }
    return true;
  }

  const Passage& passage_;
  const Dialect& dialect_;
  Tokens& found_;
  Token* tokens_;
  ScanState state_;
};

/// Copies the numbers to new memory of just the size needed.
template <class Token, class Old, class Convert>
void move_numbers(std::span<const Old> old, Tokens& tokens, Convert convert) {
  Buffer storage;
  auto* numbers = storage.reserve<Token>(old.size() + kSlackBytes / sizeof(Token));
  std::ranges::transform(old, numbers, convert);
  tokens.numbers = std::span<const Token>(numbers, old.size());
  tokens.storage = std::move(storage);
}

void reject_ambiguous_lines(const Passage& passage, const Dialect& dialect, Tokens& tokens) {
  std::size_t count = size_of(tokens.numbers);
  std::vector<BadWord> ambiguous;
  for (const BadWord& line : find_ambiguous_lines(passage, dialect, count)) {
    const bool may_be_settled = dialect.is_lenient && line.word.kind == Word::Kind::kGrouped;
    (may_be_settled ? tokens.doubted_lines : ambiguous).push_back(line);
  }
  if (ambiguous.empty()) return;
  std::visit([&](auto old) { move_numbers<Value>(old, tokens, std::identity()); }, tokens.numbers);
  for (const BadWord& bad : ambiguous) tokens.storage.data<Value>()[bad.token] = *token_of<Value>(bad.word, dialect);
  tokens.bad_words.insert(tokens.bad_words.end(), ambiguous.begin(), ambiguous.end());
  std::ranges::sort(tokens.bad_words, {}, &BadWord::token);
  if (stops_reading(ambiguous.front().word, dialect)) {
    tokens.bad_words.resize(1);
    count = tokens.bad_words.front().token + 1;
    tokens.stopped_at_bad_word = true;
  }
  tokens.numbers = slice(tokens.numbers, 0, count);
}

void find_lines(Tokens& tokens) {
  std::size_t start = 0;
  const auto end_line_at = [&](std::size_t end) {
    const std::size_t first = std::exchange(start, end);
    const Shape shape{static_cast<std::uint32_t>(end - first), 1};
    if (first == 0) {
      tokens.first_line_end = end;
    } else if (!tokens.lines.empty() && tokens.lines.back().shape == shape) {
      ++tokens.lines.back().cases;
    } else {
      tokens.lines.push_back({static_cast<std::uint32_t>(first), 1, shape});
    }
  };
  const std::size_t count = size_of(tokens.numbers);
  for (std::size_t first = 0; first < count; first += 64) {
    for (std::uint64_t bits = tokens.row_starts[first / 64]; bits != 0; bits &= bits - 1)
      end_line_at(first + static_cast<std::size_t>(std::countr_zero(bits)));
  }
  if (tokens.row_pending) end_line_at(count);
}

}  // namespace

std::size_t Tokens::number_bytes() const {
  return std::visit([](auto all) { return all.size_bytes(); }, numbers) + kSlackBytes;
}

void Tokens::shrink_numbers() {
  std::visit([this]<class Token>(std::span<const Token> old) { move_numbers<Token>(old, *this, std::identity()); },
             numbers);
}

void Tokens::shrink_marks() {
  if (!row_starts.empty()) row_starts.resize(size_of(numbers) / 64 + 2);
  row_starts.shrink_to_fit();
  forms.shrink_to_fit();
  if (!after_empty_line.empty()) after_empty_line.resize(row_starts.size());
  after_empty_line.shrink_to_fit();
}

void tokenise(const Passage& passage, const Dialect& dialect, const TextKernels& kernels, Tokens& tokens,
              std::span<std::byte> room) {
  const auto fits = [&]<class Token>(ScanKernel<Token> kernel) {
    return Tokeniser<Token>(passage, dialect, tokens, room).read(kernel);
  };
  if (!fits(kernels.scan_8) && !fits(kernels.scan_16) && !fits(kernels.scan_32)) fits(kernels.scan_64);
  tokens.last_line_columns = columns_in(last_line_of(passage.text));
  if (dialect.has_case_on_each_line) find_lines(tokens);
  if (!dialect.is_sequence || !dialect.is_plain()) return;
  if (dialect.has_lengths) reject_ambiguous_lines(passage, dialect, tokens);
  if (!dialect.checks_spelling) find_gaps(passage, dialect, tokens);
}

std::size_t room_for_numbers(const Passage& passage, const Dialect& dialect) {
  return (most_tokens(passage, dialect) + kSlackBytes) * (dialect.is_sequence ? sizeof(Value) : sizeof(Tile));
}

void widen(Tokens& tokens) {
  std::visit(
      [&]<class Old>(std::span<const Old> old) {
        if constexpr (sizeof(Old) < sizeof(Tile)) {
          move_numbers<Tile>(old, tokens, [](Tile token) {
            return token < kSizeFlag<Old> ? token : token - kSizeFlag<Old> + kSizeFlag<Tile>;
          });
        }
      },
      tokens.numbers);
}

Scanner scanner_for(const Passage& passage, const Dialect& dialect) {
  return {passage.text, dialect, passage.ends_file, passage.starts_in_comment};
}

Spot first_spot(std::string_view text) { return {text.starts_with('\n') && text.data()[-1] == '\r' ? 1U : 0U, 0, 0}; }

std::size_t columns_in(std::string_view text) {
  unsigned char all_bits = 0;
  for (const char byte : text) all_bits |= static_cast<unsigned char>(byte);
  if (all_bits < 0x80) return text.size();
  // After ASCII such a byte continues nothing, as in a Windows code page, and needs a column to be told from the next.
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, [](const char& byte) {
           return is_continuation_byte(byte) && static_cast<unsigned char>((&byte)[-1]) >= 0x80;
         }));
}

}  // namespace loyd
