// A sample sort. One stable pass deals the keys into buckets that fit the first-level cache, and a vector sort finishes
// each of those. Threads share the pieces of the pass, and then the buckets. Work O(n) for a key of fixed width.
//
// The top bits of a key's offset from the least key name its band. A sample shows how full each band is: thin bands
// share a bucket, and a full one is cut by the next bits. So keys that crowd in places, as those of doubles do, still
// fill the buckets evenly. A bucket that is too large is dealt again, by the range of its own keys.
#include "count/sort.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "base/parallel.hpp"
#include "count/offsets.hpp"

namespace loyd {
namespace {

constexpr std::size_t kKeysWorthThreads = std::size_t{1} << 15;

/// Says which bucket a key belongs to.
class Buckets {
 public:
  /// With `may_zoom`, keys that mostly fall into one band are spread by the logarithm of their distance from there.
  Buckets(const JoinedNumbers& keys, ValueRange range, bool may_zoom) {
    constexpr std::size_t kWantedSize = 500;
    constexpr std::size_t kMostWanted = 2048;  // With more, the places that a pass writes to outgrow the cache.
    std::vector<Value> samples = sample(keys, kSamplesInBucket * std::min(kMostWanted, keys.size() / kWantedSize));
    std::vector<std::uint16_t> counts = count_by_band(samples, range, keys.size());
    if (may_zoom && band_shift_ > 0 && 2 * std::size_t{std::ranges::max(counts)} > samples.size()) {
      const auto middle = samples.begin() + std::ssize(samples) / 2;
      std::ranges::nth_element(samples, middle);
      centre_ = *middle;
      for (Value& key : samples) key = zoom(key, *centre_);
      counts = count_by_band(samples, {zoom(range.least, *centre_), zoom(range.most, *centre_)}, keys.size());
    }
    lay_out(counts);
  }

  [[nodiscard]] std::size_t size() const { return size_; }

  void find(std::span<const Value> keys, std::uint16_t* buckets) const {
    const auto bucket_of = [bands = bands_.data(), least = least_, band_shift = band_shift_](Value key) {
      const std::uint64_t offset = static_cast<std::uint64_t>(key) - least;
      const Band band = bands[offset >> band_shift];
      return static_cast<std::uint16_t>(band.base + (offset >> band.shift));
    };
    if (centre_) {
      for (const Value centre = *centre_; const Value key : keys) *buckets++ = bucket_of(zoom(key, centre));
    } else {
#pragma GCC unroll 4
      for (const Value key : keys) *buckets++ = bucket_of(key);
    }
  }

 private:
  static constexpr std::size_t kSamplesInBucket = 8;

  /// The bucket of an offset is base + (offset >> shift), modulo 2^16.
  struct Band {
    std::uint16_t base;
    std::uint16_t shift;
  };

  /// Keeps the order of the keys, though far ones may become equal. The bits of a double serve as its logarithm.
  static Value zoom(Value key, Value centre) {
    Value distance = 0;
    if (__builtin_sub_overflow(key, centre, &distance))
      distance = key < centre ? std::numeric_limits<Value>::min() : std::numeric_limits<Value>::max();
    const Value size = std::bit_cast<Value>(std::abs(static_cast<double>(distance)) + 1) - std::bit_cast<Value>(1.0);
    const Value sign = distance >> 63;
    return (size ^ sign) - sign;
  }

  /// Each sample is taken from a stretch of its own, at an irregular place.
  static std::vector<Value> sample(const JoinedNumbers& keys, std::size_t count) {
    constexpr std::uint32_t kGoldenRatio = 0x9E3779B9;
    std::vector<Value> samples(count);
    const std::size_t stretch = keys.size() / count;
    std::size_t next = 0;
    const auto place = [&] {
      return next * stretch + (static_cast<std::uint32_t>(next * kGoldenRatio) * stretch >> 32);
    };
    keys.for_each_part(0, count * stretch, [&](auto part, std::size_t done) {
      for (; place() - done < part.size(); ++next) samples[next] = part[place() - done];
    });
    return samples;
  }

