#include "publish/publish.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <filesystem>
#include <map>
#include <set>
#include <thread>

#include "files/paths.hpp"
#include "publish/destination.hpp"

namespace loyd {
namespace {

/// For each path to flush, the name that stands for it in a message.
using FlushList = std::map<std::string, std::string>;

/// Each flush waits for the disk, so many files share one of their whole file system. A few do not, as that would
/// also wait for all that other programs have written.
void flush_all(const FlushList& paths) {
  int (*flush)(int) = fsync;
#if defined(__linux__) && !defined(LOYD_POSIX_ONLY)
  constexpr std::size_t kFewFiles = 32;
  if (paths.size() > kFewFiles) flush = syncfs;
#endif
  std::set<dev_t> flushed_devices;
  for (const auto& [path, name] : paths) {
    struct stat status {};
    if (flush != fsync && stat(path.c_str(), &status) == 0 && !flushed_devices.insert(status.st_dev).second) continue;
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC), name);
    // What may be written but not read cannot be opened, and some file systems flush no folders.
    if (file.number() < 0) sync();
    if (file.number() >= 0 && flush(file.number()) != 0 && errno != EINVAL) fail_system(name, "write");
  }
}

void flush_contents(std::span<const Draft> drafts) {
  FlushList paths;
  for (const Draft& draft : drafts) {
    paths.emplace(draft.path, draft.name);
    if (draft.owner || !std::filesystem::is_directory(draft.path)) continue;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(draft.path))
      paths.emplace(entry.path(), draft.name);
  }
  flush_all(paths);
}

void flush_folders(std::span<const Draft> drafts) {
  FlushList folders;
  for (const Draft& draft : drafts) folders.try_emplace(folder_of(draft.target), folder_of(draft.target));
  flush_all(folders);
}

bool move_file(const std::string& from, const std::string& to) { return std::rename(from.c_str(), to.c_str()) == 0; }

/// First moves the old file to `backup`, unless that is empty. Sets errno on failure.
bool give_name(const Draft& draft, OldFiles old_files, const std::string& backup) {
  if (old_files == OldFiles::kKeep) {
    // Unlike a rename, a link replaces nothing; but folders and some file systems have no links.
    if (link(draft.path.c_str(), draft.target.c_str()) == 0) return true;
    if (errno == EEXIST) return false;
  }
  return (backup.empty() || move_file(draft.target, backup)) && move_file(draft.path, draft.target);
}

void give_all_names(std::span<const Draft> drafts, OldFiles old_files) {
  // Each old file waits under a hidden name until all is done. The last need not, as nothing can fail after it.
  std::vector<std::string> backups(drafts.size());
  for (std::size_t index = 0; old_files == OldFiles::kReplace && index + 1 < drafts.size(); ++index) {
    const std::string& target = drafts[index].target;
    if (is_plain_file(target)) backups[index] = hidden_path_in(folder_of(target));
  }
  std::optional<CleanUpDelay> delay(std::in_place);
  std::size_t named = 0;
  while (named < drafts.size() && give_name(drafts[named], old_files, backups[named])) ++named;
  const int error = named < drafts.size() ? errno : 0;
  for (std::size_t index = 0; index < drafts.size(); ++index) {
    const Draft& draft = drafts[index];
    if (!backups[index].empty()) {
      // An old file that cannot return stays under its hidden name, which is better than a lost one.
      error == 0 ? unlink(backups[index].c_str()) : std::rename(backups[index].c_str(), draft.target.c_str());
    } else if (error != 0 && index < named && unlink(draft.target.c_str()) != 0) {
      move_file(draft.target, draft.path);  // Only a folder cannot be unlinked.
    }
  }
  delay.reset();
  if (error != 0) fail_system(drafts[named].name, "write", error);
}

}  // namespace

void publish_all(std::span<const Draft> drafts, OldFiles old_files) {
  flush_contents(drafts);
  give_all_names(drafts, old_files);
  flush_folders(drafts);
}

std::vector<std::optional<Fault>> publish_each(std::span<const Draft> drafts) {
  std::vector<std::optional<Fault>> failures;
  try {
    flush_contents(drafts);
    for (const Draft& draft : drafts) {
      const bool is_named = with_clean_up_delayed([&] { return move_file(draft.path, draft.target); });
      failures.push_back(is_named ? std::nullopt : std::optional(system_fault(draft.name, "write")));
    }
    flush_folders(drafts);
  } catch (const FaultError& error) {
    // After a failed flush, none of the files is sure to be on the disk.
    failures.assign(drafts.size(), error.fault());
    for (std::size_t index = 0; index < drafts.size(); ++index) failures[index]->place = Place(drafts[index].name);
  }
  return failures;
}

// The lock is on a file, because one on the folder would not reach other hosts over NFS, and would wait for ever
// under `flock DIR loyd ...`.
FolderLock::FolderLock(const std::string& folder) : path_(folder + "/.loyd-lock.tmp") {
  while (!try_lock()) std::this_thread::sleep_for(std::chrono::milliseconds(10));
}

FolderLock::~FolderLock() {
  with_clean_up_delayed([this] { unlock(); });
}

/// Returns false if another run has its turn.
bool FolderLock::try_lock() {
  const CleanUpDelay delay;
  Descriptor file(open(path_.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666), "");
  if (file.number() < 0) return true;
  if (flock(file.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
  // The last holder may have removed the file since it was opened here.
  struct stat opened {};
  struct stat named {};
  if (fstat(file.number(), &opened) != 0 || stat(path_.c_str(), &named) != 0 || opened.st_ino != named.st_ino)
    return false;
  file_ = std::move(file);
  return true;
}

void FolderLock::unlock() {
  if (file_.number() >= 0) unlink(path_.c_str());
  file_ = {};
}

}  // namespace loyd
