// How every file gets its name: drafts are flushed to the disk, then renamed, and then their folders are flushed.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/fault.hpp"
#include "files/temporary.hpp"

namespace loyd {

/// A finished file or folder that waits for its name.
struct Draft {
  std::string path;
  std::string target;                    ///< on the same file system
  std::string name;                      ///< for messages
  std::unique_ptr<TemporaryPath> owner;  ///< of `path`; null if that lies in a temporary folder
};

enum class OldFiles : bool { kKeep, kReplace };

/// A signal waits until all drafts have their names. If one cannot have its name, the others are taken back, the old
/// files return, and the failure is thrown.
void publish_all(std::span<const Draft> drafts, OldFiles old_files);

/// Each draft replaces its old file, or has a failure at its place in the result.
std::vector<std::optional<Fault>> publish_each(std::span<const Draft> drafts);

/// Makes runs that put sets of files into one folder take turns. Where locks cannot be had, it does nothing.
class FolderLock {
 public:
  explicit FolderLock(const std::string& folder);
  ~FolderLock();

 private:
  bool try_lock();
  void unlock();

  std::string path_;
  Descriptor file_;
  UndoOnSignal undo_{[this] { unlock(); }};
};

}  // namespace loyd
