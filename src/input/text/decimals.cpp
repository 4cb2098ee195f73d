#include "text/decimals.hpp"

#include <algorithm>

namespace loyd {

void KeyOrigins::add(const KeyOrigins& more, std::uint64_t first) {
  has_integer = has_integer || more.has_integer;
  has_sure_point = has_sure_point || more.has_sure_point;
  if (more.first_point != kNone) first_point = std::min(first_point, first + more.first_point);
  if (more.first_inexact != kNone) first_inexact = std::min(first_inexact, first + more.first_inexact);
}

KeyOrigins write_keys(const Numbers& values, std::span<const NumberForm> forms, Value* keys) {
  const auto write = [forms, keys](auto numbers) {
    KeyOrigins origins;
    for (std::uint64_t index = 0; index < numbers.size(); ++index) {
      const Value value = numbers[index];
      const NumberForm form = forms.empty() ? NumberForm::kInteger : forms[index];
      const auto nearest = static_cast<double>(value);
      keys[index] = is_decimal(form) ? value : decimal_key(nearest);
      if (form != NumberForm::kInteger) {
        origins.has_sure_point |= form != NumberForm::kMayBeThousands;
        origins.first_point = std::min(origins.first_point, index);
        continue;
      }
      origins.has_integer = true;
      if (nearest >= 0x1p63 || static_cast<Value>(nearest) != value)
        origins.first_inexact = std::min(origins.first_inexact, index);
    }
    return origins;
  };
  return std::visit(write, values);
}

}  // namespace loyd
