// Problem files: long options and their values, in TOML.
#pragma once

#include <string>
#include <vector>

#include "base/fault.hpp"

namespace loyd {

struct ProblemKey {
  std::string name;
  std::vector<std::string> values;  ///< several for an array
  Place place;
};

using ProblemKeys = std::vector<ProblemKey>;

/// A known problem, or else the file of that name. Throws if a key is no command's option, or has no fitting value.
ProblemKeys load_problem(const std::string& name);

}  // namespace loyd
