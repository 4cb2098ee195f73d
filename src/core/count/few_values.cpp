// Each piece numbers its values by a hash table of its own, so threads can share the pieces. Work O(n).
#include "count/few_values.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <vector>

#include "base/parallel.hpp"
#include "count/auto.hpp"

namespace loyd {
namespace {

/// Numbers values in the order in which they first come.
class Numbering {
 public:
  explicit Numbering(std::size_t most_values)
      : most_values_(most_values),
        shift_(static_cast<unsigned>(std::countl_zero(std::uint64_t{4} * most_values))),
        slots_((~std::uint64_t{0} >> shift_) + 1 + kLongestSearch) {}

  /// Writes the number of each value. Returns false if too many differ, or if they crowd the table.
  template <class Number>
  bool number(std::span<const Number> values, std::uint16_t* numbers) {
    constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
    Slot* const slots = slots_.data();
    const unsigned shift = shift_;
    for (const Value value : values) {
      Slot* slot = slots + (static_cast<std::uint64_t>(value) * kGoldenRatio >> shift);
      if (slot->value != value || slot->number == kFree) [[unlikely]] {
        slot = find_or_add(slot, value);
        if (slot == nullptr) return false;
      }
      *numbers++ = slot->number;
    }
    return true;
  }

  std::vector<Value> take_values() { return std::move(values_); }

 private:
  static constexpr std::uint16_t kFree = 0xFFFF;
  static constexpr std::size_t kLongestSearch = 32;

  struct Slot {
    Value value = 0;
    std::uint16_t number = kFree;
  };

  Slot* find_or_add(Slot* first, Value value) {
    Slot* slot = std::find_if(first, first + kLongestSearch,
                              [value](const Slot& each) { return each.number == kFree || each.value == value; });
    if (slot == first + kLongestSearch) return nullptr;
    if (slot->number != kFree) return slot;
    if (values_.size() == most_values_) return nullptr;
    *slot = {value, static_cast<std::uint16_t>(values_.size())};
    values_.push_back(value);
    return slot;
  }

  std::size_t most_values_;
  unsigned shift_;
  std::vector<Slot> slots_;
  std::vector<Value> values_;
};

}  // namespace

bool NumberedPiece::number(const JoinedNumbers& values, std::size_t first, std::size_t most_values) {
  Numbering numbering(most_values);
  bool are_few = true;
  values.for_each_part(first, numbers.size(), [&](auto part, std::size_t done) {
    are_few = are_few && numbering.number(part, numbers.data() + done);
  });
  dictionary = numbering.take_values();
  return are_few;
}

std::optional<std::size_t> rank_pieces(std::span<NumberedPiece> pieces, std::size_t most_values, bool parallel) {
  std::vector<Value> sorted;
  for (const NumberedPiece& piece : pieces)
    sorted.insert(sorted.end(), piece.dictionary.begin(), piece.dictionary.end());
  std::ranges::sort(sorted);
  sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
  if (sorted.size() > most_values) return std::nullopt;
  for_each_index(parallel, pieces.size(), [&](std::size_t index) {
    std::vector<Value>& rank_by_number = pieces[index].dictionary;
    for (Value& value : rank_by_number) value = std::ranges::lower_bound(sorted, value) - sorted.begin();
    for (std::uint16_t& number : pieces[index].numbers) number = static_cast<std::uint16_t>(rank_by_number[number]);
  });
  return sorted.size();
}

std::optional<std::size_t> rank_few_values(const JoinedNumbers& values, std::uint16_t* ranks, bool parallel) {
  // With this limit, giving up on a sequence of many values costs a small part of counting it.
  constexpr std::size_t kLeastRepeats = 64;
  constexpr std::size_t kPiece = std::size_t{1} << 18;
  const std::size_t size = values.size();
  const std::size_t most_values = std::min(kFewValues, size / kLeastRepeats);
  if (most_values < 2) return std::nullopt;

  std::vector<NumberedPiece> pieces(divide_up(size, kPiece));
  std::atomic<bool> are_few = true;
  for_each_index(parallel, pieces.size(), [&](std::size_t index) {
    const std::size_t first = index * kPiece;
    pieces[index].numbers = {ranks + first, std::min(kPiece, size - first)};
    if (are_few && !pieces[index].number(values, first, most_values)) are_few = false;
  });
  return are_few ? rank_pieces(pieces, most_values, parallel) : std::nullopt;
}

std::optional<std::uint64_t> count_few_values(const JoinedNumbers& values, CountContext context) {
  auto* const ranks = context.scratch.converted.reserve<std::uint16_t>(values.size());
  const std::optional<std::size_t> different = rank_few_values(values, ranks, context.scratch.parallel);
  if (!different) return std::nullopt;
  return count_ties({JoinedNumbers(std::span<const std::uint16_t>(ranks, values.size())), *different - 1}, context);
}

}  // namespace loyd
