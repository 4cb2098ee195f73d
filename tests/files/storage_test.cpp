// How the text is stored: mapped, compressed or as UTF-16.
#include <gmock/gmock.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>

#include "support/expect_read.hpp"

namespace loyd::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

std::string gzip_of(std::string text) {
  z_stream stream{};
  deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
  std::string bytes(deflateBound(&stream, text.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(text.data());
  stream.avail_in = static_cast<uInt>(text.size());
  stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_out = static_cast<uInt>(bytes.size());
  deflate(&stream, Z_FINISH);
  bytes.resize(stream.total_out);
  deflateEnd(&stream);
  return bytes;
}

std::string zstd_of(std::string text) {
  ZSTD_CCtx* context = ZSTD_createCCtx();
  ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
  std::string bytes(ZSTD_compressBound(text.size()), '\0');
  bytes.resize(ZSTD_compress2(context, bytes.data(), bytes.size(), text.data(), text.size()));
  ZSTD_freeCCtx(context);
  return bytes;
}

std::string utf16_of(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : u"\uFEFF" + std::u16string(text)) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

constexpr const char* kStoredText = "2\n3 1\n0 2\n2\n2 1\n3 0\n";
const ReadResult kStoredResult{{{{2, 2}, 2}, {{2, 2}, 1}}};

struct Packer {
  const char* name;
  std::string (*compress)(std::string);
  std::size_t checksum_from_end;
};

class Compressed : public testing::TestWithParam<Packer> {
 protected:
  static std::string compress(std::string text) { return GetParam().compress(std::move(text)); }
};

INSTANTIATE_TEST_SUITE_P(Kinds, Compressed, testing::Values(Packer{"gzip", gzip_of, 8}, Packer{"zstd", zstd_of, 4}),
                         [](const auto& test) { return test.param.name; });

TEST_P(Compressed, IsKnownByContent) { expect_read(compress(kStoredText), kStoredResult); }

TEST_P(Compressed, MembersMayEndInsideANumber) {
  expect_read(compress("2\n0") + compress("") + compress("3 1\n0 2\n2\n2 1\n3 0\n"), kStoredResult);
}

TEST_P(Compressed, PlacesAreThoseOfTheText) {
  expect_error(compress("2\r\n3 y\n"), "2:3: error: case 1: expected a tile, found \"y\"");
}

TEST_P(Compressed, MayHoldUtf16) { expect_read(compress(utf16_of(u"2\n3 1\n0 2\n", false)), {{{{2, 2}, 2}}}); }

TEST_P(Compressed, CutOffAtAnyLengthIsAnError) {
  const std::string first = compress(kStoredText);
  const std::string bytes = first + first;
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    if (size == first.size()) continue;
    const std::string error = read_input(bytes.substr(0, size), {}, kAllVias[size % kAllVias.size()]).error;
    EXPECT_THAT(error, HasSubstr(size < 4 ? "error: " : "error: the "s + GetParam().name + " data is cut off")) << size;
  }
}

TEST_P(Compressed, DamageNeverChangesTheAnswersInSilence) {
  const std::string bytes = compress(kStoredText);
  for (std::size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
    std::string damaged = bytes;
    damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ 1 << bit % 8);
    // Some bits, such as those of a time stamp, mean nothing.
    const ReadResult found = read_input(damaged);
    EXPECT_TRUE(!found.error.empty() || found == kStoredResult) << bit << ": " << found;
  }
}

TEST_P(Compressed, TheChecksumCountsEvenLongAfterTheEndMarker) {
  std::string bytes = compress("1 1\n0\n0 0\nignored" + std::string(std::size_t{400} << 10, '\n'));
  EXPECT_EQ(read_input(bytes, {.as_is = true, .chunk_bytes = 1000}).error, "");
  bytes[bytes.size() - GetParam().checksum_from_end] ^= 1;
  EXPECT_THAT(read_input(bytes, {.as_is = true, .chunk_bytes = 1000}).error, HasSubstr("data is damaged"));
}

