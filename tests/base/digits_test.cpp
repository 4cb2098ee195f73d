#include "base/digits.hpp"

#include <gtest/gtest.h>

#include <limits>
#include <string>
#include <vector>

namespace loyd::test {
namespace {

template <class Number>
void expect_usual_text(Number number) {
  const auto text_by = [number](auto write) {
    std::array<char, kRoomForNumber> room{};
    return std::string(room.data(), write(number, room.data()));
  };
  const std::string expected = std::to_string(number);
  EXPECT_EQ(text_by(write_number<Number>), expected);
  EXPECT_EQ(text_by(write_long_number<Number>), expected);
  EXPECT_EQ(with_number_writer(std::vector{number}, text_by), expected);
}

TEST(Digits, EachWriterGivesTheUsualTextAtEachLength) {
  for (std::uint32_t number = 0; number < 2 * kTinyLimit; ++number) expect_usual_text(number);
  for (std::int64_t power = 1; power <= std::numeric_limits<std::int64_t>::max() / 10;) {
    power *= 10;
    for (const std::int64_t number : {power - 1, power, power + 1, power / 7 * 8}) {
      expect_usual_text(number);
      expect_usual_text(-number);
    }
  }
  expect_usual_text(std::numeric_limits<std::int64_t>::min());
  expect_usual_text(std::numeric_limits<std::uint64_t>::max());
}

}  // namespace
}  // namespace loyd::test
