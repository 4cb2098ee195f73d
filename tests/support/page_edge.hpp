// Memory after which nothing can be read.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cstddef>
#include <new>

namespace loyd::test {

class AtPageEdge {
 public:
  explicit AtPageEdge(std::size_t bytes)
      : bytes_(bytes),
        readable_((bytes + page_ - 1) / page_ * page_),
        start_(static_cast<char*>(
            mmap(nullptr, readable_ + page_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))) {
    if (start_ == MAP_FAILED || mprotect(start_ + readable_, page_, PROT_NONE) != 0) throw std::bad_alloc();
  }
  AtPageEdge(const AtPageEdge&) = delete;
  AtPageEdge& operator=(const AtPageEdge&) = delete;
  ~AtPageEdge() { munmap(start_, readable_ + page_); }

  [[nodiscard]] void* data() const { return start_ + readable_ - bytes_; }

 private:
  std::size_t page_ = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  std::size_t bytes_;
  std::size_t readable_;
  char* start_;
};

}  // namespace loyd::test
