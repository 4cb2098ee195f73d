#include "files/file_calls.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>

namespace loyd {

#if defined(__linux__) && !defined(LOYD_POSIX_ONLY)

void release_file_pages(const void* memory, std::size_t bytes) {
  madvise(const_cast<void*>(memory), bytes, MADV_DONTNEED);
}

void enlarge_pipe(int descriptor) { fcntl(descriptor, F_SETPIPE_SZ, 1 << 20); }

int open_unnamed_file(const std::string& folder) {
  // Naming it later needs /proc.
  return access("/proc/self/fd", F_OK) == 0 ? open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666) : -1;
}

bool name_file(int descriptor, const std::string& path) {
  std::array<char, 32> link{};
  std::snprintf(link.data(), link.size(), "/proc/self/fd/%d", descriptor);
  return linkat(AT_FDCWD, link.data(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

#else

void release_file_pages(const void* memory, std::size_t bytes) {
  posix_madvise(const_cast<void*>(memory), bytes, POSIX_MADV_DONTNEED);
}

void enlarge_pipe(int /*descriptor*/) {}

int open_unnamed_file(const std::string& /*folder*/) { return -1; }

bool name_file(int /*descriptor*/, const std::string& /*path*/) {
  errno = ENOTSUP;
  return false;
}

#endif

}  // namespace loyd
