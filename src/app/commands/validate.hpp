// The job of `validate`.
#pragma once

#include "commands/settings.hpp"

namespace loyd {

struct ValidateSettings : Settings {
  PrintStyle print = PrintStyle::kText;
  bool finds_duplicates = false;
  bool has_problem = false;  ///< the report then lists the hard cases too
  std::optional<std::uint64_t> search_limit;
};

/// Reports up to the query's `most_errors` of each file, and prints what the files cover.
Status validate(const ValidateSettings& settings, Console& console);

}  // namespace loyd
