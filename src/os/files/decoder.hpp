// gzip and zstd. A file of either kind is a row of members (zstd calls them frames), each of which can be unpacked
// without the others.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "files/compress.hpp"

namespace loyd {

/// What a file that starts with these bytes is compressed with.
Compression compression_of(std::string_view start);

class Decoder {
 public:
  /// What one call has done.
  struct Step {
    std::size_t consumed = 0;
    std::size_t produced = 0;
    bool ends_member = false;
    const char* damage = nullptr;
  };

  Decoder() = default;
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  virtual ~Decoder() = default;

  /// Stops at the end of a member. Throws FaultError for a member that would take too much memory.
  virtual Step decode(std::string_view input, std::span<char> output, bool starts_member) = 0;
};

/// `name` is for messages.
std::unique_ptr<Decoder> make_decoder(Compression compression, const std::string& name);

}  // namespace loyd
