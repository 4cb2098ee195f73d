// The report of `judge`: as text a table of files against solutions, and otherwise a record for each run.
#pragma once

#include "judge/judgement.hpp"
#include "report/table.hpp"

namespace loyd {

/// `opening`, `add` and `closing` each return the text that can be printed by then.
class Scoreboard {
 public:
  Scoreboard(PrintStyle style, std::vector<std::string> solutions);

  [[nodiscard]] std::string opening() const { return records_.header(); }
  /// A judgement for each solution, or none for a file that could not be used.
  std::string add(const std::string& file, std::vector<Judgement> judgements);
  [[nodiscard]] std::string closing() const;

  /// A line for each solution that has failed.
  [[nodiscard]] std::vector<std::string> first_failures() const;

 private:
  struct FileResults {
    std::string file;
    std::vector<Judgement> judgements;
  };

  PrintStyle style_;
  std::vector<std::string> solutions_;
  Table records_;
  std::vector<FileResults> results_;
  /// For each solution, as a judge sums up: the first verdict that is not AC, the longest time and the most memory.
  std::vector<Judgement> totals_;
};

}  // namespace loyd
