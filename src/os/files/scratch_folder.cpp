#include "files/scratch_folder.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <filesystem>

#include "base/fault.hpp"

namespace loyd {
namespace {

std::string folder_for_scratch() {
  const char* named = std::getenv("TMPDIR");
  return named != nullptr && *named != '\0' ? named : "/tmp";
}

/// Listing a folder takes memory, which a signal handler cannot ask for. So another program does it.
void remove_tree_from_handler(const std::string& path) {
  const std::array<const char*, 4> words = {"/bin/rm", "-rf", path.c_str(), nullptr};
  std::array<char*, 1> no_variables = {nullptr};
  pid_t child = 0;
  if (posix_spawn(&child, words[0], nullptr, nullptr, const_cast<char* const*>(words.data()), no_variables.data()) == 0)
    waitpid(child, nullptr, 0);
}

}  // namespace

ScratchFolder::ScratchFolder() : ScratchFolder(folder_for_scratch()) {}

ScratchFolder::ScratchFolder(const std::string& parent)
    : path_(std::filesystem::absolute(std::filesystem::path(parent) / ".loyd-XXXXXX")),
      undo_([this] { error_ = mkdtemp(path_.data()) != nullptr ? 0 : errno; },
            [this] {
              if (error_ == 0) remove_tree_from_handler(path_);
            }) {
  if (error_ != 0) fail_system(parent, "make a temporary folder", error_);
}

Descriptor ScratchFolder::create(std::string_view name) const {
  std::string file = path(name);
  // Emptying the old file in its place would make ext4 write the new one to the disk at once.
  unlink(file.c_str());
  const int number = open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (number < 0) fail_system(file, "write");
  return {number, std::move(file)};
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace loyd