  /// Cuts the range into as many bands as `keys` keys are worth, and returns the samples in each.
  std::vector<std::uint16_t> count_by_band(std::span<const Value> samples, ValueRange range, std::size_t keys) {
    constexpr unsigned kMostBandBits = 13;
    const auto range_bits = static_cast<unsigned>(std::bit_width(range.span()));
    const unsigned band_bits = std::min(kMostBandBits, static_cast<unsigned>(std::bit_width(keys / 16)));
    least_ = static_cast<std::uint64_t>(range.least);
    band_shift_ = range_bits - std::min(range_bits, band_bits);
    std::vector<std::uint16_t> counts((range.span() >> band_shift_) + 1);
    for (const Value key : samples) ++counts[(static_cast<std::uint64_t>(key) - least_) >> band_shift_];
    return counts;
  }

  void lay_out(const std::vector<std::uint16_t>& counts) {
    bands_.resize(counts.size());
    std::size_t bucket = 0;
    std::size_t filled = 0;
    // Whatever the sample has missed, no bucket takes more than a quarter of the range.
    const std::size_t quarter = std::bit_ceil(bands_.size()) / 4;
    for (std::size_t band = 0; band < bands_.size(); ++band) {
      const std::size_t count = counts[band];
      if ((filled > 0 && filled + count > kSamplesInBucket) ||
          (band > 0 && (quarter == 0 || (band & (quarter - 1)) == 0))) {
        ++bucket;
        filled = 0;
      }
      const unsigned cut_bits =
          std::min(band_shift_, static_cast<unsigned>(std::bit_width(2 * count / (3 * kSamplesInBucket))));
      bands_[band] = {static_cast<std::uint16_t>(bucket - (band << cut_bits)),
                      static_cast<std::uint16_t>(band_shift_ - cut_bits)};
      bucket += (std::size_t{1} << cut_bits) - 1;
      filled += count;
    }
    size_ = bucket + 1;
  }

  std::optional<Value> centre_;
  std::uint64_t least_ = 0;
  unsigned band_shift_ = 0;
  std::vector<Band> bands_;
  std::size_t size_ = 0;
};

/// A key and its item lie side by side, so that a pass writes to one place for each bucket.
template <class Item>
struct [[gnu::packed]] KeyedItem {
  Value key;
  Item item;
};

/// The keys and items that a pass reads.
template <class Item>
struct Columns {
  const JoinedNumbers& keys;
  const JoinedNumbers* items;

  std::span<const Item> read_items(std::size_t first, std::size_t count, Item* room) const {
    if (items != nullptr) return items->read(first, count, room);
    std::iota(room, room + count, static_cast<Item>(first));
    return {room, count};
  }
};

/// Where the sorted items go, and the marks of their ties.
template <class Item>
struct Sorted {
  Item* items;
  std::uint8_t* repeats;  ///< may be null

  [[nodiscard]] Sorted from(std::size_t first) const {
    return {items + first, repeats == nullptr ? nullptr : repeats + first};
  }
};

/// Calls `step(index, group)` for groups of up to eight keys. A step reads all of its group before it writes, for the
/// reason that `Split::advance` gives.
template <class Step>
void in_groups(std::size_t count, const Step& step) {
  constexpr std::size_t kGroup = 8;
  std::size_t index = 0;
  for (; index + kGroup <= count; index += kGroup) step(index, std::make_index_sequence<kGroup>());
  for (; index < count; ++index) step(index, std::make_index_sequence<1>());
}

void count_buckets(std::span<const std::uint16_t> buckets, std::uint32_t* counts) {
  in_groups(buckets.size(), [=]<std::size_t... kEach>(std::size_t first, std::index_sequence<kEach...> /*group*/) {
    const std::array<std::size_t, sizeof...(kEach)> group = {buckets[first + kEach]...};
    (++counts[group[kEach]], ...);
  });
}

template <class Item>
void move_to_buckets(std::span<const Value> keys, const Item* items, const std::uint16_t* buckets,
                     std::uint32_t* next_places, KeyedItem<Item>* out) {
  in_groups(keys.size(), [=]<std::size_t... kEach>(std::size_t first, std::index_sequence<kEach...> /*group*/) {
    constexpr std::size_t kAhead = 6;
    const std::array<std::size_t, sizeof...(kEach)> group = {buckets[first + kEach]...};
    const std::array<KeyedItem<Item>*, sizeof...(kEach)> places = {out + next_places[group[kEach]]++...};
    // The hardware follows only a few streams of writes by itself.
    (__builtin_prefetch(places[kEach] + kAhead, 1), ...);
    ((*places[kEach] = {keys[first + kEach], items[first + kEach]}), ...);
  });
}

template <class Item>
class SampleSort {
 public:
  SampleSort(CountContext context, bool is_first_pass) : context_(context), is_first_pass_(is_first_pass) {}

