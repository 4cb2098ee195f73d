// A vector that shares no cache line with other memory. Each thread rewrites the few numbers of a small case millions
// of times a second, and two threads were slower than one when the heap had put theirs side by side.
#pragma once

#include <new>
#include <vector>

namespace loyd {

/// Processors fetch cache lines in pairs.
constexpr std::size_t kUnsharedBytes = 128;

/// oneTBB's cache_aligned_allocator would do this too, but takes more memory where the sizes of large cases vary.
template <class Element>
struct UnsharedAllocator {
  using value_type = Element;  // NOLINT(readability-identifier-naming): the standard library asks for this name.

  Element* allocate(std::size_t count) {
    return static_cast<Element*>(operator new(count * sizeof(Element) + kUnsharedBytes,
                                              std::align_val_t{kUnsharedBytes}));
  }
  void deallocate(Element* elements, std::size_t /*count*/) {
    operator delete(elements, std::align_val_t{kUnsharedBytes});
  }

  bool operator==(const UnsharedAllocator&) const = default;
};

template <class Element>
using UnsharedVector = std::vector<Element, UnsharedAllocator<Element>>;

}  // namespace loyd
