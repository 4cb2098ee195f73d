#include "text/scanner.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"
#include "simd/text_types.hpp"

namespace loyd {
namespace {

using Kind = Word::Kind;

constexpr char kControlZ = '\x1A';

constexpr std::array<bool, 256> kIsSeparator = [] {
  std::array<bool, 256> table{};
  for (std::size_t byte = 0; byte < table.size(); ++byte)
    table.at(byte) = simd::kSeparators.contains(static_cast<char>(byte));
  return table;
}();

bool is_separator(char byte) { return kIsSeparator[static_cast<unsigned char>(byte)]; }

std::string_view between(const char* begin, const char* end) { return {begin, static_cast<std::size_t>(end - begin)}; }

const char* after_hashes(const char* at, const char* end) {
  return std::find_if(at, end, [](char byte) { return byte != '#'; });
}

}  // namespace

std::size_t separator_length(std::string_view text) {
  if (is_separator(text.front())) return 1;
  if (static_cast<unsigned char>(text.front()) < 0x80) return 0;
  // The no-break, figure, thin, narrow no-break and ideographic spaces.
  for (const std::string_view space : {"\xC2\xA0", "\xE2\x80\x87", "\xE2\x80\x89", "\xE2\x80\xAF", "\xE3\x80\x80"}) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

Scanner::Scanner(std::string_view text, const Dialect& dialect, bool ends_file, bool starts_in_comment)
    : in_comment(starts_in_comment),
      next_(text.data()),
      end_(dialect.cells != nullptr ? next_ : next_ + text.size()),
      text_end_(next_ + text.size()),
      dialect_(dialect),
      ends_file_(ends_file) {
  if (dialect.cells != nullptr) cells_.emplace(text, dialect, ends_file);
}

std::optional<Word> Scanner::next_word() {
  if (second_of_size_) {
    next_ += second_of_size_->text.size();
    return std::exchange(second_of_size_, std::nullopt);
  }
  skip_gap();
  if (next_ == end_) return std::nullopt;
  if (dialect_.is_digits) {
    const Word digit = read_digit(between(next_, end_), dialect_);
    next_ += digit.text.size();
    return digit;
  }

  // Most words are short plain numbers.
  constexpr std::ptrdiff_t kSafeDigits = 18;
  const char* start = next_;
  const char* at = start;
  std::uint64_t digits = 0;
  for (; at != end_ && is_digit(*at); ++at) digits = digits * 10 + static_cast<unsigned>(*at - '0');
  if (at - start <= kSafeDigits && (at == end_ || is_separator(*at))) {
    next_ = at;
    const auto value = static_cast<Value>(digits);
    return Word{between(start, at), value == dialect_.blank_number ? Kind::kBlankMark : Kind::kNumber, value};
  }
  next_ = end_of_word(at == start ? after_hashes(start, end_) : at);
  const Word word = read_word(between(start, next_), dialect_);
  if (word.kind == Kind::kSizeRows) {
    second_of_size_ = columns_of_size(word);
    next_ = start;  // Both tokens start here.
  }
  return word;
}

std::optional<Word> Scanner::next_in_cells() {
  std::optional<Word> word = next_ == end_ ? std::nullopt : next_word();
  while (!word) {
    const DataCell* cell = cells_->next();
    if (cell == nullptr) {
      move_to(between(text_end_, text_end_), cells_->lines());
      row_ended = true;
      break;
    }
    word = first_word_of(*cell);
  }
  return word;
}

std::optional<Word> Scanner::first_word_of(const DataCell& cell) {
  const std::string_view text = cell.word.text;
  const std::string_view after = text.substr(text.size());
  row_ended = row_ended || cell.starts_row;
  if (cell.word.kind != Kind::kText) {
    move_to(after, cell.lines);
    return cell.word;
  }
  if (dialect_.is_sequence) {
    move_to(after, cell.lines);
    Word value = read_word(trimmed(text), dialect_);
    if (value.kind == Kind::kText && value.text.find(',') != std::string_view::npos) value.kind = Kind::kCommaInCell;
    return value;
  }
  move_to(text, cell.lines);
  cell_content_ = trimmed(text);
  if (const std::optional<Word> word = next_word(); word || dialect_.cells->is_grid()) return word;
  // A cell such as "[]" must not vanish, or the answers after it would belong to other rows.
  move_to(after, cell.lines);
  return Word{text};
}

void Scanner::move_to(std::string_view text, LineCount lines) {
  next_ = text.data();
  end_ = next_ + text.size();
  line_ends = lines.line_ends;
  line_start = lines.line_start;
  in_comment = false;
}

void Scanner::skip_gap() {
  for (;;) {
    if (in_comment) next_ = std::find_if(next_, end_, is_line_end);
    if (next_ == end_ || is_digit(*next_)) return;
    const char byte = *next_;
    if (is_line_end(byte)) {
      if (byte == '\r' || next_[-1] != '\r') ++line_ends;
      line_start = ++next_;
      row_ended = true;
      in_comment = false;
    } else if (const std::size_t length = separator_length(between(next_, end_)); length > 0) {
      row_ended = row_ended || byte == dialect_.row_end || dialect_.is_digits;
      next_ += length;
    } else if (byte == '/' && dialect_.row_end == '/') {
      row_ended = true;
      ++next_;
    } else if (byte == '#' && (!dialect_.is_sequence || between(next_, end_).starts_with("# "))) {
      in_comment = true;
    } else if (between(next_, end_).starts_with(kByteOrderMark) && next_[-1] != kByteOrderMark.back()) {
      // Joined files have one in the middle. A run of them would give the cutter no safe place to cut.
      next_ += kByteOrderMark.size();
    } else if (is_end_of_file_mark(next_)) {
      ++next_;
    } else if (const std::size_t passed = passed_word_length(); passed > 0) {
      next_ += passed;
    } else {
      return;
    }
  }
}

bool Scanner::is_end_of_file_mark(const char* at) const {
  if (*at != kControlZ) return false;
  // In a table the mark is trimmed from any cell like a space, so that all readers of cells agree.
  if (cells_) return at < cell_content_.data() || at >= cell_content_.data() + cell_content_.size();
  if (!ends_file_) return false;
  const std::string_view rest = between(at + 1, end_);
  return rest.empty() || rest == "\n" || rest == "\r" || rest == "\r\n";
}

const char* Scanner::end_of_word(const char* at) const {
  const auto is_in_word = [this](const char* byte) {
    if (*byte == '#' || (*byte == '/' && dialect_.row_end == '/')) return false;
    return is_digit(*byte) || (separator_length(between(byte, end_)) == 0 && !is_end_of_file_mark(byte));
  };
  while (at != end_ && is_in_word(at)) ++at;
  return at;
}

/// Of a missing value that is left out, or of a code fence such as ```text. For any other word it is 0.
std::size_t Scanner::passed_word_length() const {
  if (!dialect_.skips_missing && *next_ != '`' && *next_ != '~') return 0;
  const std::string_view word = between(next_, end_of_word(after_hashes(next_, end_)));
  if (dialect_.skips_missing && is_missing_value(word)) return word.size();
  const bool is_fence =
      dialect_.is_lenient && word.size() <= kLongestNumber && (word.starts_with("```") || word.starts_with("~~~"));
  return is_fence && std::ranges::none_of(word, is_digit) ? word.size() : 0;
}

}  // namespace loyd
