#include "questions/answer_text.hpp"

#include <algorithm>
#include <cstring>

#include "base/digits.hpp"

namespace loyd {
namespace {

/// Text that is copied in steps of a fixed size, each of which is one instruction. It writes past its end.
class Snippet {
 public:
  static constexpr std::size_t kStep = 16;

  Snippet() = default;
  explicit Snippet(std::string text) : size_(text.size()), text_(std::move(text)) { text_.append(kStep, '\0'); }

  [[nodiscard]] std::size_t size() const { return size_; }

  char* write(char* out) const {
    const std::size_t size = size_;
    const char* text = text_.data();
    std::memcpy(out, text, kStep);
    for (std::size_t at = kStep; at < size; at += kStep) std::memcpy(out + at, text + at, kStep);
    return out + size;
  }

 private:
  std::size_t size_ = 0;
  std::string text_;
};

/// A writer that calls `write_lines(first, end, out)` for as many cases as surely fit in a piece.
template <class WriteLines>
Spool::Writer in_pieces(std::size_t cases, std::size_t longest_line, WriteLines write_lines) {
  constexpr std::size_t kRoomPastEnd = 32;
  return [=, first = std::size_t{0}](std::string& piece) mutable {
    const std::size_t end = std::min(cases, first + 1 + Spool::kPieceBytes / longest_line);
    piece.resize((end - first) * longest_line + kRoomPastEnd);
    piece.resize(static_cast<std::size_t>(write_lines(first, end, piece.data()) - piece.data()));
    first = end;
    return first < cases;
  };
}

/// The text of four answers in a row, for each way that they can turn out. The words must be short.
template <std::size_t kLongestLine>
class FourAnswers {
 public:
  explicit FourAnswers(const std::array<Snippet, 2>& lines) {
    for (std::size_t bits = 0; bits < texts_.size(); ++bits) {
      char* out = texts_[bits].data();
      for (std::size_t place = 0; place < 4; ++place) out = lines[bits >> place & 1].write(out);
      sizes_[bits] = static_cast<std::size_t>(out - texts_[bits].data());
    }
  }

  char* write(const bool* solvable, char* out) const {
    std::uint32_t bytes = 0;
    std::memcpy(&bytes, solvable, sizeof bytes);
    const std::uint32_t bits = bytes * 0x10204080 >> 28;  // The lowest bit of each byte, side by side.
    std::memcpy(out, texts_[bits].data(), 4 * kLongestLine);
    return out + sizes_[bits];
  }