TEST_P(Compressed, TextAfterTheLastMemberIsDamage) {
  EXPECT_THAT(read_input(compress(kStoredText) + kStoredText).error, HasSubstr("data is damaged"));
}

TEST(Storage, PaddingAndSkippableFramesAreAccepted) {
  expect_read(gzip_of(kStoredText) + std::string(20, '\0'), kStoredResult);
  expect_read("\x50\x2A\x4D\x18\x01\0\0\0!"s + zstd_of(kStoredText), kStoredResult);
}

TEST(Storage, OtherKindsAreNamed) {
  expect_error("\xFD\x37zXZ\0"s, "error: this is xz data; pipe it through xz -dc");
  for (const std::string& start : {"BZh11AY&SY"s, "BZh51AY&SY"s, "BZh91AY&SY"s, "BZh9\x17\x72\x45\x38\x50\x90"s})
    expect_error(start, "error: this is bzip2 data; pipe it through bzip2 -dc");
  expect_error("\xFF\xFE\0\0\x31\0\0\0"s, "error: this is UTF-32 text; save it as UTF-8");
  EXPECT_THAT(read_input(utf16_of(u"1\n0\n", false).substr(2)).error, HasSubstr("UTF-16 with no byte-order mark"));
}

TEST(Utf16, IsReadInBothByteOrders) {
  for (const bool big_endian : {false, true}) {
    expect_read(utf16_of(u"2\r\n3\u00A01\r\n0\u30002\r\n2\r\n2 1\r\n3 0\r\n", big_endian), kStoredResult);
    expect_error(utf16_of(u"2\n3\u3000\u00E9\u0131\U0001F600", big_endian),
                 "2:3: error: case 1: expected a tile, found \"\u00E9\u0131\U0001F600\"");
  }
}

TEST(Utf16, ASurrogatePairMayStraddleTwoReads) {
  // The first read that the decoder gets is what the reader has looked ahead at.
  for (std::size_t spaces = 4088; spaces < 4096; ++spaces) {
    EXPECT_EQ(read_input(utf16_of(u"1\n" + std::u16string(spaces, u' ') + u"\U0001F600", false)).error,
              "2:" + std::to_string(spaces + 1) + ": error: case 1: expected a tile, found \"\U0001F600\"");
  }
}

TEST(Utf16, HalfASurrogatePairIsRefusedWithItsPlace) {
  expect_error(utf16_of(u"1\n "s + char16_t{0xDC00} + u"\n", false),
               "2:2: error: case 1: expected a tile, found \"\uFFFD\"");
}

TEST(Utf16, HalfACharacterIsAnErrorAndTakesOnlyTheLastNumberWithIt) {
  expect_read(utf16_of(u"1\n0\n1\n0\u00A01", false) + '0',
              {{{{1, 1}, 0}, {{1, 1}, 0}}, {}, "error: the UTF-16 text ends in the middle of a character"});
}

TEST(Utf16, AWordThatIsTooLongIsReportedBeforeHalfACharacter) {
  expect_error(utf16_of(u"1\n" + std::u16string(700, u'0') + u'\0', false) + '0',
               "2:1: error: case 1: expected a tile, found \"" + std::string(24, '0') +
                   "...\", which is longer than 64 characters");
}

TEST(MappedFile, MayEndExactlyOnAPageBoundary) {
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  for (const SimdLevel level : supported_levels()) {
    for (const auto& [format, last_line, expected] : {std::tuple("bare", "3 1 0 2", CaseRead{{2, 2}, 2}),
                                                      std::tuple("list", "-1 -1234567890123", CaseRead{{2, 1}, 1})}) {
      ReadOptions options = as_format(format);
      options.kernels = &kernels_for(level);
      const std::string text = std::string(2 * page - std::string_view(last_line).size(), '\n') + last_line;
      EXPECT_EQ(read_input(text, options, Via::kMapping), ReadResult{{expected}}) << name_of(level);
      options.strictness = Strictness::kExactLayout;
      options.shape = expected.shape;
      EXPECT_THAT(read_input(text, options, Via::kMapping).error, HasSubstr("expected no empty line"));
    }
  }
}

}  // namespace
}  // namespace loyd::test
