// Text that waits, on the disk if it is long, because what has to stand before it is not known yet.
#pragma once

#include <unistd.h>

#include "base/fault.hpp"
#include "files/temporary.hpp"

namespace loyd {

class WaitingText {
 public:
  /// `name` is for messages.
  WaitingText(std::string folder, std::string name) : folder_(std::move(folder)), name_(std::move(name)) {}

  void write(std::string_view text) {
    if (file_.number() < 0 && piece_.size() + text.size() > kPieceBytes) {
      // The file loses its name at once, and so vanishes with its descriptor.
      file_ = create_file(TemporaryPath(folder_).path(), 0600, name_);
      file_.write(piece_);
    }
    if (file_.number() >= 0) return file_.write(text);
    piece_ += text;
  }

  /// Gives all of it to `sink`, a piece at a time. Nothing can be written afterwards.
  template <class Sink>
  void drain(Sink&& sink) {
    if (file_.number() < 0) return sink(std::string_view(piece_));
    // NFS may report a full disk only here.
    if (fsync(file_.number()) != 0 && errno != EINVAL) fail_system(name_, "write");
    lseek(file_.number(), 0, SEEK_SET);
    piece_.resize(kPieceBytes);
    while (const std::size_t size = file_.read(piece_)) sink(std::string_view(piece_.data(), size));
  }

 private:
  static constexpr std::size_t kPieceBytes = std::size_t{256} << 10;

  std::string folder_;
  std::string name_;
  std::string piece_;
  Descriptor file_;
};

}  // namespace loyd