  /// `room` takes the dealt rows, and `room_for_buckets` the bucket of each.
  void sort(Columns<Item> in, Sorted<Item> out, Buffer& room, Buffer& room_for_buckets) const {
    const std::size_t count = in.keys.size();
    if (count <= kMostInBucket) {
      std::array<Value, kMostInBucket> keys;
      std::array<Item, kMostInBucket> room_for_items;
      const Item* const items = in.read_items(0, count, room_for_items.data()).data();
      return sort_small(in.keys.read(0, count, keys.data()), out, [items](std::size_t index) { return items[index]; });
    }
    if (copy_if_sorted(in, out)) return;
    Row* const rows = room.reserve<Row>(count);
    const std::vector<std::uint32_t> ends = deal(in, rows, room_for_buckets.reserve<std::uint16_t>(count));
    for_each_index(is_parallel(count), ends.size(), [&](std::size_t bucket) {
      const std::size_t first = bucket == 0 ? 0 : ends[bucket - 1];
      sort_bucket({rows + first, rows + ends[bucket]}, out.from(first));
    });
  }

 private:
  using Row = KeyedItem<Item>;
  static constexpr std::size_t kStretch = 1024;

  [[nodiscard]] bool is_parallel(std::size_t count) const {
    return context_.scratch.parallel && count >= 2 * kKeysWorthThreads;
  }

  template <class ItemAt>
  void sort_small(std::span<const Value> keys, Sorted<Item> out, ItemAt item_at) const {
    if (keys.empty()) return;
    std::array<std::uint16_t, kMostInBucket> order;
    std::array<std::uint8_t, kMostInBucket> unused;
    context_.kernels.sort_bucket(keys.data(), keys.size(), order.data(),
                                 out.repeats != nullptr ? out.repeats : unused.data());
    for (std::size_t place = 0; place < keys.size(); ++place) out.items[place] = item_at(order[place]);
  }

  void sort_bucket(std::span<const Row> rows, Sorted<Item> out) const {
    const std::size_t count = rows.size();
    if (count <= kMostInBucket) {
      std::array<Value, kMostInBucket> keys;
      for (std::size_t index = 0; index < count; ++index) keys[index] = rows[index].key;
      return sort_small({keys.data(), count}, out, [rows](std::size_t index) { return rows[index].item; });
    }
    if (std::ranges::all_of(rows, [key = rows.front().key](const Row& row) { return row.key == key; })) {
      std::ranges::transform(rows, out.items, [](const Row& row) { return row.item; });
      if (out.repeats != nullptr) std::fill_n(std::fill_n(out.repeats, 1, 0), count - 1, 1);
      return;
    }
    // The bucket is dealt again. Meanwhile its items wait at their destination, which that pass does not write to.
    Buffer room_for_keys;
    auto* const keys = room_for_keys.reserve<Value>(count);
    for (std::size_t index = 0; index < count; ++index) {
      keys[index] = rows[index].key;
      out.items[index] = rows[index].item;
    }
    const JoinedNumbers items(std::span<const Item>(out.items, count));
    Buffer room;
    Buffer room_for_buckets;
    SampleSort(context_, false)
        .sort({JoinedNumbers(std::span<const Value>(keys, count)), &items}, out, room, room_for_buckets);
  }

