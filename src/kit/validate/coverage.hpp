// What a set of test data covers, and the report that says so.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "count/value_range.hpp"
#include "pipeline/cases.hpp"
#include "problem/hard_cases.hpp"
#include "problem/wrong_solutions.hpp"
#include "report/table.hpp"

namespace loyd {

struct Coverage {
  /// The first case that catches a wrong solution, or that is of a hard kind.
  struct Catch {
    std::string file;
    std::uint64_t case_number;
  };

  std::uint64_t cases = 0;
  std::uint64_t solvable = 0;
  std::uint64_t most_cases_in_file = 0;
  std::uint64_t most_cells_in_file = 0;
  std::uint64_t cells_in_last_file = 0;
  bool has_start_of_file = false;  ///< if not, these cases go on with the file before them
  Range rows = kNoRange;
  Range columns = kNoRange;
  std::array<std::optional<Catch>, kWrongSolutions.size()> catches;
  // The following three are found only where the bounds or a problem call for them.
  ValueRange values = kNoValues;
  Range distances = kNoRange;
  std::array<std::optional<Catch>, kHardnesses> hard_cases;

  /// The coverage of the cases before the first fault. Only the wrong solutions in `sought` are tried.
  static Coverage of(const Cases& cases, SolutionSet sought, const Target& target);

  void add_values_of(Cases& batch);
  /// `later` comes after these cases in the input.
  void add(const Coverage& later);
};

class CoverageReport {
 public:
  /// With the `hard` cases of a problem, it lists those too, and as text it gives all findings once, for the total.
  CoverageReport(PrintStyle style, const Format& format, const Bounds& bounds, const Target& target,
                 const HardCases* hard);

  [[nodiscard]] std::string header() const { return table_.header(); }
  [[nodiscard]] std::string of_valid_file(const std::string& name, const Coverage& coverage) const;
  /// `cut_off_after` is the number of faults, if that was the most to be reported.
  [[nodiscard]] std::string of_faulty_file(const std::string& name, Status status,
                                           std::optional<std::size_t> cut_off_after) const;
  [[nodiscard]] std::string of_all(std::size_t files, std::size_t valid_files, const Coverage& coverage) const;
  /// As text, how many of a subtask's files are valid and which of its bounds they reach. Records have no such line.
  [[nodiscard]] std::string of_subtask(std::size_t number, std::size_t files, std::size_t valid_files,
                                       const Coverage& coverage) const;

 private:
  /// The name of a wrong solution or of a kind of hard case, and what the report says of it.
  using Finding = std::pair<std::string_view, Cell>;

  [[nodiscard]] std::vector<Finding> findings(const Coverage& coverage, bool is_total) const;
  [[nodiscard]] std::vector<std::string> fields() const;
  [[nodiscard]] std::string summary(const Coverage& coverage) const;
  [[nodiscard]] std::string bound_lines(const Coverage& coverage) const;
  [[nodiscard]] std::string details(const Coverage& coverage, bool is_total) const;
  [[nodiscard]] std::string as_record(Cell file, std::string_view status, const Coverage& coverage) const;
  [[nodiscard]] std::string bounds(const Coverage& coverage, bool reached) const;
  [[nodiscard]] SolutionSet fallible(const Coverage& coverage) const;

  PrintStyle style_;
  const Format& format_;
  Bounds bounds_;  ///< as far as a file can reach them
  const Target& target_;
  const HardCases* hard_;
  Table table_;
};

}  // namespace loyd
