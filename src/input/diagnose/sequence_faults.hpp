// What a spreadsheet may have meant otherwise than a sequence is read: commas among digits.
#pragma once

#include "diagnose/diagnosis.hpp"

namespace loyd {

/// In a format with lengths, refuses a line such as 1,234 unless it is a whole sequence.
void check_sequences(Diagnosis& diagnosis);

}  // namespace loyd
