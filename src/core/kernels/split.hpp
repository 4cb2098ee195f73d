// One stable split of the partition count, which finds the inversions between the values below a bound and the others.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>

#include "kernels/kernels.hpp"
#include "simd/scalar.hpp"

namespace loyd::kernels {

/// The lows grow upward from the start of the output, and the highs downward from its end. The two meet, so that no
/// input, however bad, can overfill a half.
///
/// Each low has as many highs before it as its position exceeds its rank among the lows.
///
///     values    5 1 6 3 0     lows at 1, 3, 4; ranks 0, 1, 2     crossings 8 - 3 = 5
///     output    1 3 0 | 6 5
///
/// If `In` is twice as wide as `Number`, the high half of a value is compared with the bound and the low half is
/// written.
template <class In, class Number>
class Split {
  struct Nothing {
    LOYD_INLINE void operator()(std::size_t /*values*/) const {}
  };

 public:
  LOYD_INLINE Split(const In* in, std::size_t count, Number bound, Number* out)
      : in_(in), out_(out), count_(count), bound_(bound), next_low_(out), gap_(count) {}

  /// Takes values one by one, until whole vectors are left.
  template <class Level>
  LOYD_INLINE void take_remainder() {
    advance<simd::Scalar, 1>(gap_ % simd::kLanesOf<typename Level::template Vec<Number>>);
  }

  /// Takes all that is left, which is whole vectors. `each_round` is told the size of most rounds, as they pass.
  template <class Level, class EachRound = Nothing>
  LOYD_INLINE SplitResult finish(EachRound each_round = {}) {
    constexpr std::size_t kLanes = simd::kLanesOf<typename Level::template Vec<Number>>;
    constexpr std::size_t kVectors = Level::kHasVectors ? 4 : 1;
    assert(gap_ % kLanes == 0);
    advance<Level, 1>(gap_ % (kVectors * kLanes));
    while (gap_ > 0) advance<Level, kVectors>(std::min(gap_, std::size_t{kMostAtOnce}), each_round);
    return {lows_so_far(), position_sum_ - pairs(lows_so_far())};
  }

 private:
  /// No sum in a lane exceeds the number of values taken at once, so this many fit a lane of 16 bits.
  static constexpr std::size_t kMostAtOnce = std::size_t{1} << 16;

  /// Takes the next `count` values, in rounds of kVectors vectors.
  ///
  /// The comparisons run one round ahead. Where a load may not pass a store of unknown address, as in virtual machines
  /// that guard against speculative store bypass, each vector would otherwise wait for the whole of the one before.
  template <class Level, std::size_t kVectors, class EachRound = Nothing>
  LOYD_INLINE void advance(std::size_t count, EachRound each_round = {}) {
    using Values = typename Level::template Vec<Number>;
    constexpr std::size_t kLanes = simd::kLanesOf<Values>;
    constexpr std::size_t kRound = kVectors * kLanes;
    if (count == 0) return;
    const auto bound = simd::broadcast<Values>(bound_);
    std::array<Values, kVectors> values;
    std::array<std::uint32_t, kVectors> lows;
    std::array<Values, kVectors> lows_by_lane{};
    const auto compare = [&](std::size_t vector) LOYD_INLINE_LAMBDA {
      const auto [read_values, keys] = read<Values>(in_ + vector * kLanes);
      values[vector] = read_values;
      lows[vector] = Level::find_lows(keys, bound, lows_by_lane[vector]);
    };
    std::size_t gap_bytes = gap_ * sizeof(Number);
    // Both ends get all of a vector; the lanes that do not belong there land in the gap, which is whole vectors long.
    const auto put = [&](std::size_t vector) LOYD_INLINE_LAMBDA {
      const Values ordered = Level::order(values[vector], lows[vector]);
      simd::store(next_low_, ordered);
      simd::store(reinterpret_cast<char*>(next_low_) + gap_bytes - (vector + 1) * sizeof(Values), ordered);
      next_low_ = simd::opaque(next_low_ + (kLanes == 1 ? lows[vector] : simd::count_bits(lows[vector])));
    };

    // A low's position is the start of its round plus its place in that round. The start is `end` less kRound for each
    // round from its own to the last. Summed over the lows, the number of those rounds is the sum, over the rounds, of
    // the lows put by the end of each. That takes one addition a round, of the address of the next low.
    const std::size_t end = count_ - gap_ + count;
    position_sum_ -= end * lows_so_far();
    std::uintptr_t round_ends = 0;
    const auto end_round = [&]() LOYD_INLINE_LAMBDA {
      gap_bytes = simd::opaque(gap_bytes - kVectors * sizeof(Values));
      round_ends += reinterpret_cast<std::uintptr_t>(next_low_);
    };
    round_ends -= count / kRound * reinterpret_cast<std::uintptr_t>(next_low_);
#pragma GCC unroll 4
    for (std::size_t vector = 0; vector < kVectors; ++vector) compare(vector);
    for (const In* last = in_ + count; (in_ += kRound) != last; end_round()) {
      each_round(kRound);
#pragma GCC unroll 4
      for (std::size_t vector = 0; vector < kVectors; ++vector) {
        put(vector);
        compare(vector);
      }
    }
#pragma GCC unroll 4
    for (std::size_t vector = 0; vector < kVectors; ++vector) put(vector);
    end_round();
    gap_ -= count;
    position_sum_ += end * lows_so_far() - round_ends / sizeof(Number) * kRound + positions_in_rounds(lows_by_lane);
  }

  /// The values of one vector as they are to be written, and the keys that decide where.
  template <class Values>
  LOYD_INLINE static std::array<Values, 2> read(const In* from) {
    if constexpr (sizeof(In) == sizeof(Number)) {
      const Values values = simd::opaque(simd::load<Values>(from));
      return {values, values};
    } else if constexpr (simd::kLanesOf<Values> == 1) {
      return {Values{to_narrow(static_cast<Tile>(*from))}, Values{static_cast<Number>(*from >> 16)}};
    } else {
      const Values first = simd::opaque(simd::load<Values>(from));
      const Values second = simd::opaque(simd::load<Values>(from + simd::kLanesOf<Values> / 2));
      return {simd::opaque(simd::halves<0>(first, second) ^ kNarrowZero), simd::halves<1>(first, second)};
    }
  }

  [[nodiscard]] LOYD_INLINE std::size_t lows_so_far() const { return static_cast<std::size_t>(next_low_ - out_); }

  /// The sum of the places of the lows in their rounds, from how many each lane of each vector has had.
  template <class Values, std::size_t kVectors>
  LOYD_INLINE static std::uint64_t positions_in_rounds(const std::array<Values, kVectors>& lows_by_lane) {
    using Unsigned = simd::Vector<std::make_unsigned_t<Number>, sizeof(Values)>;
    Unsigned from_vector_on{};
    Unsigned earlier_vectors{};
#pragma GCC unroll 4
    for (std::size_t vector = 1; vector <= kVectors; ++vector) {
      earlier_vectors += from_vector_on;
      from_vector_on += simd::as<Unsigned>(lows_by_lane[kVectors - vector]);
    }
    return simd::sum_of_lanes(simd::widen_sum(earlier_vectors) * simd::kLanesOf<Values> +
                              simd::widen_sum(from_vector_on * simd::lane_numbers<Unsigned>()));
  }

  const In* in_;
  Number* out_;
  std::size_t count_;
  Number bound_;
  Number* next_low_;
  std::size_t gap_;  ///< the values still to come
  std::uint64_t position_sum_ = 0;
};

}  // namespace loyd::kernels
