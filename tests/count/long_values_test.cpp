// The kernels for 64-bit values, against the values that the text was printed from.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "kernels/kernels.hpp"

namespace loyd {
namespace {

/// Checks that a kernel reads the values up to the first that is too large, and no further.
void expect_kernels_read(const std::string& words, const std::vector<Value>& values, bool reads_all) {
  const std::string text = std::string(kTextPadding, '\0') + words + std::string(kTextPadding, '\0');
  for (const SimdLevel level : supported_levels()) {
    ScanState state{.next = &text[kTextPadding], .end = &text[kTextPadding + words.size()], .is_sequence = true};
    std::vector<Value> found(words.size() + kTokenSlack);
    kernels_for(level).text->scan_64(state, found.data());
    ASSERT_EQ(state.next == state.end, reads_all) << name_of(level);
    ASSERT_TRUE(reads_all ? state.tokens == values.size() : state.tokens <= values.size()) << name_of(level);
    ASSERT_TRUE(std::ranges::equal(std::span(found).first(state.tokens), std::span(values).first(state.tokens)))
        << name_of(level);
  }
}

TEST(TokeniserLevelsValues, ReadMixedLengthsAndSigns) {
  std::mt19937_64 random(1);
  for (const char* gap : {" ", "\n", "\r\n", ", ", ";", " # -1 12345678901234567890123\n"}) {
    for (const unsigned dropped_bits : {1U, 16U, 63U}) {
      std::vector<Value> values(1500);
      std::string words;
      for (Value& value : values) {
        value = static_cast<Value>(random() >> (1 + random() % dropped_bits)) * (random() % 2 == 0 ? 1 : -1);
        words += std::to_string(value) + gap;
      }
      expect_kernels_read(words, values, true);
      for (const char* too_large : {"9223372036854775808 1\n", "-9999999999999999999 1\n"})
        expect_kernels_read(words + too_large, values, false);
    }
  }
}

}  // namespace
}  // namespace loyd
