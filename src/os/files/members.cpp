#include "files/members.hpp"

#include <algorithm>

#include "base/fault.hpp"
#include "files/decoder.hpp"
#include "files/reader.hpp"

namespace loyd {
namespace {

/// Random bytes pass this test once in several gigabytes at most.
bool looks_like_member(Compression compression, std::string_view bytes) {
  constexpr std::size_t kHeaderBytes = 10;
  if (bytes.size() < kHeaderBytes) return false;
  const auto byte = [bytes](std::size_t index) { return static_cast<unsigned char>(bytes[index]); };
  // Two bits of a frame's first flags are unused, and only a dictionary sets the lowest two.
  if (compression == Compression::kZstd) return bytes.starts_with("\x28\xB5\x2F\xFD") && (byte(4) & 0x1B) == 0;
  // RFC 1952 defines five flags, three values for the effort, and the systems 0 to 13 and 255. Newer ones reach 19.
  return bytes.starts_with("\x1F\x8B\x08") && byte(3) < 32 && (byte(8) & ~6) == 0 && (byte(9) < 32 || byte(9) == 255);
}

}  // namespace

std::optional<std::size_t> Archive::find_member(std::size_t begin, std::size_t end) const {
  const char first_byte = compression == Compression::kGzip ? '\x1F' : '\x28';
  const std::string_view searched = bytes.substr(0, end);
  for (std::size_t at = searched.find(first_byte, begin); at < end; at = searched.find(first_byte, at + 1)) {
    if (looks_like_member(compression, bytes.substr(at))) return at;
  }
  return std::nullopt;
}

std::optional<Archive::Members> Archive::unpack(std::size_t first, std::size_t stop, std::size_t lookahead,
                                                std::size_t most_bytes, std::vector<char>& storage) const try {
  constexpr std::size_t kPadding = Reader::kPadding;
  const std::unique_ptr<Decoder> decoder = make_decoder(compression, "");
  std::optional<Members> members;
  std::size_t size = 0;
  Decoder::Step step{.ends_member = true};
  for (std::size_t at = first;; at += step.consumed, size += step.produced) {
    const bool ends_file = step.ends_member && at == bytes.size();
    const bool is_far_enough = step.ends_member && at >= stop && looks_like_member(compression, bytes.substr(at));
    if (!members && (ends_file || is_far_enough)) members = {at, size};
    if (ends_file || (members && size == members->text_bytes + lookahead)) break;
    if (!members && size > most_bytes) return std::nullopt;
    if (at > stop + most_bytes) return std::nullopt;

    const std::size_t least_room = members ? lookahead : std::max(size / 2, lookahead);
    if (storage.size() < size + lookahead + 2 * kPadding) storage.resize(size + least_room + 2 * kPadding);
    const std::size_t limit = members ? members->text_bytes + lookahead : storage.size() - 2 * kPadding;
    step = decoder->decode(bytes.substr(at), {&storage[kPadding + size], limit - size}, step.ends_member);
    if (step.damage != nullptr || (step.consumed + step.produced == 0 && !step.ends_member)) return std::nullopt;
  }
  storage.resize(std::max(storage.size(), 2 * kPadding));
  storage[kPadding - 1] = '\0';
  members->text = {&storage[kPadding], size};
  return members;
} catch (const FaultError&) {
  return std::nullopt;
}

}  // namespace loyd
