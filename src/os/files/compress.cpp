#include "files/compress.hpp"

#if defined(LOYD_HAS_ISAL)
#include <isa-l/igzip_lib.h>
#else
#define ZLIB_CONST
#include <zlib.h>
#endif
#include <zstd.h>

#include <memory>
#include <new>
#include <vector>

namespace loyd {
namespace {

// Shuffled numbers gain little from a higher level of compression. The calls below can fail only for lack of memory.
constexpr int kLevel = 1;

#if defined(LOYD_HAS_ISAL)
std::string gzip_member(std::string_view text) {
  const auto stream = std::make_unique<isal_zstream>();
  std::vector<std::uint8_t> workspace(ISAL_DEF_LVL1_DEFAULT);
  // Text that does not shrink is stored, with five bytes more for each block of 64 KiB.
  constexpr std::size_t kRoomForWrapper = 1024;
  std::string packed(text.size() + text.size() / 1024 + kRoomForWrapper, '\0');
  isal_deflate_stateless_init(stream.get());
  stream->level = kLevel;
  stream->level_buf = workspace.data();
  stream->level_buf_size = static_cast<std::uint32_t>(workspace.size());
  stream->gzip_flag = IGZIP_GZIP;
  stream->end_of_stream = 1;
  stream->next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(text.data()));
  stream->avail_in = static_cast<std::uint32_t>(text.size());
  stream->next_out = reinterpret_cast<std::uint8_t*>(packed.data());
  stream->avail_out = static_cast<std::uint32_t>(packed.size());
  if (isal_deflate_stateless(stream.get()) != COMP_OK) throw std::bad_alloc();
  packed.resize(stream->total_out);
  return packed;
}
#else
std::string gzip_member(std::string_view text) {
  constexpr int kGzipWrapper = 16;
  constexpr int kMemoryLevel = 8;
  z_stream stream{};
  if (deflateInit2(&stream, kLevel, Z_DEFLATED, MAX_WBITS + kGzipWrapper, kMemoryLevel, Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&deflateEnd)> guard(&stream, deflateEnd);
  std::string packed(deflateBound(&stream, text.size()), '\0');
  stream.next_in = reinterpret_cast<const Bytef*>(text.data());
  stream.avail_in = static_cast<uInt>(text.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  if (deflate(&stream, Z_FINISH) != Z_STREAM_END) throw std::bad_alloc();
  packed.resize(stream.total_out);
  return packed;
}
#endif

std::string gzip(std::string_view text) {
  constexpr std::size_t kLargestMember = std::size_t{1} << 30;  // Both libraries count in 32 bits.
  if (text.size() <= kLargestMember) return gzip_member(text);
  return gzip_member(text.substr(0, kLargestMember)) + gzip(text.substr(kLargestMember));
}

std::string zstd(std::string_view text) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  if (!context) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, kLevel);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string packed(ZSTD_compressBound(text.size()), '\0');
  const std::size_t size = ZSTD_compress2(context.get(), packed.data(), packed.size(), text.data(), text.size());
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  packed.resize(size);
  return packed;
}

}  // namespace

Compression compression_for(std::string_view path) {
  if (path.ends_with(".gz")) return Compression::kGzip;
  return path.ends_with(".zst") ? Compression::kZstd : Compression::kNone;
}

void compress(Compression compression, std::string& piece) {
  if (compression != Compression::kNone) piece = compression == Compression::kGzip ? gzip(piece) : zstd(piece);
}

}  // namespace loyd
