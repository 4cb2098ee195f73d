// Output compression. Each piece is a member of its own, so that pieces can be compressed in parallel.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace loyd {

enum class Compression : std::uint8_t { kNone, kGzip, kZstd };

Compression compression_for(std::string_view path);

void compress(Compression compression, std::string& piece);

}  // namespace loyd
