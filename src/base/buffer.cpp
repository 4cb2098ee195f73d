#include "base/buffer.hpp"

#include <algorithm>
#include <new>

#include "base/platform.hpp"

namespace loyd {

void Buffer::grow(std::size_t bytes) {
  constexpr std::size_t kCacheLine = 64;
  bytes = std::max(bytes, capacity_ + capacity_ / 2);
  const bool is_huge = bytes >= kHugePageBytes;
  const std::size_t alignment = is_huge ? kHugePageBytes : kCacheLine;
  bytes = (bytes + alignment - 1) / alignment * alignment;
  memory_.reset();
  capacity_ = 0;
  memory_.reset(std::aligned_alloc(alignment, bytes));
  if (!memory_) throw std::bad_alloc();
  capacity_ = bytes;
  if (is_huge) prefer_huge_pages(memory_.get(), bytes);
}

}  // namespace loyd
