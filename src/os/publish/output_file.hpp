// A file that appears whole or not at all; or standard output, a device or a pipe, which are written as they come.
#pragma once

#include "files/compress.hpp"
#include "publish/destination.hpp"
#include "publish/publish.hpp"

namespace loyd {

/// A name that ends in .gz or .zst is compressed. All failures are thrown. Threads may write different files at once.
class OutputFile {
 public:
  /// "-" is standard output.
  OutputFile(const std::string& path, const ProtectedFiles& inputs);
  /// Writes to a file that is open already, such as one in a StagedFolder.
  explicit OutputFile(Descriptor file)
      : file_(std::move(file)), name_(file_.name()), compression_(compression_for(name_)) {}

  void write(std::string_view text);

  /// `write` in two steps, of which the first may run on any thread.
  void encode(std::string& text) const { compress(compression_, text); }
  void write_encoded(std::string_view bytes);

  /// Closes the file. Returns what is to be published, which for a stream or a closed file is nothing.
  std::optional<Draft> finish();
  /// Finishes and publishes the file. Without this, the old file stays as it was. With a `companion`, both files take
  /// their names or neither does.
  void commit(OutputFile* companion = nullptr);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool is_terminal() const { return is_terminal_; }

 private:
  void open_hidden(mode_t mode);
  void open_stream(const Destination& destination);

  Descriptor file_;
  std::string name_;
  std::string target_;  ///< empty for a stream
  std::unique_ptr<TemporaryFile> temporary_;
  Compression compression_;
  bool is_empty_ = true;
  bool is_terminal_ = false;
};

}  // namespace loyd
