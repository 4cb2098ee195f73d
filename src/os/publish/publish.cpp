#include "publish/publish.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <set>
#include <thread>

#include "files/paths.hpp"
#include "publish/destination.hpp"

namespace loyd {
namespace {

/// Each flush waits for the disk, so many files share one of their whole file system. A few do not, as that would
/// also wait for all that other programs have written.
class Flusher {
 public:
  explicit Flusher([[maybe_unused]] std::size_t files) {
#if defined(__linux__) && !defined(LOYD_POSIX_ONLY)
    constexpr std::size_t kFewFiles = 32;
    if (files > kFewFiles) flush_ = syncfs;
#endif
  }

  void flush(const std::string& path, const std::string& name) {
    struct stat status {};
    if (flush_ != fsync && stat(path.c_str(), &status) == 0 && !devices_.insert(status.st_dev).second) return;
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC), name);
    // What may be written but not read cannot be opened, and some file systems flush no folders.
    if (file.number() < 0) return sync();
    if (flush_(file.number()) != 0 && errno != EINVAL) fail_system(name, "write");
  }

 private:
  int (*flush_)(int) = fsync;
  std::set<dev_t> devices_;  ///< that have been flushed whole
};

void flush_contents(std::span<const Draft> drafts) {
  std::vector<std::pair<std::string, const Draft*>> paths;
  for (const Draft& draft : drafts) {
    paths.emplace_back(draft.path, &draft);
    if (draft.file || !std::filesystem::is_directory(draft.path)) continue;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(draft.path))
      paths.emplace_back(entry.path(), &draft);
  }
  Flusher flusher(paths.size());
  for (const auto& [path, draft] : paths) flusher.flush(path, draft->name);
}

void flush_folders(std::span<const Draft> drafts) {
  std::set<std::string> folders;
  for (const Draft& draft : drafts) folders.insert(folder_of(draft.target));
  Flusher flusher(folders.size());
  for (const std::string& folder : folders) flusher.flush(folder, folder);
}

bool move_file(const std::string& from, const std::string& to) { return std::rename(from.c_str(), to.c_str()) == 0; }

bool create_empty(const std::string& path) {
  const int number = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  return number >= 0 && close(number) == 0;
}

/// `backup`, if there is one, is where the old file waits until it is sure that it need not return.
void take_back(const Draft& draft, TemporaryFile* backup, const CleanUpDelay& delay) {
  if (backup == nullptr) {
    // Only a folder cannot be unlinked.
    if (unlink(draft.target.c_str()) != 0) move_file(draft.target, draft.path);
  } else if (!move_file(backup->path(), draft.target)) {
    // An old file under a hidden name is better than a lost one.
    backup->keep(delay);
  }
}

/// Returns 0, or the errno of a failure that has changed nothing.
int put_in_place(const Draft& draft, OldFiles old_files, TemporaryFile* backup, const CleanUpDelay& delay) {
  if (old_files == OldFiles::kKeep) {
    // Unlike a rename, a link replaces nothing; but folders and some file systems have no links.
    if (link(draft.path.c_str(), draft.target.c_str()) == 0) return 0;
    if (errno == EEXIST) return errno;
  }
  if (backup != nullptr && !move_file(draft.target, backup->path())) return errno;
  const int error = move_file(draft.path, draft.target) ? 0 : errno;
  if (error == 0 && draft.file) draft.file->keep(delay);
  if (error != 0 && backup != nullptr) take_back(draft, backup, delay);
  return error;
}

void put_all_in_place(std::span<const Draft> drafts, OldFiles old_files) {
  std::vector<std::unique_ptr<TemporaryFile>> backups(drafts.size());
  // The last file needs no backup, as nothing can fail after it.
  for (std::size_t index = 0; old_files == OldFiles::kReplace && index + 1 < drafts.size(); ++index) {
    const Draft& draft = drafts[index];
    if (access(draft.target.c_str(), F_OK) == 0)
      backups[index] = TemporaryFile::hidden_in(folder_of(draft.target), create_empty, draft.name);
  }
  std::optional<CleanUpDelay> delay(std::in_place);
  for (std::size_t placed = 0; placed < drafts.size(); ++placed) {
    const int error = put_in_place(drafts[placed], old_files, backups[placed].get(), *delay);
    if (error == 0) continue;
    for (std::size_t index = 0; index < placed; ++index) take_back(drafts[index], backups[index].get(), *delay);
    delay.reset();
    fail_system(drafts[placed].name, "write", error);
  }
}

/// Opens and locks the file, or returns -1 and sets errno: to EWOULDBLOCK if another run has its turn.
int try_lock(const std::string& path) {
  const int number = open(path.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
  if (number < 0) return -1;
  const bool is_taken = flock(number, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  // The last holder may have removed the file since it was opened here.
  struct stat opened {};
  struct stat named {};
  if (!is_taken && fstat(number, &opened) == 0 && stat(path.c_str(), &named) == 0 && opened.st_ino == named.st_ino)
    return number;
  close(number);
  errno = EWOULDBLOCK;
  return -1;
}

}  // namespace

TemporaryFile::TemporaryFile(std::string path, const Create& create)
    : path_(std::move(path)),
      undo_(
          [&] {
            is_ours_ = create(path_);
            error_ = is_ours_ ? 0 : errno;
          },
          [this] { remove(); }) {}

TemporaryFile::~TemporaryFile() {
  const CleanUpDelay delay;
  remove();
}

void TemporaryFile::remove() {
  if (std::exchange(is_ours_, false)) unlink(path_.c_str());
}

std::unique_ptr<TemporaryFile> TemporaryFile::hidden_in(const std::string& folder, const Create& create,
                                                        const std::string& name) {
  static std::atomic<std::uint64_t> made = 0;
  for (;;) {
    auto file =
        std::make_unique<TemporaryFile>(fmt::format("{}/{}{}-{}.tmp", folder, kHiddenPrefix, getpid(), made++), create);
    if (file->error() == 0) return file;
    if (file->error() != EEXIST) fail_system(name, "write", file->error());
  }
}

void publish_all(std::span<const Draft> drafts, OldFiles old_files) {
  flush_contents(drafts);
  put_all_in_place(drafts, old_files);
  flush_folders(drafts);
}

std::vector<std::optional<Fault>> publish_each(std::span<const Draft> drafts) {
  std::vector<std::optional<Fault>> failures;
  try {
    flush_contents(drafts);
    for (const Draft& draft : drafts) {
      const int error = put_in_place(draft, OldFiles::kReplace, nullptr, CleanUpDelay());
      failures.push_back(error == 0 ? std::nullopt : std::optional(system_fault(draft.name, "write", error)));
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
FolderLock::FolderLock(const std::string& folder) {
  int number = -1;
  const auto lock = [&](const std::string& path) {
    number = try_lock(path);
    return number >= 0;
  };
  while (name_.emplace(folder + "/.loyd-lock.tmp", lock).error() == EWOULDBLOCK)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  file_ = Descriptor(number, folder);
}

}  // namespace loyd
