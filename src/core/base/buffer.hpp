// Scratch memory that only grows, and is never cleared: pages that nobody writes cost nothing.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>

namespace loyd {

class Buffer {
 public:
  /// A cache line, which suits any vector.
  static constexpr std::size_t kAlignment = 64;

  /// Aligned room for `count` items. The old contents are lost if it has to grow.
  template <class Item>
  Item* reserve(std::size_t count) {
    if (count * sizeof(Item) > capacity_) grow(count * sizeof(Item));
    return data<Item>();
  }

  template <class Item>
  [[nodiscard]] Item* data() const {
    return static_cast<Item*>(memory_.get());
  }

  /// The bytes that it holds.
  [[nodiscard]] std::size_t capacity() const { return capacity_; }

 private:
  struct Free {
    void operator()(void* memory) const { std::free(memory); }
  };

  void grow(std::size_t bytes);

  std::unique_ptr<void, Free> memory_;
  std::size_t capacity_ = 0;
};

}  // namespace loyd
