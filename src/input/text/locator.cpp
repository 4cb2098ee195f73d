#include "text/locator.hpp"

#include <algorithm>

#include "files/reader.hpp"

namespace loyd {
namespace {

Scanner scanner_of(const Chunk& chunk) { return scanner_for(chunk.cut.passage, chunk.cut.file->dialect()); }

/// The spot of a byte, from a scanner that has passed no line end after it, and any spot before it.
Spot spot_of(const char* byte, std::string_view text, const Scanner& scanner, Spot earlier) {
  const bool is_same_line = scanner.line_ends == earlier.line;
  const char* from = is_same_line ? text.data() + earlier.offset : std::min(scanner.line_start, byte);
  return {static_cast<std::uint32_t>(byte - text.data()), static_cast<std::uint32_t>(scanner.line_ends),
          (is_same_line ? earlier.column : 0) + static_cast<std::uint32_t>(columns_in({from, byte}))};
}

Place place_of(const Chunk& chunk, Spot spot) { return chunk.start.place_of(chunk.cut.file->name, spot); }

/// What messages need of a gap: its start, and the first that is not a space after that.
std::string shortened(std::string_view gap) {
  constexpr std::size_t kKept = 8;
  const std::size_t other = std::min(gap.find_first_not_of(' ', kKept), gap.size());
  return std::string(gap.substr(0, kKept)).append(gap.substr(other, kKept));
}

/// `kept` starts with the padding.
void replace_text(Chunk& chunk, std::string kept) {
  const std::size_t size = kept.size() - Reader::kPadding;
  kept.append(Reader::kPadding, ' ');
  chunk.text_storage = std::vector<char>(kept.begin(), kept.end());
  chunk.cut.passage.text = {&chunk.text_storage[Reader::kPadding], size};
}

/// Keeps the start of each. Nothing follows a comment on its line, so no word changes its place.
void drop_comments(Chunk& chunk, std::string_view start) {
  std::string_view text = chunk.text();
  bool is_in_comment = chunk.cut.passage.starts_in_comment;
  if (!is_in_comment && text.find(start) == std::string_view::npos) return;
  std::string kept(Reader::kPadding, text.data()[-1]);
  for (; !text.empty(); is_in_comment = true) {
    if (is_in_comment) text = {std::ranges::find_if(text, is_line_end), text.end()};
    const std::size_t length = std::min(std::min(text.find(start), text.size()) + start.size(), text.size());
    kept += text.substr(0, length);
    text.remove_prefix(length);
  }
  replace_text(chunk, std::move(kept));
}

}  // namespace

const Chunk& chunk_of(const Chunks& chunks, std::uint64_t token) {
  return **std::ranges::partition_point(chunks, [token](const auto& chunk) { return chunk->end_token() <= token; });
}

void scan_spots(std::string_view text, Scanner& scanner, std::size_t count, std::vector<Spot>& spots,
                std::vector<Word>* words) {
  while (spots.size() < count) {
    // A mapped file that has shrunk no longer holds the word.
    const std::optional<Word> word = scanner.next();
    const char* start = word ? word->text.data() : scanner.position();
    spots.push_back(spot_of(start, text, scanner, spots.empty() ? first_spot(text) : spots.back()));
    if (words != nullptr) words->push_back(word.value_or(Word{{start, start}}));
  }
}

Spot Locator::spot(const Chunk& chunk, std::size_t index) {
  if (!chunk.spots.empty()) return chunk.spots[index];
  auto scan = scans_.find(&chunk);
  if (scan == scans_.end()) {
    // Reading mapped text again brings its pages back.
    if (const auto& mapping = chunk.cut.file->mapping) mapping->release(chunk.text());
    scan = scans_.emplace(&chunk, Scan{scanner_of(chunk), !chunk.cut.file->dialect().is_plain()}).first;
  }
  auto& [scanner, keeps_words, spots, words] = scan->second;
  scan_spots(chunk.text(), scanner, index + 1, spots, keeps_words ? &words : nullptr);
  return spots[index];
}

Word Locator::scanned_word(const Chunk& chunk, std::size_t index) {
  const std::uint32_t offset = spot(chunk, index).offset;
  Dialect dialect = chunk.cut.file->dialect();
  if (chunk.spots.empty() && !dialect.is_plain()) return scans_.at(&chunk).words[index];
  dialect.cells = nullptr;  // What is left of a trimmed table is plain words.
  const std::string_view rest = chunk.text().substr(offset);
  Scanner scanner = scanner_for({rest, false, chunk.cut.passage.ends_file}, dialect);
  // The two tokens of a size such as 3x4 share their word.
  if (index > 0 && spot(chunk, index - 1).offset == offset) scanner.next();
  return scanner.next().value_or(Word{rest.substr(0, 0)});
}

Word Locator::word(std::uint64_t token) {
  const Chunk& chunk = chunk_of(chunks_, token);
  const std::size_t index = token - chunk.start.token;
  const auto bad = std::ranges::lower_bound(chunk.tokens.bad_words, index, {}, &BadWord::token);
  return bad != chunk.tokens.bad_words.end() && bad->token == index ? bad->word : scanned_word(chunk, index);
}

Place Locator::place(std::uint64_t token) {
  const Chunk& chunk = chunk_of(chunks_, token);
  Place place = place_of(chunk, spot(chunk, token - chunk.start.token));
  // The bad word "(5)" starts before its number does.
  if (!chunk.tokens.bad_words.empty() && word(token).kind == Word::Kind::kBracketed) --place.column;
  return place;
}

std::uint64_t Locator::line(std::uint64_t token) {
  const Chunk& chunk = chunk_of(chunks_, token);
  return chunk.start.line + spot(chunk, token - chunk.start.token).line;
}

std::pair<std::string_view, Place> Locator::gap_in(const Chunk& chunk, std::uint64_t token) {
  const std::size_t index = token - chunk.start.token;
  Spot start{};
  if (index > 0) {
    const std::string_view before = scanned_word(chunk, index - 1).text;
    start = spot(chunk, index - 1);
    start.offset += static_cast<std::uint32_t>(before.size());
    start.column += static_cast<std::uint32_t>(columns_in(before));
  }
  const std::size_t end = token == chunk.end_token() ? chunk.text().size() : spot(chunk, index).offset;
  return {chunk.text().substr(start.offset, std::max<std::size_t>(end, start.offset) - start.offset),
          place_of(chunk, start)};
}

Place place_of_byte(const Chunk& chunk, std::uint64_t byte) {
  Passage before = chunk.cut.passage;
  before.text = before.text.substr(0, byte - chunk.cut.first_byte);
  Scanner scanner = scanner_for(before, chunk.cut.file->dialect());
  while (scanner.next()) {
  }
  return place_of(chunk, spot_of(before.text.end(), before.text, scanner, first_spot(before.text)));
}

void trim_text(Chunk& chunk) {
  constexpr std::size_t kMostBytesPerToken = 32;
  if (chunk.start.is_in_comment) {
    // Such a chunk has been read twice, and holds the room for both readings.
    chunk.tokens.shrink_numbers();
    chunk.tokens.shrink_marks();
    chunk.slab.reset();
  }
  if (chunk.cut.file->mapping || !chunk.tokens.bad_words.empty() || !chunk.tokens.doubted_lines.empty() ||
      chunk.cut.has_watched_byte())
    return;
  const Dialect dialect = chunk.cut.file->dialect();
  if (dialect.cells == nullptr) drop_comments(chunk, dialect.is_sequence ? "# " : "#");
  const std::string_view text = chunk.text();
  if (text.size() <= kMostBytesPerToken * chunk.token_count()) return;
  if (!dialect.is_plain() && !dialect.is_sequence) return;  // An empty cell, or a digit, is no word to be found again.

  const auto what_is_kept = [&](std::string_view gap) { return dialect.is_plain() ? shortened(gap) : " "; };
  std::string kept(Reader::kPadding, text.data()[-1]);
  Scanner scanner = scanner_of(chunk);
  Spot spot = first_spot(text);
  const char* gap = text.data();
  while (const std::optional<Word> word = scanner.next()) {
    if (word->kind != Word::Kind::kSizeColumns) kept += what_is_kept({gap, word->text.data()}).append(word->text);
    gap = word->text.end();
    spot = spot_of(word->text.data(), text, scanner, spot);
    const auto offset = static_cast<std::uint32_t>(kept.size() - word->text.size() - Reader::kPadding);
    chunk.spots.push_back({offset, spot.line, spot.column});
  }
  kept += what_is_kept({gap, text.end()});
  replace_text(chunk, std::move(kept));
}

}  // namespace loyd
