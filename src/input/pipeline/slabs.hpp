// Memory for the tokens of large cases. A chunk's own buffer must have room for the densest text, so it is mostly
// empty. In a slab the tokens of one chunk follow those of the last, which fills huge pages and saves most page faults.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>

#include "base/buffer.hpp"
#include "pipeline/pool.hpp"

namespace loyd {

/// Any number of threads may use it at once. It must outlive what it hands out.
class Slabs {
 public:
  /// Writes into the room, which is aligned for any vector, and returns how many of its first bytes are to be kept.
  using Write = std::function<std::size_t(std::span<std::byte> room)>;

  explicit Slabs(unsigned threads) : spare_(threads, 1), cursors_(threads, 1) {}

  /// Gives `write` at least `room_bytes`, from a new slab of `slab_bytes` if this thread's is too full. What it has
  /// written lasts as long as the result.
  [[nodiscard]] std::shared_ptr<const void> append(std::size_t room_bytes, std::size_t slab_bytes, const Write& write);

 private:
  /// A slab that is being filled.
  struct Cursor {
    std::shared_ptr<Buffer> slab;
    std::span<std::byte> free;
  };

  Pool<Buffer> spare_;
  Pool<Cursor> cursors_;
};

}  // namespace loyd