  /// The short cut for keys that are in order, or all equal. Other keys mostly show that within the first few.
  [[nodiscard]] static bool copy_if_sorted(Columns<Item> in, Sorted<Item> out) {
    Value last = std::numeric_limits<Value>::min();
    return in.keys.template all_pieces<Value>([&](std::span<const Value> keys, std::size_t first) {
      if (keys.front() < last || !std::ranges::is_sorted(keys)) return false;
      const Sorted<Item> here = out.from(first);
      const std::span<const Item> items = in.read_items(first, keys.size(), here.items);
      if (items.data() != here.items) std::ranges::copy(items, here.items);
      if (here.repeats != nullptr) {
        here.repeats[0] = first > 0 && keys.front() == last ? 1 : 0;
        std::transform(keys.begin() + 1, keys.end(), keys.begin(), here.repeats + 1, std::equal_to());
      }
      last = keys.back();
      return true;
    });
  }

  /// Copies the rows to `out`, bucket after bucket, and returns where each bucket ends.
  std::vector<std::uint32_t> deal(Columns<Item> in, Row* out, std::uint16_t* bucket_of) const {
    const std::size_t count = in.keys.size();
    const bool parallel = is_parallel(count);
    const Buckets buckets(in.keys, range_of(in.keys, context_.kernels, parallel), is_first_pass_);
    const std::size_t pieces = parallel ? std::min(threads_at_hand(), count / kKeysWorthThreads) : 1;
    // The last piece has the first counters, which in the end are those to return.
    std::vector<std::uint32_t> places(pieces * buckets.size());
    const auto for_each_stretch = [&](const auto& visit) {
      for_each_index(parallel, pieces, [&](std::size_t piece) {
        std::array<Value, kStretch> room;
        const std::size_t end = count * (piece + 1) / pieces;
        for (std::size_t first = count * piece / pieces; first < end; first += kStretch) {
          if (first % (kStretch * kStretch) < kStretch) context_.scratch.checkpoint();
          visit(in.keys.read(first, std::min(kStretch, end - first), room.data()), first,
                &places[(pieces - 1 - piece) * buckets.size()]);
        }
      });
    };
    for_each_stretch([&](std::span<const Value> keys, std::size_t first, std::uint32_t* counts) {
      buckets.find(keys, bucket_of + first);
      count_buckets({bucket_of + first, keys.size()}, counts);
    });
    std::uint32_t start = 0;
    for (std::size_t bucket = 0; bucket < buckets.size(); ++bucket) {
      for (std::size_t piece = pieces; piece-- > 0;)
        start += std::exchange(places[piece * buckets.size() + bucket], start);
    }
    for_each_stretch([&](std::span<const Value> keys, std::size_t first, std::uint32_t* next_places) {
      std::array<Item, kStretch> room;
      move_to_buckets(keys, in.read_items(first, keys.size(), room.data()).data(), bucket_of + first, next_places, out);
    });
    places.resize(buckets.size());
    return places;
  }

  CountContext context_;
  bool is_first_pass_;  ///< later passes do not zoom, so that each of them surely narrows the range
};

}  // namespace

template <class Item>
void sort_by(const JoinedNumbers& keys, const JoinedNumbers* items, Item* out, std::uint8_t* repeats,
             CountContext context) {
  SampleSort<Item>(context, true).sort({keys, items}, {out, repeats}, context.scratch.first, context.scratch.second);
}

template void sort_by(const JoinedNumbers&, const JoinedNumbers*, Tile*, std::uint8_t*, CountContext);
template void sort_by(const JoinedNumbers&, const JoinedNumbers*, Value*, std::uint8_t*, CountContext);

std::span<const Tile> sorted_positions(const JoinedNumbers& keys, CountContext context) {
  auto* const positions = context.scratch.converted.reserve<Tile>(keys.size());
  sort_by(keys, nullptr, positions, nullptr, context);
  return {positions, keys.size()};
}

}  // namespace loyd
