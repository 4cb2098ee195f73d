// Finds tokens again in the text, for the words and places that messages name.
#pragma once

#include <map>

#include "text/chunk.hpp"

namespace loyd {

/// Scans each chunk once at most, and only as far as it is asked about. Tokens are counted from the start of the file.
class Locator {
 public:
  explicit Locator(const Chunks& chunks) : chunks_(chunks) {}

  Word word(std::uint64_t token);
  Place place(std::uint64_t token);
  std::uint64_t line(std::uint64_t token);

  /// The part in `chunk` of what stands before a token, and where that part starts. `token` may be the chunk's end.
  std::pair<std::string_view, Place> gap_in(const Chunk& chunk, std::uint64_t token);

 private:
  struct Scan {
    Scanner scanner;
    bool keeps_words;  ///< which cannot be read again from their spots alone
    std::vector<Spot> spots;
    std::vector<Word> words;
  };

  Spot spot(const Chunk& chunk, std::size_t index);
  Word scanned_word(const Chunk& chunk, std::size_t index);

  const Chunks& chunks_;
  std::map<const Chunk*, Scan> scans_;
};

/// Goes on until there are `count` spots. The scanner of `text` must have given the words of just those so far.
void scan_spots(std::string_view text, Scanner& scanner, std::size_t count, std::vector<Spot>& spots,
                std::vector<Word>* words = nullptr);

/// The chunk that holds a token.
const Chunk& chunk_of(const Chunks& chunks, std::uint64_t token);

/// The place of a byte of a chunk that has not been trimmed.
Place place_of_byte(const Chunk& chunk, std::uint64_t byte);

/// Drops a chunk's comments, and keeps only what messages need of its white space if that is most of the text.
void trim_text(Chunk& chunk);

}  // namespace loyd
