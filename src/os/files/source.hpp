// Streams of bytes: a file, and the decoders that can be stacked on it.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "files/compress.hpp"
#include "files/descriptor.hpp"

namespace loyd {

/// How long to wait for a pipe that has nothing to give.
using Deadline = std::chrono::steady_clock::time_point;

class Source {
 public:
  Source() = default;
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  /// `into` is not empty. Returns 0 only at the end, and nothing if no byte has come by the deadline. Throws FaultError
  /// for a failed read or damaged data.
  virtual std::optional<std::size_t> read(std::span<char> into, Deadline deadline) = 0;
};

/// Any file but a regular one `can_idle`.
std::unique_ptr<Source> read_from(Descriptor file, bool can_idle, std::uint64_t& bytes_read);
/// `bytes`, and then `rest` if there is one.
std::unique_ptr<Source> replay(std::string bytes, std::unique_ptr<Source> rest);

// `name` is for messages. Both work in bounded memory.
std::unique_ptr<Source> decompress(std::unique_ptr<Source> raw, Compression compression, const std::string& name);
/// To UTF-8, byte-order mark and all.
std::unique_ptr<Source> decode_utf16(std::unique_ptr<Source> raw, const std::string& name, bool big_endian);

}  // namespace loyd
