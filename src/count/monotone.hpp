// The short cut for a permutation that is sorted, or reversed.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

#include "kernels/kernels.hpp"

namespace loyd {

/// Whether the values are first, first + step, ... Disorder mostly shows within a few values.
template <class Number>
bool is_progression(std::span<const Number> values, Number first, Number step) {
  constexpr std::size_t kStretch = 256;
  if (values.front() != first) return false;
  for (std::size_t start = 0; start < values.size(); start += kStretch) {
    Number differences = 0;
    for (const Number value : values.subspan(start, std::min(kStretch, values.size() - start))) {
      differences |= value ^ first;
      first += step;
    }
    if (differences != 0) return false;
  }
  return true;
}

/// All inversions of one or more values, if they are least, least + 1, ... forward or backward.
template <class Number>
std::optional<std::uint64_t> count_if_monotone(std::span<const Number> values, Number least = 0) {
  if (is_progression<Number>(values, least, 1)) return 0;
  const auto most = static_cast<Number>(static_cast<std::size_t>(least) + values.size() - 1);
  if (is_progression(values, most, static_cast<Number>(-1))) return pairs(values.size());
  return std::nullopt;
}

}  // namespace loyd
