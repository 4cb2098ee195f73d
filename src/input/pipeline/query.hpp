// What is to be found out about each case.
#pragma once

#include <memory>

#include "count/counter.hpp"
#include "formats/bounds.hpp"
#include "puzzle/target.hpp"

namespace loyd {

/// The order that a list is meant to have, in place of the rising one.
struct GivenOrder {
  std::string file;
  std::vector<Value> values;
  bool are_keys = false;  ///< of decimals
};

struct Query {
  Target target = NamedGoal::kLast;
  Need need = Need::kCount;
  const Algorithm* algorithm = &algorithms().front();
  const Algorithm* second_algorithm = nullptr;  ///< for a cross-check
  Bounds bounds;
  std::size_t most_errors = 1;  ///< to look for in a batch
  std::shared_ptr<const GivenOrder> order;
  bool needs_values = false;  ///< the decimals of a list stay keys, where ranks would do for a count
};

}  // namespace loyd
