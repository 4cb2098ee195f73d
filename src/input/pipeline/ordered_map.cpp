#include "pipeline/ordered_map.hpp"

#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <optional>

#include "base/parallel.hpp"
#include "base/stopwatch.hpp"
#include "files/resources.hpp"
#include "pipeline/pool.hpp"

namespace loyd {
namespace {

/// An item and its place in the order. oneTBB would rethrow the first exception in time, not in order, so exceptions
/// travel with their item.
struct NumberedItem {
  void clear() {
    // The budget does not count spare items, so one that has grown large is made anew.
    if (claim->bytes() >= kBudgetBytesPerThread / 2) item.reset();
    if (item) item->clear();
    claim->set(0);
    error = nullptr;
  }

  std::unique_ptr<Item> item;
  std::optional<Claim> claim;
  std::uint64_t number = 0;
  std::exception_ptr error;
};

using ItemPointer = std::shared_ptr<NumberedItem>;

class OrderedMap {
 public:
  OrderedMap(const MapOptions& options, const std::function<std::unique_ptr<Item>()>& make_item)
      : options_(options), make_item_(make_item) {}

  double run() {
    ItemPointer first = produce(true);
    // Threads beyond the items in flight would find neither an item nor a CPU.
    const unsigned threads = is_exhausted_ && !options_.has_long_work ? 1 : std::min(options_.threads, most_items_);
    counters_.resize(threads);
    for (Counter& counter : counters_) counter.set_parallel(threads > 1);
    // The pipeline runs dry when the input or the budget does, and this thread then waits for the next item.
    with_threads(threads, [&] {
      for (; first; first = produce(true))
        threads > 1 ? run_pipeline(std::move(first)) : run_alone(*std::exchange(first, nullptr));
    });
    if (first_error_) std::rethrow_exception(first_error_);
    return serial_seconds_;
  }

 private:
  void run_alone(NumberedItem& next) {
    for (const auto step : {&OrderedMap::prepare, &OrderedMap::join, &OrderedMap::work, &OrderedMap::consume})
      (this->*step)(next);
  }

  void run_pipeline(ItemPointer first) {
    const auto produce_next = [&](tbb::flow_control& control) {
      ItemPointer item = std::exchange(first, nullptr);
      if (!item && budget_.has_room()) item = produce(false);
      if (!item) control.stop();
      return item;
    };
    const auto stage = [this](tbb::filter_mode mode, void (OrderedMap::*step)(NumberedItem&)) {
      return tbb::make_filter<ItemPointer, ItemPointer>(mode, [this, step](ItemPointer item) {
        // A thread that shares out a large case must not start another item meanwhile, with the same counter.
        tbb::this_task_arena::isolate([&] { (this->*step)(*item); });
        return item;
      });
    };
    using enum tbb::filter_mode;
    tbb::parallel_pipeline(most_items_,
                           tbb::make_filter<void, ItemPointer>(serial_in_order, produce_next) &
                               stage(parallel, &OrderedMap::prepare) & stage(serial_in_order, &OrderedMap::join) &
                               stage(parallel, &OrderedMap::work) & stage(serial_in_order, &OrderedMap::consume) &
                               tbb::make_filter<ItemPointer, void>(parallel, [](const ItemPointer& /*dropped*/) {}));
  }

  /// Null if there is nothing, or nothing yet.
  ItemPointer produce(bool may_wait) {
    if (is_exhausted_) return nullptr;
    ItemPointer next = items_.take();
    next->claim.emplace(budget_);
    if (!next->item) next->item = make_item_();
    next->number = produced_;
    Produced produced = Produced::kItem;
    attempt_serially(*next, [&] { produced = next->item->produce(may_wait, *next->claim); });
    if (produced == Produced::kLastItem || produced == Produced::kNothing) is_exhausted_ = true;
    if (produced == Produced::kNothing || produced == Produced::kNotYet) return nullptr;
    ++produced_;
    return next;
  }

  void prepare(NumberedItem& next) {
    attempt(next, [&] { next.item->prepare(*next.claim); });
  }

  void join(NumberedItem& next) {
    attempt_serially(next, [&] { next.item->join(); });
  }

  void work(NumberedItem& next) {
    const int thread = counters_.size() > 1 ? tbb::this_task_arena::current_thread_index() : 0;
    attempt(next, [&] { next.item->work(counters_[static_cast<std::size_t>(thread)], *next.claim); });
  }

  void consume(NumberedItem& next) {
    attempt_serially(next, [&] {
      if (!next.item->consume()) stop_after(next);
    });
    if (next.number == last_wanted_) first_error_ = next.error;
  }

  /// Skips the step if this item, or one before it, has failed or stopped the map.
  void attempt(NumberedItem& next, const auto& step) {
    if (next.number >= last_wanted_) return;
    try {
      step();
    } catch (...) {
      next.error = std::current_exception();
      stop_after(next);
    }
  }

  void attempt_serially(NumberedItem& next, const auto& step) {
    const Stopwatch watch;
    attempt(next, step);
    serial_seconds_ += watch.seconds();
  }

  void stop_after(const NumberedItem& last) {
    is_exhausted_ = true;
    lower_to(last.number, last_wanted_);
  }

  const MapOptions& options_;
  const std::function<std::unique_ptr<Item>()>& make_item_;
  const unsigned running_threads_ = running_threads(options_.threads);
  const unsigned most_items_ = options_.items_per_thread * running_threads_;
  Budget budget_{options_.budget_bytes_per_thread * running_threads_};
  Pool<NumberedItem> items_{running_threads_, options_.items_per_thread};
  std::vector<Counter> counters_;
  std::uint64_t produced_ = 0;
  std::atomic<bool> is_exhausted_ = false;
  std::atomic<std::uint64_t> last_wanted_ = ~std::uint64_t{0};
  std::atomic<double> serial_seconds_ = 0;
  std::exception_ptr first_error_;
};

}  // namespace

double map_in_order(const MapOptions& options, const std::function<std::unique_ptr<Item>()>& make_item) {
  return OrderedMap(options, make_item).run();
}

}  // namespace loyd
