// Narrows a sequence down to the few values that may stand in it twice, several times as quickly as a hash set would.
#pragma once

#include <cstdint>
#include <vector>

#include "base/buffer.hpp"
#include "puzzle/numbers.hpp"

namespace loyd {

class RepeatFilter {
 public:
  struct Suspect {
    std::size_t index;
    Value value;
  };

  /// In order: every place of each value that stands twice, and a few others. Valid until the next call.
  std::span<const Suspect> suspects_among(Fragments values, std::size_t count);

 private:
  void find_late_values(Fragments values, std::size_t count);
  void find_places(Fragments values);

  Buffer table_;
  std::vector<Value> late_values_;
  std::vector<Suspect> suspects_;
};

}  // namespace loyd
