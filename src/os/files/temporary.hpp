// Unfinished files and folders, and started programs, which must go when the process ends by a failure or a signal.
#pragma once

#include <sys/types.h>

#include <csignal>
#include <functional>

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

/// Something that a fatal signal must undo, for as long as this exists.
class UndoOnSignal {
 public:
  /// `start` runs under a CleanUpDelay, and `undo` in a signal handler, so both must make system calls only. A forked
  /// copy of this process does not undo anything.
  UndoOnSignal(const std::function<void()>& start, std::function<void()> undo);
  UndoOnSignal(const UndoOnSignal&) = delete;
  UndoOnSignal& operator=(const UndoOnSignal&) = delete;
  ~UndoOnSignal();

 private:
  friend void clean_up_before_exit();

  std::function<void()> undo_;
  pid_t owner_;
  UndoOnSignal* older_ = nullptr;
  UndoOnSignal* newer_ = nullptr;
};

/// Runs every UndoOnSignal, the newest first. No thread can start another afterwards. Safe in a signal handler.
void clean_up_before_exit();

}  // namespace loyd
