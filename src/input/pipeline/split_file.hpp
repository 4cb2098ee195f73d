// A mapped file that many threads read at once, a stretch each.
//
// A stretch is a range of the stored bytes. Its chunk starts at a cut just after the start of the range, and ends at
// one just after its end, so neighbours agree on their border without meeting. In a compressed file each border
// first moves on to where a member seems to start. That is a guess, which the stretch before it proves.
#pragma once

#include "files/members.hpp"
#include "pipeline/cutter.hpp"

namespace loyd {

struct FileStretch {
  std::size_t begin = 0;
  std::size_t end = 0;
  // Where the members that were unpacked start and end. The first is empty if none were.
  std::optional<std::size_t> first_member;
  std::size_t members_end = 0;
};

class SplitFile {
 public:
  /// Null if the file has to be read from start to end: a pipe, a table, UTF-16, or one compressed stream.
  static std::shared_ptr<SplitFile> of(const std::shared_ptr<Cutter>& cutter);
  SplitFile(std::shared_ptr<Cutter> cutter, std::shared_ptr<const Mapping> stored, std::size_t stride);

  [[nodiscard]] const InputFile& file() const { return *cutter_->file(); }
  [[nodiscard]] std::size_t stored_bytes() const { return stored_->text().size(); }
  [[nodiscard]] bool guesses() const { return archive_.compression != Compression::kNone; }

  /// One at a time.
  FileStretch next_stretch();
  [[nodiscard]] bool has_more() const { return planned_ < stored_bytes(); }

  /// In parallel. Sets the chunk's `cut`, or returns false if the stretch gives no text.
  bool read(FileStretch& stretch, Chunk& chunk) const;
  /// In parallel, once the stretch has been tokenised.
  void release(const FileStretch& stretch) const;

  enum class Proof : std::uint8_t {
    kFollows,  ///< the chunk is the next of the file
    kEmpty,    ///< the stretch lies within the chunk before it
    kFailed,   ///< the guess was wrong, the data is damaged, or a member is too long
  };
  /// One at a time and in order. `chunk` is null if the stretch gave none.
  Proof prove(const FileStretch& stretch, const Chunk* chunk);
  /// After a failed proof: a cutter that stands after the text which has been proved. It will meet any damage.
  std::shared_ptr<Cutter> cutter_for_rest();

 private:
  std::shared_ptr<Cutter> cutter_;
  std::shared_ptr<const Mapping> stored_;
  Archive archive_;
  std::size_t stride_;
  std::uint64_t data_start_;  ///< in the text, after the title
  std::size_t planned_ = 0;
  std::size_t proved_members_end_ = 0;
  std::uint64_t proved_text_ = 0;
};

}  // namespace loyd
