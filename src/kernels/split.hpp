// One stable split of the partition count, which finds the inversions between the values below a bound and the others.
#pragma once

#include <array>

#include "kernels/kernels.hpp"
#include "simd/vector.hpp"

namespace loyd::kernels {

/// The lows grow upward from the start of the output, and the highs downward from its end. The two meet, so that no
/// input, however bad, can overfill a half.
///
/// Each low has as many highs before it as its position exceeds its rank among the lows.
///
///     values    5 1 6 3 0     lows at 1, 3, 4; ranks 0, 1, 2     crossings 8 - 3 = 5
///     output    1 3 0 | 6 5
template <class Number>
class Split {
  struct Nothing {
    LOYD_INLINE void operator()(std::size_t /*values*/) const {}
  };

 public:
  LOYD_INLINE Split(const Number* in, std::size_t count, Number bound, Number* out)
      : in_(in), out_(out), count_(count), bound_(bound), next_low_(out), gap_(count) {}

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
    const auto compare = [&](std::size_t vector) {
      values[vector] = simd::opaque(simd::load<Values>(in_ + vector * kLanes));
      lows[vector] = Level::find_lows(values[vector], bound, lows_by_lane[vector]);
    };
    std::size_t gap_bytes = gap_ * sizeof(Number);
    // Both ends get all of a vector; the lanes that do not belong there land in the gap, which is whole vectors long.
    const auto put = [&](std::size_t vector) {
      const Values ordered = Level::order(values[vector], lows[vector]);
      simd::store(next_low_, ordered);
      simd::store(reinterpret_cast<char*>(next_low_) + gap_bytes - (vector + 1) * sizeof(Values), ordered);
      next_low_ = simd::opaque(next_low_ + (kLanes == 1 ? lows[vector] : simd::count_bits(lows[vector])));
    };

    // A low's round starts at `end`, less kRound for each round that ends with the low put.
    const std::size_t end = count_ - gap_ + count;
    position_sum_ -= end * lows_so_far();
    std::uintptr_t round_ends = 0;
    const auto end_round = [&] {
      gap_bytes = simd::opaque(gap_bytes - kVectors * sizeof(Values));
      round_ends += reinterpret_cast<std::uintptr_t>(next_low_);
    };
    round_ends -= count / kRound * reinterpret_cast<std::uintptr_t>(next_low_);
#pragma GCC unroll 4
    for (std::size_t vector = 0; vector < kVectors; ++vector) compare(vector);
    for (const Number* last = in_ + count; (in_ += kRound) != last; end_round()) {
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

  /// Takes all that is left, which is whole vectors. `each_round` is told the size of most rounds, as they pass.
  template <class Level, class EachRound = Nothing>
  LOYD_INLINE SplitResult finish(EachRound each_round = {}) {
    constexpr std::size_t kVectors = Level::kHasVectors ? 4 : 1;
    advance<Level, 1>(gap_ % (kVectors * simd::kLanesOf<typename Level::template Vec<Number>>));
    advance<Level, kVectors>(gap_, each_round);
    return {lows_so_far(), position_sum_ - pairs(lows_so_far())};
  }

 private:
  [[nodiscard]] LOYD_INLINE std::size_t lows_so_far() const { return static_cast<std::size_t>(next_low_ - out_); }

  /// No lane's sum reaches the number of values, so each fits an unsigned lane.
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

  const Number* in_;
  Number* out_;
  std::size_t count_;
  Number bound_;
  Number* next_low_;
  std::size_t gap_;  ///< the values still to come
  std::uint64_t position_sum_ = 0;
};

}  // namespace loyd::kernels
