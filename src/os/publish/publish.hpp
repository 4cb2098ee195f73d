// How every file gets its name: drafts are flushed to the disk, then renamed, and then their folders are flushed.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/fault.hpp"
#include "files/descriptor.hpp"
#include "files/temporary.hpp"

namespace loyd {

/// A file that is removed in the end, also after a fatal signal.
class TemporaryFile {
 public:
  /// Makes a file at the path, or returns false and sets errno. It runs under a CleanUpDelay.
  using Create = std::function<bool(const std::string& path)>;

  TemporaryFile(std::string path, const Create& create);
  ~TemporaryFile();
  /// Takes a hidden name that is not in use, or throws a failure to write `name`.
  static std::unique_ptr<TemporaryFile> hidden_in(const std::string& folder, const Create& create,
                                                  const std::string& name);

  /// 0, or the errno of `create`.
  [[nodiscard]] int error() const { return error_; }
  [[nodiscard]] const std::string& path() const { return path_; }
  void keep(const CleanUpDelay& /*delay*/) { is_ours_ = false; }

 private:
  void remove();

  std::string path_;
  int error_ = 0;
  bool is_ours_ = false;
  UndoOnSignal undo_;
};

/// A finished file or folder that waits for its name.
struct Draft {
  std::string path;
  std::string target;                   ///< on the same file system
  std::string name;                     ///< for messages
  std::unique_ptr<TemporaryFile> file;  ///< null if the draft lies in a scratch folder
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

 private:
  // In this order, the name goes before the lock is released.
  Descriptor file_;
  std::optional<TemporaryFile> name_;
};

}  // namespace loyd
