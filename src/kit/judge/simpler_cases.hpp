// The cases that may stand in for one that a solution fails on: smaller, more orderly, with smaller values.
#pragma once

#include <bit>
#include <functional>

#include "judge/test_input.hpp"

namespace loyd {

/// Takes a candidate in place of the current case if it is valid, is lighter, and shows the failure too.
using OfferCase = std::function<bool(TestCase candidate)>;

/// Offers each kind of simpler case, bold steps first. `current` must follow what is taken.
void offer_simpler_cases(InputRules& rules, const TestCase& current, const OfferCase& offer);

/// Calls `attempt(first, count)` on all of a list, then on stretches of half that length, and so on; again for as long
/// as it succeeds, which may shorten the list. This is delta debugging (Zeller and Hildebrandt, 2002), except that a
/// long list gets its short stretches only at its two ends, since each attempt is a run of the solution.
template <class Size, class Attempt>
void for_each_stretch(const Size& size, const Attempt& attempt) {
  constexpr std::size_t kShortList = 64;
  constexpr std::size_t kMostStretches = 4;
  for (std::size_t count = std::bit_ceil(size()); count > 0; count /= 2) {
    if (size() > kShortList && size() > kMostStretches * count) {
      while (size() > count && attempt(size() - count, count)) continue;
      while (size() > count && attempt(0, count)) continue;
      continue;
    }
    // Stretches overlap by half, so that any two neighbours share one.
    for (std::size_t first = 0; first < size();) {
      if (!attempt(first, std::min(count, size() - first))) first += (count + 1) / 2;
    }
  }
}

}  // namespace loyd
