// Opens one input, detects its layout, and cuts it into chunks from start to end.
#pragma once

#include "files/paths.hpp"
#include "files/reader.hpp"
#include "frame/chunk.hpp"

namespace loyd {

class Cutter {
 public:
  /// `index` is the input's place among those of the job. `buffer` is memory for the reader to reuse.
  Cutter(const InputPath& input, std::size_t index, const ReadOptions& options, std::vector<char> buffer = {});

  /// Sets the chunk's `cut`, or returns false if that would mean waiting. An input that cannot be opened gives one
  /// chunk, with the failure and no text.
  bool cut(bool may_wait, Chunk& chunk);
  /// Passes text that has been read in another way.
  void skip(std::uint64_t bytes);

  [[nodiscard]] const std::shared_ptr<InputFile>& file() const { return file_; }
  /// Null if the input could not be opened, or its layout not detected.
  [[nodiscard]] Reader* reader() { return reader_ ? &*reader_ : nullptr; }
  /// As they are stored.
  [[nodiscard]] std::uint64_t bytes_read() const { return reader_ ? reader_->bytes_read() : 0; }

 private:
  std::shared_ptr<InputFile> file_;
  std::optional<Reader> reader_;
  std::optional<Fault> failure_;
};

}  // namespace loyd
