// The bound on the memory that work in flight may hold.
#pragma once

#include <atomic>
#include <cstddef>
#include <utility>

namespace loyd {

class Budget {
 public:
  explicit Budget(std::size_t bytes) : limit_(bytes) {}

  [[nodiscard]] bool has_room() const { return used_.load(std::memory_order_relaxed) < limit_; }

 private:
  friend class Claim;

  std::size_t limit_;
  std::atomic<std::size_t> used_ = 0;
};

/// What one item of work holds of a budget. It is never refused: those who could do without more ask `has_room` first.
class Claim {
 public:
  explicit Claim(Budget& budget) : budget_(budget) {}

  [[nodiscard]] bool has_room() const { return budget_.has_room(); }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  void set(std::size_t bytes) {
    budget_.used_.fetch_add(bytes - std::exchange(bytes_, bytes), std::memory_order_relaxed);
  }
  void add(std::size_t bytes) { set(bytes_ + bytes); }
  void remove(std::size_t bytes) { set(bytes_ - bytes); }

 private:
  Budget& budget_;
  std::size_t bytes_ = 0;
};

}  // namespace loyd
