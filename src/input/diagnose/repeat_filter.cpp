// The first pass is a blocked Bloom filter, as in Putze, Sanders and Singler, "Cache-, hash- and space-efficient Bloom
// filters" (2007): each value sets a few bits of one word. It is late if they were all set already, as those of a
// repeated value are. The second pass finds where the late values stand.
#include "diagnose/repeat_filter.hpp"

#include <algorithm>
#include <bit>

namespace loyd {
namespace {

/// Fibonacci hashing. A product's low bits know nothing of a factor's high ones, so those are folded down first.
std::uint64_t spread(Value value) {
  const auto bits = static_cast<std::uint64_t>(value);
  return (bits ^ bits >> 32) * 0x9E3779B97F4A7C15;
}

std::uint64_t bits_to_set(std::uint64_t hash) {
  const auto bit = [hash](unsigned shift) { return std::uint64_t{1} << (hash >> shift & 63); };
  return bit(18) | bit(24) | bit(30) | bit(36);
}

/// The index of the first of `values` from `index` on that is late, or their size. It calls nothing, so that all it
/// needs stays in registers.
template <class Number>
[[gnu::noinline]] std::size_t add_until_late(std::span<const Number> values, std::size_t index, std::uint64_t* words,
                                             unsigned shift) {
  constexpr std::size_t kAhead = 24;
  for (; index < values.size(); ++index) {
    if (index + kAhead < values.size()) __builtin_prefetch(words + (spread(values[index + kAhead]) >> shift));
    const std::uint64_t hash = spread(values[index]);
    const std::uint64_t before = words[hash >> shift];
    const std::uint64_t after = before | bits_to_set(hash);
    if (after == before) break;
    words[hash >> shift] = after;
  }
  return index;
}

}  // namespace

std::span<const RepeatFilter::Suspect> RepeatFilter::suspects_among(Fragments values, std::size_t count) {
  late_values_.clear();
  suspects_.clear();
  find_late_values(values, count);
  if (!late_values_.empty()) find_places(values);
  return suspects_;
}

void RepeatFilter::find_late_values(Fragments values, std::size_t count) {
  // Two to four values share a word, which keeps the table of half a million in the second-level cache.
  const auto word_bits = static_cast<unsigned>(std::bit_width(count / 4 + 1));
  auto* words = table_.reserve<std::uint64_t>(std::size_t{1} << word_bits);
  std::fill_n(words, std::size_t{1} << word_bits, 0);
  const auto add = [&](auto part) {
    for (std::size_t index = 0; (index = add_until_late(part, index, words, 64 - word_bits)) < part.size(); ++index)
      late_values_.push_back(part[index]);
  };
  for (const Numbers& fragment : values) std::visit(add, fragment);
}

void RepeatFilter::find_places(Fragments values) {
  constexpr unsigned kMostSlotBits = 28;
  const unsigned slot_bits = std::min(kMostSlotBits, static_cast<unsigned>(std::bit_width(late_values_.size() * 256)));
  auto* is_late = table_.reserve<bool>(std::size_t{1} << slot_bits);
  std::fill_n(is_late, std::size_t{1} << slot_bits, false);
  const auto slot_of = [is_late, shift = 64 - slot_bits](Value value) -> bool& {
    return is_late[spread(value) >> shift];
  };
  for (const Value value : late_values_) slot_of(value) = true;
  std::size_t first = 0;
  const auto search = [&](auto part) {
    for (auto at = part.begin(); (at = std::find_if(at, part.end(), slot_of)) != part.end(); ++at)
      suspects_.push_back({first + static_cast<std::size_t>(at - part.begin()), *at});
    first += part.size();
  };
  for (const Numbers& fragment : values) std::visit(search, fragment);
}

}  // namespace loyd
