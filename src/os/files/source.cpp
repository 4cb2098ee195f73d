#include "files/source.hpp"

#include <poll.h>

#include <algorithm>

namespace loyd {
namespace {

class FileSource final : public Source {
 public:
  FileSource(Descriptor file, bool can_idle, std::uint64_t& bytes_read)
      : file_(std::move(file)), can_idle_(can_idle), bytes_read_(bytes_read) {}

  std::optional<std::size_t> read(std::span<char> into, Deadline deadline) override {
    if (can_idle_ && deadline != Deadline::max()) {
      const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Deadline::clock::now());
      pollfd wanted{file_.number(), POLLIN, 0};
      if (poll(&wanted, 1, std::max(static_cast<int>(left.count()), 0)) <= 0) return std::nullopt;
    }
    const std::size_t size = file_.read(into);
    bytes_read_ += size;
    return size;
  }

 private:
  Descriptor file_;
  bool can_idle_;
  std::uint64_t& bytes_read_;
};

class PrefixedSource final : public Source {
 public:
  PrefixedSource(std::string bytes, std::unique_ptr<Source> rest) : bytes_(std::move(bytes)), rest_(std::move(rest)) {}

  std::optional<std::size_t> read(std::span<char> into, Deadline deadline) override {
    if (next_ == bytes_.size()) return rest_ ? rest_->read(into, deadline) : 0;
    const std::size_t size = bytes_.copy(into.data(), into.size(), next_);
    next_ += size;
    return size;
  }

 private:
  std::string bytes_;
  std::size_t next_ = 0;
  std::unique_ptr<Source> rest_;
};

}  // namespace

std::unique_ptr<Source> read_from(Descriptor file, bool can_idle, std::uint64_t& bytes_read) {
  return std::make_unique<FileSource>(std::move(file), can_idle, bytes_read);
}

std::unique_ptr<Source> replay(std::string bytes, std::unique_ptr<Source> rest) {
  return std::make_unique<PrefixedSource>(std::move(bytes), std::move(rest));
}

}  // namespace loyd
