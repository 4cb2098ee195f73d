#include "files/decoder.hpp"

#if defined(LOYD_HAS_ISAL)
#include <isa-l/igzip_lib.h>
#endif
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <new>

#include "base/fault.hpp"

namespace loyd {
namespace {

class GzipDecoder final : public Decoder {
 public:
  GzipDecoder() {
    constexpr int kGzipWrapper = 16;
    if (inflateInit2(&stream_, MAX_WBITS + kGzipWrapper) != Z_OK) throw std::bad_alloc();
  }
  ~GzipDecoder() override { inflateEnd(&stream_); }

  Step decode(std::string_view input, std::span<char> output, bool starts_member) override {
    constexpr std::size_t kMostAtOnce = std::size_t{1} << 30;  // Both libraries count in 32 bits.
    // Tape blocks pad an archive with zeros, which gzip itself accepts.
    if (starts_member && input.front() == '\0') return {std::min(input.find_first_not_of('\0'), input.size()), 0, true};
    if (starts_member) inflateReset(&stream_);
    input = input.substr(0, kMostAtOnce);
#if defined(LOYD_HAS_ISAL)
    // ISA-L inflates three times as fast as zlib, but cannot resume inside a header, so zlib reads that.
    constexpr int kBeforeBlock = 128;
    if (!starts_member && (stream_.data_type & kBeforeBlock) != 0) return inflate_with_isal(input, output);
    isal_inflate_init(&state_);
    state_.crc_flag = ISAL_GZIP_NO_HDR_VER;
    return inflate_with_zlib(input, output, Z_BLOCK);
#else
    return inflate_with_zlib(input, output, Z_NO_FLUSH);
#endif
  }

 private:
  Step inflate_with_zlib(std::string_view input, std::span<char> output, int until) {
    stream_.next_in = reinterpret_cast<const Bytef*>(input.data());
    stream_.avail_in = static_cast<uInt>(input.size());
    stream_.next_out = reinterpret_cast<Bytef*>(output.data());
    stream_.avail_out = static_cast<uInt>(output.size());
    const int result = inflate(&stream_, until);
    if (result == Z_MEM_ERROR) throw std::bad_alloc();
    const char* damage = nullptr;
    if (result != Z_OK && result != Z_STREAM_END && result != Z_BUF_ERROR)
      damage = stream_.msg != nullptr ? stream_.msg : zError(result);
    return {input.size() - stream_.avail_in, output.size() - stream_.avail_out, result == Z_STREAM_END, damage};
  }

#if defined(LOYD_HAS_ISAL)
  Step inflate_with_isal(std::string_view input, std::span<char> output) {
    state_.next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(input.data()));
    state_.avail_in = static_cast<std::uint32_t>(input.size());
    state_.next_out = reinterpret_cast<std::uint8_t*>(output.data());
    state_.avail_out = static_cast<std::uint32_t>(output.size());
    const int result = isal_inflate(&state_);
    const std::size_t produced = output.size() - state_.avail_out;
    // After an error, `avail_in` may be more than it was given.
    if (result < 0)
      return {0, produced, false, result == ISAL_INCORRECT_CHECKSUM ? "incorrect data check" : "invalid block"};
    return {input.size() - state_.avail_in, produced, state_.block_state == ISAL_BLOCK_FINISH};
  }

  inflate_state state_;
#endif
  z_stream stream_{};
};

class ZstdDecoder final : public Decoder {
 public:
  explicit ZstdDecoder(std::string name) : name_(std::move(name)) {
    if (context_ == nullptr) throw std::bad_alloc();
  }
  ~ZstdDecoder() override { ZSTD_freeDCtx(context_); }

  Step decode(std::string_view input, std::span<char> output, bool /*starts_member*/) override {
    ZSTD_inBuffer in{input.data(), input.size(), 0};
    ZSTD_outBuffer out{output.data(), output.size(), 0};
    const std::size_t result = ZSTD_decompressStream(context_, &out, &in);
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) throw std::bad_alloc();
    if (ZSTD_getErrorCode(result) == ZSTD_error_frameParameter_windowTooLarge) {
      fail_with(Status::kFailure, name_,
                "the zstd data needs a window above 128 MiB; pipe it through zstd -dc --long=31");
    }
    return {in.pos, out.pos, result == 0, ZSTD_isError(result) != 0 ? ZSTD_getErrorName(result) : nullptr};
  }

 private:
  std::string name_;
  ZSTD_DCtx* context_ = ZSTD_createDCtx();
};

}  // namespace

Compression compression_of(std::string_view start) {
  if (start.starts_with("\x1F\x8B")) return Compression::kGzip;
  const bool is_skippable_frame =
      start.size() >= 4 && (start[0] & 0xF0) == 0x50 && start.substr(1, 3) == "\x2A\x4D\x18";
  return start.starts_with("\x28\xB5\x2F\xFD") || is_skippable_frame ? Compression::kZstd : Compression::kNone;
}

std::unique_ptr<Decoder> make_decoder(Compression compression, const std::string& name) {
  if (compression == Compression::kGzip) return std::make_unique<GzipDecoder>();
  return std::make_unique<ZstdDecoder>(name);
}

}  // namespace loyd
