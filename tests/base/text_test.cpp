#include "base/text.hpp"

#include <gtest/gtest.h>

namespace loyd::test {
namespace {

using namespace std::string_view_literals;

TEST(Text, TheLastLineStartsAfterTheLastLineEndHoweverLongItIs) {
  for (std::size_t length = 0; length < 200; ++length) {
    const std::string line(length, '7');
    EXPECT_EQ(last_line_of(line), line);
    EXPECT_EQ(last_line_of("1\r2\n" + line), line);
    EXPECT_EQ(last_line_of((line + "\n\r").append(line)), line);
  }
}

TEST(Text, EscapeKeepsPrintableUtf8AndNothingElse) {
  EXPECT_EQ(escape("a \u00E9\u8C1C\U0001F600~"), "a \u00E9\u8C1C\U0001F600~");
  EXPECT_EQ(escape("\\\t\n\r\0\x1B\x7F"sv), R"(\\\t\n\r\x00\x1b\x7f)");
  EXPECT_EQ(escape("\xC2\x9B"), R"(\xc2\x9b)") << "a control character";
  EXPECT_EQ(escape("\xC0\xAF\xE0\x80\xAF"), R"(\xc0\xaf\xe0\x80\xaf)") << "overlong";
  EXPECT_EQ(escape("\xED\xA0\x80\xF4\x90\x80\x80"), R"(\xed\xa0\x80\xf4\x90\x80\x80)") << "no characters";
  EXPECT_EQ(escape("\xE8\xB0!\xE8\xB0"), R"(\xe8\xb0!\xe8\xb0)") << "cut off";
}

TEST(Text, QuoteCutsShortBetweenCharacters) {
  const std::string start(23, 'a');
  EXPECT_EQ(quote(start + '\n'), '"' + start + "\\n\"");
  EXPECT_EQ(quote(start + "bc"), '"' + start + "b...\"");
  EXPECT_EQ(quote(start + "\u8C1C\u9898"), '"' + start + "\u8C1C...\"");
}

TEST(Text, JsonStringIsValidWhateverTheBytes) {
  EXPECT_EQ(json_string(""), "\"\"");
  EXPECT_EQ(json_string("\"\\\n\0\xFF"sv), R"("\"\\\u000a\u0000\\xff")");
  EXPECT_EQ(json_string("\u00E9"), "\"\u00E9\"");
}

TEST(Text, ParseUnsignedTakesOnlyDigitsThatFit) {
  EXPECT_EQ(parse_unsigned("18446744073709551615"), ~std::uint64_t{0});
  for (const char* text : {"", "-1", "+1", " 1", "1 ", "1k", "18446744073709551616"})
    EXPECT_FALSE(parse_unsigned(text)) << text;
}

}  // namespace
}  // namespace loyd::test
