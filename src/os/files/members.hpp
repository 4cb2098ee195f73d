// Unpacks a part of a compressed file without the parts before it.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "files/compress.hpp"

namespace loyd {

/// A whole file of gzip members or zstd frames, in memory.
struct Archive {
  Compression compression;
  std::string_view bytes;

  /// The first place in [begin, end) that looks like the start of a member. It is one only if the member before it
  /// ends there.
  [[nodiscard]] std::optional<std::size_t> find_member(std::size_t begin, std::size_t end) const;

  struct Members {
    std::size_t end = 0;         ///< in the archive: a place that `find_member` knows, or the end of the file
    std::size_t text_bytes = 0;  ///< of these members
    std::string_view text;       ///< theirs, and then the lookahead
  };

  /// Unpacks the members from `first` until one starts at `stop` or later, and then `lookahead` bytes more if the file
  /// has them. The text lies in `storage`, padded as a Reader's is. Empty for any damage, or past `most_bytes`.
  std::optional<Members> unpack(std::size_t first, std::size_t stop, std::size_t lookahead, std::size_t most_bytes,
                                std::vector<char>& storage) const;
};

}  // namespace loyd
