#include "pipeline/slabs.hpp"

#include <algorithm>

#include "base/parallel.hpp"

namespace loyd {

std::shared_ptr<const void> Slabs::append(std::size_t room_bytes, std::size_t slab_bytes, const Write& write) {
  const std::shared_ptr<Cursor> cursor = cursors_.take();
  if (!cursor->slab || cursor->free.size() < room_bytes) {
    const std::size_t bytes = std::max(slab_bytes, room_bytes);
    *cursor = {};
    cursor->slab = spare_.take();
    cursor->free = {cursor->slab->reserve<std::byte>(bytes), bytes};
  }
  const std::size_t kept = divide_up(write(cursor->free), Buffer::kAlignment) * Buffer::kAlignment;
  cursor->free = cursor->free.subspan(std::min(kept, cursor->free.size()));
  return cursor->slab;
}

}  // namespace loyd
