#include "base/digits.hpp"

namespace loyd {

constinit const std::array<std::uint32_t, kDigitGroup> kDigitGroups = [] {
  std::array<std::uint32_t, kDigitGroup> digits{};
  for (std::uint32_t number = 1; number < kDigitGroup; ++number)
    digits[number] = digits[number / 10] >> 8 | number % 10 << 24;
  return digits;
}();

}  // namespace loyd
