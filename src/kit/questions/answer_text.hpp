// Answers as text. Small boards come by the million, so this makes no call and no allocation for a case.
#pragma once

#include <array>
#include <string>

#include "pipeline/cases.hpp"
#include "pipeline/spool.hpp"
#include "report/table.hpp"

namespace loyd {

/// By `solvable`.
using AnswerWords = std::array<std::string, 2>;

struct AnswerStyle {
  PrintStyle print = PrintStyle::kText;
  AnswerWords words = {"NO", "YES"};
  bool answer_is_count = false;
  bool is_sequence = false;
  bool counts_are_exact = true;

  [[nodiscard]] Need need() const {
    return answer_is_count || print != PrintStyle::kText ? Need::kCount : Need::kParity;
  }
  /// The header row of tsv, else nothing.
  [[nodiscard]] std::string header() const;
};

/// Writes a line for each sound case. Both arguments must outlive it.
Spool::Writer answer_writer(const Cases& cases, const AnswerStyle& style);

}  // namespace loyd
