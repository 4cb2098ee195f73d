// Runs text through the whole pipeline, inside this process. The fuzzers use it too.
#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "text/read_options.hpp"

namespace loyd::test {

struct CaseRead {
  Shape shape;
  std::uint64_t inversions = 0;

  bool operator==(const CaseRead&) const = default;
};

/// Messages start at their line, as in "2:1: error: case 1: ...", or else at "error:".
struct ReadResult {
  std::vector<CaseRead> cases;  ///< those before the error
  std::vector<std::string> warnings;
  std::string error;  ///< the first, without its hint
  std::string hint;

  /// Leaves out the hint, which a fault outside any case gets only in a file's first batches.
  bool operator==(const ReadResult& other) const {
    return cases == other.cases && warnings == other.warnings && error == other.error;
  }
};

std::ostream& operator<<(std::ostream& stream, const CaseRead& read);
std::ostream& operator<<(std::ostream& stream, const ReadResult& result);

enum class Via : std::uint8_t { kMapping, kFile, kPipe };

/// Reads `bytes` as the commands do. Takes over standard input meanwhile.
ReadResult read_input(std::string_view bytes, ReadOptions options = {}, Via via = Via::kFile, unsigned threads = 1);

}  // namespace loyd::test
