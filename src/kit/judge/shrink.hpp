// From an input that a solution fails on to the smallest one that can be found.
#pragma once

#include <functional>

#include "judge/test_input.hpp"

namespace loyd {

/// Gets the text of a valid input, and says whether the solution fails on it in the same way.
using ShowsFailure = std::function<bool(const std::string& text)>;

/// Leaves in `input` the last one that showed the failure. Returns false if `is_out_of_time` ended the search early.
bool shrink(TestInput& input, InputRules& rules, const ShowsFailure& shows_failure,
            const std::function<bool()>& is_out_of_time);

}  // namespace loyd
