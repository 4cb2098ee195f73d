// Objects with large buffers, kept for reuse. Each thread has a shelf of its own, so threads do not meet here, and a
// buffer returns to the core that has it in its cache. Writing to another core's buffer takes twice as long.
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
    static std::atomic<std::size_t> threads_seen = 0;
    thread_local const std::size_t thread = threads_seen++;
    Shelf& home = shelves_[thread % shelves_.size()];
    std::unique_ptr<Object> object = home.take_latest();
    for (auto other = shelves_.begin(); !object && other != shelves_.end(); ++other) object = other->take_surplus();
    if (!object) object = std::make_unique<Object>();
    return {object.release(), [&home, clear](Object* used) {
              std::unique_ptr<Object> owned(used);
              clear(*owned);
              home.put(owned);
            }};
  }

  std::shared_ptr<Object> take() {
    return take([](Object& /*object*/) {});
  }

 private:
  struct alignas(128) Shelf {
    std::unique_ptr<Object> take_latest() {
      const std::scoped_lock lock(mutex);
      return objects.empty() ? nullptr : remove(objects.end() - 1);
    }

    /// The oldest of several objects has left its core's cache, and is cheaper for another thread than fresh pages.
    std::unique_ptr<Object> take_surplus() {
      const std::scoped_lock lock(mutex);
      return objects.size() <= 2 ? nullptr : remove(objects.begin());
    }

    /// Needs no memory, and so cannot throw in a destructor.
    void put(std::unique_ptr<Object>& object) {
      const std::scoped_lock lock(mutex);
      if (objects.size() < objects.capacity()) objects.push_back(std::move(object));
    }

    std::unique_ptr<Object> remove(typename std::vector<std::unique_ptr<Object>>::iterator place) {
      std::unique_ptr<Object> object = std::move(*place);
      objects.erase(place);
      return object;
    }

    std::mutex mutex;
    std::vector<std::unique_ptr<Object>> objects;
  };

  std::vector<Shelf> shelves_;
};

}  // namespace loyd
