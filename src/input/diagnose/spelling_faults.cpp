// Where a batch's text departs from the exact layout in its spacing, or in the way a number is written.
#include "diagnose/checks.hpp"

namespace loyd {
namespace {

/// Names what `text` starts with, which is no number.
std::string name_of_start(std::string_view text) {
  if (text.starts_with("\r\n")) return "CRLF";
  if (text.starts_with(kByteOrderMark)) return "a byte-order mark";
  switch (text.front()) {
    case '\r':
      return "CR";
    case '\t':
      return "a tab";
    case '#':
      return "a comment";
    case '\x1A':
      return "Ctrl-Z";
    default:
      return separator_length(text) > 1 ? "a no-break or other special space" : quote(text.substr(0, 1));
  }
}

struct GapFault {
  std::ptrdiff_t offset;  ///< from the byte that shows it
  std::string message;
};

/// `text` starts inside a gap, and runs to the end of its chunk.
std::optional<GapFault> fault_of_gap_byte(std::string_view text, const Notation& notation, bool is_one_word) {
  const char before = *(text.data() - 1);
  const char byte = text.front();
  if (notation.allows_padding && (byte == ' ' || byte == '\n')) return std::nullopt;
  if (is_one_word && byte == ' ') return GapFault{0, "expected a digit or LF, found a space"};
  if (notation.has_empty_lines() && byte == '\n' && before != ' ') return std::nullopt;
  if (before == ' ') {
    if (is_line_end(byte)) return GapFault{-1, "expected a line end, found a space before the line end"};
    return GapFault{0,
                    fmt::format("expected a number, found {}", byte == ' ' ? "a second space" : name_of_start(text))};
  }
  if (before == '\n' || before == '\0') {
    if (byte == '\n') return GapFault{0, "expected no empty line, found one"};
    return GapFault{0, fmt::format("expected a number, found {}",
                                   byte == ' ' ? "a space at the start of the line" : name_of_start(text))};
  }
  if (byte == ' ' || byte == '\n') return std::nullopt;
  return GapFault{0, fmt::format("expected {}, found {}", byte == '\r' ? "LF" : "a space or LF", name_of_start(text))};
}

/// Bad words are reported with the case's tiles.
std::optional<std::string> fault_of_word(const Word& word, std::string_view blank) {
  if (word.is_bad() || word.kind == Word::Kind::kSizeColumns || word.text == blank) return std::nullopt;
  if (!blank.empty() && word.value == 0)
    return fmt::format("expected {} for the blank, found {}", quote(blank), quote(word.text));
  std::string_view what;
  if (word.kind == Word::Kind::kBlankMark) {
    what = "a blank mark";
  } else if (word.kind == Word::Kind::kSizeRows) {
    what = "a size";
  } else if (word.text.front() == '+' || word.text == "-0") {
    what = "a sign";
  } else if (word.text.size() > 1 && (word.text.starts_with('0') || word.text.starts_with("-0"))) {
    what = "a leading zero";
  } else if (word.text.front() >= 'a' && word.text.front() <= 'f') {
    what = "a small letter";
  } else {
    return std::nullopt;
  }
  return fmt::format("expected a plain number, found {}: {}", what, quote(word.text));
}

/// Finds one fault at most in each gap and word. A gap belongs to the batch of the token after it.
class SpellingCheck {
 public:
  explicit SpellingCheck(Diagnosis& diagnosis) : diagnosis_(diagnosis), batch_(diagnosis.batch) {}

  void check(const Chunk& chunk) {
    const std::uint64_t last = std::min(batch_.end_token, chunk.end_token());
    for (std::uint64_t token = std::max(batch_.first_token, chunk.start.token);
         token <= last && found_ < diagnosis_.most_errors; ++token) {
      if (token < batch_.end_token || batch_.ends_file) check_gap(chunk, token);
      if (token == last) break;
      // The zeros of an end marker are in no case, and are no blanks.
      const std::uint64_t case_number = diagnosis_.case_number_of(token);
      if (auto message =
              fault_of_word(diagnosis_.locator.word(token), case_number != 0 ? notation_.blank : std::string_view()))
        add(diagnosis_.locator.place(token), case_number, std::move(*message));
    }
  }

  void check_final_newline(const Chunk& last) {
    // After an error the rest has not been read.
    if (!batch_.ends_file || !last.cut.passage.ends_file || last.cut.failure || batch_.end_token != last.end_token() ||
        batch_.end_token == 0 || *(last.text().data() + last.text().size() - 1) == '\n' ||
        faulty_gap_ == batch_.end_token)
      return;
    const ChunkStart end = last.start.after(last.tokens);
    add(Place(batch_.file->name, end.line, end.column), diagnosis_.case_number_of(end.token),
        "expected LF, found the end of the file: no final newline");
  }

 private:
  void check_gap(const Chunk& chunk, std::uint64_t token) {
    auto [gap, place] = diagnosis_.locator.gap_in(chunk, token);
    for (const char* byte = gap.begin(); byte != gap.end() && faulty_gap_ != token; ++byte) {
      if (std::optional<GapFault> fault =
              fault_of_gap_byte({byte, chunk.text().end()}, notation_, batch_.layout().format->is_one_word)) {
        place.column += static_cast<std::uint64_t>(fault->offset);
        // What trails a line belongs to the case that the line is part of.
        const bool trails = place.column > 1 && token > 0;
        add(place, trails ? case_number_before(token) : diagnosis_.case_number_of(token), std::move(fault->message));
        faulty_gap_ = token;
      }
      place.line += *byte == '\n' ? 1 : 0;
      place.column = *byte == '\n' ? 1 : place.column + 1;
    }
  }

  [[nodiscard]] std::uint64_t case_number_before(std::uint64_t token) const {
    return token == batch_.first_token ? batch_.cases_before : diagnosis_.case_number_of(token - 1);
  }

  void add(Place place, std::uint64_t case_number, std::string message) {
    place.case_number = case_number;
    diagnosis_.add(Fault{Severity::kError, std::move(place), std::move(message), false});
    ++found_;
  }

  Diagnosis& diagnosis_;
  const Batch& batch_;
  const Notation& notation_ = batch_.file->options.notation;
  std::size_t found_ = 0;
  std::optional<std::uint64_t> faulty_gap_;  ///< by the token after it
};

}  // namespace

void check_spelling(Diagnosis& diagnosis) {
  const Batch& batch = diagnosis.batch;
  if (batch.chunks.empty() || !batch.file->options.wants_exact_layout()) return;
  SpellingCheck spelling(diagnosis);
  for (const auto& chunk : batch.chunks) {
    if (!chunk->tokens.is_canonical) spelling.check(*chunk);
  }
  spelling.check_final_newline(batch.last_chunk());
  const Notation& notation = batch.file->options.notation;
  if (notation.has_empty_lines() || notation.allows_padding) check_empty_lines(diagnosis);
}

}  // namespace loyd
