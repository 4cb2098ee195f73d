// Objects with large buffers, kept for reuse. Each thread has a shelf of its own, so threads do not meet here, and a
// buffer mostly returns to the core that has it in its cache.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

namespace loyd {

/// It must outlive what it hands out.
template <class Object>
class Pool {
 public:
  /// Objects beyond `most_on_shelf` are freed when they come back.
  Pool(unsigned threads, std::size_t most_on_shelf) : shelves_(threads) {
    for (Shelf& shelf : shelves_) shelf.objects.reserve(most_on_shelf);
  }

  /// A spare object, or else a new one. When its last owner lets go, `clear(object)` prepares it for the next.
  template <class Clear>
  std::shared_ptr<Object> take(Clear clear) {
    std::unique_ptr<Object> object;
    for (std::size_t step = 0; !object && step < shelves_.size(); ++step) object = shelf_after(step).take();
    if (!object) object = std::make_unique<Object>();
    return {object.release(), [this, clear](Object* used) {
              std::unique_ptr<Object> owned(used);
              clear(*owned);
              shelf_after(0).put(owned);
            }};
  }

  std::shared_ptr<Object> take() {
    return take([](Object& /*object*/) {});
  }

 private:
  struct alignas(128) Shelf {
    std::unique_ptr<Object> take() {
      const std::scoped_lock lock(mutex);
      if (objects.empty()) return nullptr;
      std::unique_ptr<Object> object = std::move(objects.back());
      objects.pop_back();
      return object;
    }

    /// Needs no memory, and so cannot throw in a destructor.
    void put(std::unique_ptr<Object>& object) {
      const std::scoped_lock lock(mutex);
      if (objects.size() < objects.capacity()) objects.push_back(std::move(object));
    }

    std::mutex mutex;
    std::vector<std::unique_ptr<Object>> objects;
  };

  /// Step 0 is the calling thread's own shelf.
  Shelf& shelf_after(std::size_t step) {
    static std::atomic<std::size_t> threads_seen = 0;
    thread_local const std::size_t own = threads_seen++;
    return shelves_[(own + step) % shelves_.size()];
  }

  std::vector<Shelf> shelves_;
};

}  // namespace loyd
