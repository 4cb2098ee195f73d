// The hot loop for boards that are written as one word each, such as 413726058.
#pragma once

#include "kernels/text_kernels.hpp"
#include "text/dialect.hpp"

namespace loyd {

/// As a ScanKernel: appends tokens for as long as each line is one word of the dialect's length.
void scan_digit_lines(ScanState& state, const Dialect& dialect, std::uint8_t* tokens);

}  // namespace loyd
