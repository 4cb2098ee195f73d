// The lines of numbers at the head of a file of boards, read without using them up.
#pragma once

#include <array>
#include <limits>

#include "files/reader.hpp"
#include "frame/chunk.hpp"

namespace loyd {

/// Whatever is worked out from a file comes from this much of it.
constexpr std::size_t kHeadBytes = std::size_t{16} << 20;

struct HeadLine {
  std::size_t numbers = 0;
  std::size_t blanks = 0;
  std::array<Tile, 2> first{};
  std::array<Tile, 2> last{};
};

class HeadLines {
 public:
  HeadLines(Reader& reader, const InputFile& file);

  /// The next line that has numbers, or its first `most`. Empty at the end of the file or of the head.
  /// Throws if the file has broken off.
  std::optional<HeadLine> next(std::size_t most = std::numeric_limits<std::size_t>::max());

  /// Of a table, before any line has been taken.
  std::string first_cell();

  /// Whether the head ended before the file did, so that the last line may be incomplete.
  [[nodiscard]] bool ran_out() const { return ran_out_; }

  /// Of the first board.
  [[nodiscard]] Place first_place() const { return first_place_.value_or(Place(file_.name, 1, 1)); }
  /// A fault at the first board; or, as the likelier cause, that of a bad word that has been read.
  [[nodiscard]] Fault fault(std::string message) const;

 private:
  bool has_token();
  Passage next_passage();
  void note_places();

  Reader& reader_;
  const InputFile& file_;
  Dialect dialect_;
  Passage passage_;
  Tokens tokens_;
  ChunkStart start_;  ///< of `passage_`
  std::uint64_t first_tile_;
  std::size_t offset_ = 0;
  std::size_t token_ = 0;
  bool ran_out_ = false;
  std::optional<Place> first_place_;
  std::optional<Fault> bad_word_;
};

}  // namespace loyd