 private:
  std::array<std::array<char, 4 * kLongestLine + Snippet::kStep>, 16> texts_{};
  std::array<std::size_t, 16> sizes_{};
};

Spool::Writer word_writer(std::span<const bool> solvable, const AnswerWords& words) {
  const std::array lines = {Snippet(words[0] + '\n'), Snippet(words[1] + '\n')};
  const std::size_t longest = std::max(lines[0].size(), lines[1].size());
  return in_pieces(solvable.size(), longest, [=](std::size_t index, std::size_t end, char* out) {
    const bool* answers = solvable.data();
    const auto write_by_fours = [&](const auto& four) {
      for (; index + 4 <= end; index += 4) out = four.write(answers + index, out);
    };
    // Four lines of YES or NO take one store, and longer words two.
    if (longest <= 4) {
      write_by_fours(FourAnswers<4>(lines));
    } else if (longest <= 8) {
      write_by_fours(FourAnswers<8>(lines));
    }
    for (; index < end; ++index) out = lines[answers[index] ? 1 : 0].write(out);
    return out;
  });
}

Spool::Writer count_writer(std::span<const std::uint64_t> counts) {
  std::uint64_t all_bits = 0;
  for (const std::uint64_t count : counts) all_bits |= count;
  return in_pieces(counts.size(), fmt::formatted_size("{}\n", all_bits),
                   [=](std::size_t first, std::size_t end, char* out) {
                     const std::span<const std::uint64_t> part = counts.subspan(first, end - first);
                     return with_number_writer(part, [=](auto write) mutable {
                       for (const std::uint64_t count : part) {
                         out = write(count, out);
                         *out++ = '\n';
                       }
                       return out;
                     });
                   });
}

std::vector<std::string> record_fields(bool is_sequence) {
  if (is_sequence) return {"file", "case", "length", "inversions"};
  return {"file", "case", "rows", "columns", "inversions", "blank_row", "answer"};
}

/// A record of tsv or jsonl is numbers, with the same text between them in every case.
class RecordLines {
 public:
  RecordLines(const Cases& cases, const AnswerStyle& style) : cases_(cases), style_(style) {
    const bool is_json = style.print == PrintStyle::kJsonl;
    const auto as_text = is_json ? json_string : escape;
    std::vector<std::string> before = record_fields(style.is_sequence);
    for (std::string& field : before) field = is_json ? fmt::format(",\"{}\":", field) : "\t";
    const std::string line_end = is_json ? "}\n" : "\n";
    opening_ = Snippet((is_json ? "{\"file\":" + json_string(cases.file_name()) : tsv_file_name(cases.file_name())) +
                       before[1]);
    before_rows_ = Snippet(before[2]);
    before_count_ = Snippet(before[style.is_sequence ? 3 : 4] + (is_json && !style.counts_are_exact ? "null" : ""));
    closings_.fill(Snippet(line_end));
    if (style.is_sequence) return;
    before_columns_ = Snippet(before[3]);
    before_blank_row_ = Snippet(before[5]);
    for (const std::size_t answer : {0U, 1U})
      closings_[answer] = Snippet(before[6] + as_text(style.words[answer]) + line_end);
  }

  [[nodiscard]] std::size_t longest() const {
    constexpr std::size_t kMostDigits = 20 + 9 + 9 + 17 + 9;
    return opening_.size() + before_rows_.size() + before_columns_.size() + before_count_.size() +
           before_blank_row_.size() + std::max(closings_[0].size(), closings_[1].size()) + kMostDigits;
  }

  char* operator()(std::size_t first, std::size_t end, char* out) const {
    cases_.for_each_run([&](Shape shape, std::size_t run_first, std::size_t run_end) {
      for (std::size_t index = std::max(first, run_first); index < std::min(end, run_end); ++index)
        out = write_line(shape, index, out);
    });
    return out;
  }

 private:
  char* write_line(Shape shape, std::size_t index, char* out) const {
    const Verdict verdict = cases_.verdict(index);
    out = write_number(cases_.before() + index + 1, opening_.write(out));
    out = write_side(shape.rows, before_rows_.write(out));
    if (!style_.is_sequence) out = write_side(shape.columns, before_columns_.write(out));
    out = before_count_.write(out);
    if (style_.counts_are_exact) out = write_number(verdict.inversions, out);
    if (!style_.is_sequence) out = write_side(verdict.blank / shape.columns + 1, before_blank_row_.write(out));
    return closings_[verdict.solvable ? 1 : 0].write(out);
  }

  static char* write_side(std::uint32_t number, char* out) {
    return number < kTinyLimit ? write_tiny_number(number, out) : write_number(number, out);
  }

  const Cases& cases_;
  const AnswerStyle& style_;
  Snippet opening_, before_rows_, before_columns_, before_count_, before_blank_row_;
  std::array<Snippet, 2> closings_;
};

}  // namespace

std::string AnswerStyle::header() const { return Table(print, record_fields(is_sequence)).header(); }

Spool::Writer answer_writer(const Cases& cases, const AnswerStyle& style) {
  if (cases.size() == 0) return nullptr;
  if (style.print == PrintStyle::kText)
    return style.answer_is_count ? count_writer(cases.inversions()) : word_writer(cases.solvable(), style.words);
  const RecordLines lines(cases, style);
  return in_pieces(cases.size(), lines.longest(), lines);
}

}  // namespace loyd
