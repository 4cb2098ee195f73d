// Unfinished files and folders, and started programs, which must go when the process ends by a failure or a signal.
#pragma once

#include <csignal>
#include <functional>

#include "files/descriptor.hpp"

namespace loyd {

/// While this exists, the clean-up after a signal waits, on every thread. Its holder must make system calls only:
/// the thread that waits may have been stopped inside malloc.
class CleanUpDelay {
 public:
  CleanUpDelay();
  CleanUpDelay(const CleanUpDelay&) = delete;
  CleanUpDelay& operator=(const CleanUpDelay&) = delete;
  ~CleanUpDelay();

 private:
  sigset_t old_mask_{};
};

/// Returns the result of a system call, and keeps its errno.
template <class Call>
auto with_clean_up_delayed(const Call& call) {
  const CleanUpDelay delay;
  return call();
}

/// Something that a fatal signal must undo, for as long as this exists. Make it first, and then do the thing itself
/// under a CleanUpDelay, so that it cannot come after the clean-up.
class UndoOnSignal {
 public:
  /// `undo` runs in a signal handler, so it must make system calls only.
  explicit UndoOnSignal(std::function<void()> undo);
  UndoOnSignal(const UndoOnSignal&) = delete;
  UndoOnSignal& operator=(const UndoOnSignal&) = delete;
  ~UndoOnSignal();

 private:
  friend void clean_up_before_exit();

  std::function<void()> undo_;
  UndoOnSignal* older_ = nullptr;
  UndoOnSignal* newer_ = nullptr;
};

/// Runs every UndoOnSignal, the newest first. No thread can start another afterwards. Safe in a signal handler.
void clean_up_before_exit();

/// A path in the folder with a hidden name, which is random, so that no other run has it or can guess it.
std::string hidden_path_in(const std::string& folder);

/// A new hidden path. The file or folder that is made there goes with this object, and also after a fatal signal.
class TemporaryPath {
 public:
  explicit TemporaryPath(const std::string& folder);
  ~TemporaryPath();

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
  UndoOnSignal undo_;
};

/// Makes a new file at or below a TemporaryPath, but never after the clean-up. Throws a failure to write `name`.
Descriptor create_file(const std::string& path, mode_t mode, const std::string& name);
/// Makes a folder in the same way, or returns false and sets errno.
bool create_folder(const std::string& path, mode_t mode);

/// A private folder under $TMPDIR, or else /tmp, for files that last only as long as a job.
class ScratchFolder {
 public:
  ScratchFolder();

  /// An absolute path.
  [[nodiscard]] const std::string& path() const { return folder_.path(); }
  [[nodiscard]] std::string path(std::string_view name) const { return path() + '/' + std::string(name); }
  /// An empty file to write to, in place of any that had this name. The descriptor's name is its path.
  [[nodiscard]] Descriptor create(std::string_view name) const;

 private:
  TemporaryPath folder_;
};

}  // namespace loyd
