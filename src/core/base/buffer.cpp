#include "base/buffer.hpp"

#include <algorithm>
#include <new>

#include "base/platform.hpp"

namespace loyd {

void Buffer::grow(std::size_t bytes) {
  // The next request is often just a little larger, and fresh pages are dear.
  bytes = std::max(bytes + std::min<std::size_t>(bytes / 16, 64 << 10), capacity_ + capacity_ / 2);
  // One huge page is quicker to get than the small ones for most of it.
  const bool is_huge = bytes >= kHugePageBytes / 4 * 3;
  const std::size_t alignment = is_huge ? kHugePageBytes : kAlignment;
  bytes = (bytes + alignment - 1) / alignment * alignment;
  memory_.reset();
  capacity_ = 0;
  memory_.reset(std::aligned_alloc(alignment, bytes));
  if (!memory_) throw std::bad_alloc();
  capacity_ = bytes;
  if (is_huge) prefer_huge_pages(memory_.get(), bytes);
}

}  // namespace loyd
