// A oneTBB pipeline that produces items, works on them in parallel and consumes them in order, within a budget of
// bytes. No thread waits for another: an item that is early is parked, and its thread takes the next.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "base/budget.hpp"
#include "count/counter.hpp"

namespace loyd {

enum class Produced : std::uint8_t {
  kItem,
  kLastItem,
  kNothing,
  kNotYet,  ///< ask again when no item is in flight
};

/// The steps of an item, in their order. Each may run on another thread, and the item is reused after the last.
class Item {
 public:
  Item() = default;
  Item(const Item&) = delete;
  Item& operator=(const Item&) = delete;
  virtual ~Item() = default;

  /// One at a time. It may wait for input only when no other item is in flight, so that waiting holds nothing back.
  virtual Produced produce(bool may_wait, Claim& claim) = 0;
  /// In parallel.
  virtual void prepare(Claim& /*claim*/) {}
  /// One at a time and in order, for what an item must learn from those before it.
  virtual void join() {}
  /// In parallel.
  virtual void work(Counter& counter, Claim& claim) = 0;
  /// One at a time and in order. False stops the map; later items are then dropped.
  virtual bool consume() = 0;
  /// In parallel. Lets go of all but the item's own buffers.
  virtual void clear() {}
};

/// The budget for each thread that has a CPU. No item is produced while those in flight have claimed all of it.
constexpr std::size_t kBudgetBytesPerThread = std::size_t{32} << 20;

struct MapOptions {
  unsigned threads = 1;
  /// Threads are started even for a single item, whose steps have work to share.
  bool has_long_work = false;
  /// In flight. With more, the others go on for longer while one thread is held up.
  unsigned items_per_thread = 8;
  std::size_t budget_bytes_per_thread = kBudgetBytesPerThread;
};

/// An exception is passed on in its item's turn, after all items before it have been consumed. Returns the seconds
/// spent in the steps that run one at a time.
double map_in_order(const MapOptions& options, const std::function<std::unique_ptr<Item>()>& make_item);

}  // namespace loyd
