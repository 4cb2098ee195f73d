#include "problem/case_text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

#include "base/digits.hpp"
#include "base/fault.hpp"

namespace loyd {
namespace {

constexpr std::size_t kSliceNumbers = 256;

/// Returns how many numbers the row that is then open still lacks.
template <class Number>
std::size_t append_rows(std::span<const Number> slice, std::size_t columns, std::size_t left_in_row,
                        std::string& text) {
  return with_number_writer(slice, [=, &text](auto write) mutable {
    std::array<char, kSliceNumbers * kRoomForNumber> buffer;
    char* out = buffer.data();
    for (const Number number : slice) {
      out = write(number, out);
      const bool ends_row = --left_in_row == 0;
      *out++ = ends_row ? '\n' : ' ';
      if (ends_row) left_in_row = columns;
    }
    text.append(buffer.data(), static_cast<std::size_t>(out - buffer.data()));
    return left_in_row;
  });
}

void append_header(const Format& format, Shape shape, std::string& text) {
  const std::array<Tile, 2> sides = {shape.rows, shape.columns};
  const std::size_t count = format.header_tokens();
  append_rows(std::span(sides).first(count), count, count, text);
}

/// With the space or line end after it.
template <class Number>
std::uint64_t bytes_of_number(Number number) {
  std::array<char, kRoomForNumber> digits;
  return static_cast<std::uint64_t>(write_number(number, digits.data()) - digits.data()) + 1;
}

/// Of 0..end-1.
std::uint64_t bytes_of_numbers_below(std::uint64_t end) {
  std::uint64_t bytes = 2 * end;
  for (std::uint64_t power = 10; power < end; power *= 10) bytes += end - power;
  return bytes;
}

std::uint64_t header_bytes(const Format& format, Shape shape) {
  return (format.header_tokens() > 0 ? bytes_of_number(shape.rows) : 0) +
         (format.header_tokens() > 1 ? bytes_of_number(shape.columns) : 0);
}

/// Of all that stands before a case's first number.
std::uint64_t lead_bytes(const WrittenFormat& format, Shape shape) {
  return (format.has_empty_lines() ? 1 : 0) + header_bytes(format, shape);
}

/// Of the opening and the closing.
std::uint64_t overhead_bytes(const WrittenFormat& format, std::uint64_t cases) {
  return (format.starts_with_count ? bytes_of_number(cases) : 0) +
         (format.empty_lines == Notation::EmptyLines::kAround ? 1 : 0) +
         (format.end_marker != Format::EndMarker::kNone ? header_bytes(format, {0, 0}) : 0);
}

}  // namespace

void refuse_blank_among_tiles(const WrittenFormat& format, std::size_t cells) {
  if (format.blank.empty()) return;
  const std::string_view mark = std::string_view(format.blank).substr(format.blank.starts_with('+') ? 1 : 0);
  double number = -1;
  const auto notation = format.is_one_word ? std::chars_format::hex : std::chars_format::general;
  const bool is_number = std::from_chars(mark.begin(), mark.end(), number, notation).ptr == mark.end();
  if (is_number && number >= 0 && number < static_cast<double>(cells))
    fail("--blank {} is also a tile of a board with {}", escape(format.blank), plural(cells, "cell"));
}

std::string file_opening(const WrittenFormat& format, std::uint64_t cases) {
  return format.starts_with_count ? std::to_string(cases) + '\n' : "";
}

std::string file_closing(const WrittenFormat& format) {
  std::string text = format.empty_lines == Notation::EmptyLines::kAround ? "\n" : "";
  if (format.end_marker != Format::EndMarker::kNone) append_header(format, {0, 0}, text);
  return text;
}

void CaseWriter::start(const WrittenFormat& format, Shape shape, Fragments numbers, std::string& text) {
  refuse_blank_among_tiles(format, shape.cells());
  if (format.has_empty_lines()) text += '\n';
  append_header(format, shape, text);
  format_ = &format;
  fragments_.assign(numbers.begin(), numbers.end());
  next_ = 0;
  line_length_ = left_in_line_ = format.is_one_word ? shape.cells() : format.line_length(shape);
}

/// For a board whose blank has a mark, or which is one word.
template <class Number>
void CaseWriter::append_marked(std::span<const Number> slice, std::string& text) {
  std::array<char, kRoomForNumber> digits;
  for (const Number tile : slice) {
    if (tile == 0 && !format_->blank.empty()) {
      text += format_->blank;
    } else if (format_->is_one_word) {
      text += "0123456789ABCDEF"[tile];
    } else {
      text.append(digits.data(), write_number(tile, digits.data()));
    }
    const bool ends_line = --left_in_line_ == 0;
    if (ends_line) left_in_line_ = line_length_;
    if (ends_line || !format_->is_one_word) text += ends_line ? '\n' : ' ';
  }
}

void CaseWriter::append_slice(std::string& text) {
  const auto append_from = [&](auto& rest) {
    const std::size_t count = std::min(kSliceNumbers, rest.size());
    if (format_->is_one_word || !format_->blank.empty()) {
      append_marked(rest.first(count), text);
    } else {
      left_in_line_ = append_rows(rest.first(count), line_length_, left_in_line_, text);
    }
    rest = rest.subspan(count);
    if (rest.empty()) ++next_;
  };
  if (has_more()) std::visit(append_from, fragments_[next_]);
}

std::uint64_t case_bytes(const WrittenFormat& format, Shape shape, unsigned boards) {
  if (format.is_sequence)
    return lead_bytes(format, shape) + bytes_of_numbers_below(shape.cells() + 1) - bytes_of_number(0);
  const std::uint64_t plain = format.is_one_word ? shape.cells() + 1 : bytes_of_numbers_below(shape.cells());
  return lead_bytes(format, shape) + boards * (plain + std::max<std::size_t>(format.blank.size(), 1) - 1);
}

std::uint64_t sequence_bytes(const WrittenFormat& format, Shape shape, Fragments values) {
  std::uint64_t bytes = lead_bytes(format, shape);
  for_each_number(values, [&](auto value) { bytes += bytes_of_number(value); });
  return bytes;
}

std::uint64_t most_sequence_bytes(const WrittenFormat& format, Shape shape, ValueRange values) {
  return lead_bytes(format, shape) +
         shape.cells() * std::max(bytes_of_number(values.least), bytes_of_number(values.most));
}

FileRoom::FileRoom(const WrittenFormat& format, std::optional<std::uint64_t> most_cases,
                   std::optional<std::uint64_t> most_bytes)
    : format_(&format),
      most_cases_(format.is_one_case() ? 1 : most_cases.value_or(std::numeric_limits<std::uint64_t>::max())),
      most_bytes_(most_bytes.value_or(std::numeric_limits<std::uint64_t>::max())) {}

std::uint64_t FileRoom::add(std::uint64_t bytes_of_each, std::uint64_t count) {
  const std::uint64_t free_bytes = most_bytes_ - bytes_;
  count = std::min({count, most_cases_ - cases_, free_bytes / bytes_of_each});
  while (count > 0 && overhead_bytes(*format_, cases_ + count) > free_bytes - count * bytes_of_each) --count;
  cases_ += count;
  bytes_ += count * bytes_of_each;
  return count;
}

}  // namespace loyd
