// Runs the built program as a user does.
#pragma once

#include <gtest/gtest.h>

#include <ostream>
#include <string>

#include "support/files.hpp"

namespace loyd::test {

struct Outcome {
  int status = 0;  ///< as a shell gives it: 128 plus the number of a fatal signal
  std::string out;
  std::string err;

  bool operator==(const Outcome&) const = default;
};

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome);

class ProgramTest : public testing::Test {
 protected:
  /// Runs a bash script in `folder`, with pipefail set and the built `loyd` first on the PATH. A hang is cut short.
  Outcome run(const std::string& script, const std::string& input = "") const;  // NOLINT(modernize-use-nodiscard)

  TempFolder folder;
};

}  // namespace loyd::test
