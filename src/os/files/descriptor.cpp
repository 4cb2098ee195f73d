#include "files/descriptor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>

#include "base/fault.hpp"

namespace loyd {
namespace {

/// Whether a call that failed should be made again. Another program may have left a shared pipe non-blocking.
bool wait_to_retry(int number, short event) {
  if (errno != EAGAIN) return errno == EINTR;
  pollfd wanted{number, event, 0};
  poll(&wanted, 1, -1);
  return true;
}

int copy_of(int number) { return fcntl(number, F_DUPFD_CLOEXEC, STDERR_FILENO + 1); }

}  // namespace

std::string input_name(const std::string& path) { return path == kStandardStream ? "<stdin>" : path; }

std::string output_name(const std::string& path) { return path == kStandardStream ? "<stdout>" : path; }

bool write_all(int number, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t size = write(number, bytes.data(), bytes.size());
    if (size >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(size));
    } else if (!wait_to_retry(number, POLLOUT)) {
      return false;
    }
  }
  return true;
}

std::string text_of_file(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC), path);
  std::string text;
  std::array<char, 4096> piece;
  for (ssize_t size = 0; (size = read(file.number(), piece.data(), piece.size())) > 0;)
    text.append(piece.data(), static_cast<std::size_t>(size));
  return text;
}

Descriptor& Descriptor::operator=(Descriptor other) noexcept {
  std::swap(number_, other.number_);
  std::swap(name_, other.name_);
  return *this;
}

Descriptor::~Descriptor() {
  if (number_ >= 0) ::close(number_);
}

Descriptor Descriptor::open_input(const std::string& path) {
  std::string name = input_name(path);
  const int number = path == kStandardStream ? copy_of(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (number < 0) fail_system(name, "open");
  return {number, std::move(name)};
}

Descriptor Descriptor::standard_output() {
  const int number = copy_of(STDOUT_FILENO);
  if (number < 0) fail_system("<stdout>", "write");
  return {number, "<stdout>"};
}

struct stat Descriptor::status() const {
  struct stat status {};
  if (fstat(number_, &status) != 0) fail_system(name_, "examine");
  return status;
}

std::size_t Descriptor::read(std::span<char> into) const {
  for (;;) {
    const ssize_t size = ::read(number_, into.data(), into.size());
    if (size >= 0) return static_cast<std::size_t>(size);
    if (!wait_to_retry(number_, POLLIN)) fail_system(name_, "read");
  }
}

void Descriptor::write(std::string_view bytes) const {
  if (!write_all(number_, bytes)) fail_system(name_, "write");
}

void Descriptor::close() {
  if (::close(std::exchange(number_, -1)) != 0 && errno != EINTR) fail_system(name_, "write");
}

}  // namespace loyd
