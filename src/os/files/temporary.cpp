#include "files/temporary.hpp"

#include <poll.h>
#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <utility>

namespace loyd {
namespace {

UndoOnSignal* newest_undo = nullptr;
std::atomic_flag clean_up_is_locked;

/// No mutex, since a signal handler takes this lock too. Its holder blocks signals, so that no handler can wait for
/// its own thread.
void lock_clean_up(sigset_t* old_mask) {
  // Most holders make one system call, which is over long before a sleep would be.
  constexpr unsigned kTriesBeforeSleeping = 1000;
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, old_mask);
  for (unsigned tries = 0; clean_up_is_locked.test_and_set(); ++tries)
    poll(nullptr, 0, tries < kTriesBeforeSleeping ? 0 : 1);
}

}  // namespace

CleanUpDelay::CleanUpDelay() { lock_clean_up(&old_mask_); }

CleanUpDelay::~CleanUpDelay() {
  clean_up_is_locked.clear();
  pthread_sigmask(SIG_SETMASK, &old_mask_, nullptr);
}

UndoOnSignal::UndoOnSignal(const std::function<void()>& start, std::function<void()> undo)
    : undo_(std::move(undo)), owner_(getpid()) {
  const CleanUpDelay delay;
  start();
  older_ = std::exchange(newest_undo, this);
  if (older_ != nullptr) older_->newer_ = this;
}

UndoOnSignal::~UndoOnSignal() {
  const CleanUpDelay delay;
  (newer_ != nullptr ? newer_->older_ : newest_undo) = older_;
  if (older_ != nullptr) older_->newer_ = newer_;
}

void clean_up_before_exit() {
  lock_clean_up(nullptr);
  for (const UndoOnSignal* entry = newest_undo; entry != nullptr; entry = entry->older_) {
    if (entry->owner_ == getpid()) entry->undo_();
  }
}

}  // namespace loyd
