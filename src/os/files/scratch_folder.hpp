// A private folder for files that last only as long as a job.
#pragma once

#include <string>
#include <string_view>

#include "files/descriptor.hpp"
#include "files/temporary.hpp"

namespace loyd {

/// It has a hidden name, and goes with all that it holds, also after a fatal signal.
class ScratchFolder {
 public:
  /// Under $TMPDIR, or else /tmp.
  ScratchFolder();
  explicit ScratchFolder(const std::string& parent);
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  /// An absolute path.
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string path(std::string_view name) const { return path_ + '/' + std::string(name); }
  /// A path in the folder that no earlier call has given.
  [[nodiscard]] std::string new_path() { return path(std::to_string(++paths_given_)); }
  /// An empty file to write to, in place of any that had this name. The descriptor's name is its path.
  [[nodiscard]] Descriptor create(std::string_view name) const;

 private:
  std::string path_;
  int error_ = 0;
  unsigned paths_given_ = 0;
  UndoOnSignal undo_;
};

}  // namespace loyd
