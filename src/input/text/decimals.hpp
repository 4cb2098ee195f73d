// Decimals are counted as keys: 64-bit integers that have the order of their doubles.
#pragma once

#include <bit>
#include <limits>
#include <span>

#include "puzzle/numbers.hpp"

namespace loyd {

/// How a number is written.
enum class NumberForm : std::uint8_t {
  kInteger,
  kWhole,           ///< 4.0 or 4e2
  kDecimal,         ///< only in a sequence
  kMayBeThousands,  ///< 1.234 or 1.000 in a sequence: a decimal, unless the point groups thousands
};

constexpr bool is_decimal(NumberForm form) { return form >= NumberForm::kDecimal; }

/// No key but that of 0 is small, so that the framer never takes one for a length. -0.0 has the key of 0.0. Signs are
/// often random, so no branch depends on one.
constexpr Value decimal_key(double number) {
  const Value sign = std::bit_cast<Value>(number) >> 63;
  const Value magnitude = std::bit_cast<Value>(number) & std::numeric_limits<Value>::max();
  return ((magnitude + (Value{magnitude != 0} << 32)) ^ sign) - sign;
}

/// What keys no longer show of the way their values were written.
struct KeyOrigins {
  static constexpr std::uint64_t kNone = ~std::uint64_t{0};

  bool has_integer = false;
  bool has_sure_point = false;          ///< one that cannot group thousands
  std::uint64_t first_point = kNone;    ///< the first value that is no plain integer
  std::uint64_t first_inexact = kNone;  ///< the first integer that a double cannot hold

  /// Takes in the values that start at index `first`.
  void add(const KeyOrigins& more, std::uint64_t first);
};

/// Writes the key of each value to `keys`, which may be where the values lie. Empty `forms` mean plain integers.
KeyOrigins write_keys(const Numbers& values, std::span<const NumberForm> forms, Value* keys);

}  // namespace loyd
