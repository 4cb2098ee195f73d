#include "files/temporary.hpp"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <filesystem>

#include "base/text.hpp"
#include "files/paths.hpp"

namespace loyd {
namespace {

UndoOnSignal* newest_undo = nullptr;
std::atomic_flag clean_up_is_locked;

/// The lock is no mutex, since a signal handler takes it too. Its holder blocks signals, so that no handler can wait
/// for its own thread.
void lock_clean_up(sigset_t* old_mask) {
  // Most holders make one system call, which is over long before a sleep would be.
  constexpr unsigned kTriesBeforeSleeping = 1000;
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, old_mask);
  for (unsigned tries = 0; clean_up_is_locked.test_and_set(); ++tries)
    poll(nullptr, 0, tries < kTriesBeforeSleeping ? 0 : 1);
}

/// Returns false if a folder is there.
bool remove_if_file(const std::string& path) {
  return unlink(path.c_str()) == 0 || (errno != EISDIR && errno != EPERM);
}

/// Listing a folder takes memory, which a signal handler cannot ask for. So another program removes a folder.
void remove_from_handler(const std::string& path) {
  if (remove_if_file(path)) return;
  const std::array<const char*, 4> words = {"/bin/rm", "-rf", path.c_str(), nullptr};
  std::array<char*, 1> no_variables = {nullptr};
  pid_t child = 0;
  if (posix_spawn(&child, words[0], nullptr, nullptr, const_cast<char* const*>(words.data()), no_variables.data()) == 0)
    waitpid(child, nullptr, 0);
}

std::string folder_for_scratch() {
  const std::string named(environment_variable("TMPDIR"));
  return named.empty() ? "/tmp" : named;
}

}  // namespace

CleanUpDelay::CleanUpDelay() { lock_clean_up(&old_mask_); }

CleanUpDelay::~CleanUpDelay() {
  clean_up_is_locked.clear();
  pthread_sigmask(SIG_SETMASK, &old_mask_, nullptr);
}

UndoOnSignal::UndoOnSignal(std::function<void()> undo) : undo_(std::move(undo)) {
  const CleanUpDelay delay;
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
  for (const UndoOnSignal* entry = newest_undo; entry != nullptr; entry = entry->older_) entry->undo_();
}

std::string hidden_path_in(const std::string& folder) {
  std::uint64_t random = 0;
  if (getentropy(&random, sizeof random) != 0) fail_system(folder, "name a temporary file");
  return fmt::format("{}/{}{:016x}.tmp", folder, kHiddenPrefix, random);
}

TemporaryPath::TemporaryPath(const std::string& folder)
    : path_(hidden_path_in(folder)), undo_([this] { remove_from_handler(path_); }) {}

TemporaryPath::~TemporaryPath() {
  std::error_code ignored;
  if (!remove_if_file(path_)) std::filesystem::remove_all(path_, ignored);
}

Descriptor create_file(const std::string& path, mode_t mode, const std::string& name) {
  const int number =
      with_clean_up_delayed([&] { return open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode); });
  if (number < 0) fail_system(name, "write");
  return {number, name};
}

bool create_folder(const std::string& path, mode_t mode) {
  const CleanUpDelay delay;
  return mkdir(path.c_str(), mode) == 0;
}

ScratchFolder::ScratchFolder() : folder_(std::filesystem::absolute(folder_for_scratch())) {
  const std::string parent = folder_for_scratch();
  if (!create_folder(path(), 0700)) fail_system(parent, "make a temporary folder");
}

Descriptor ScratchFolder::create(std::string_view name) const {
  const std::string file = path(name);
  // Emptying the old file in its place would make ext4 write the new one to the disk at once.
  unlink(file.c_str());
  return create_file(file, 0600, file);
}

}  // namespace loyd
