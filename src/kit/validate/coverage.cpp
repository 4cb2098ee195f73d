#include "validate/coverage.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>

namespace loyd {
namespace {

template <std::size_t kSize>
void keep_first(std::array<std::optional<Coverage::Catch>, kSize>& found,
                const std::array<std::optional<Coverage::Catch>, kSize>& later) {
  for (std::size_t index = 0; index < kSize; ++index) {
    if (!found[index]) found[index] = later[index];
  }
}

std::string labelled_line(std::string_view label, std::string_view content) {
  return content.empty() ? "" : fmt::format("  {:<29}{}\n", label, content);
}

}  // namespace

Coverage Coverage::of(const Cases& cases, SolutionSet sought, const Target& target) {
  constexpr std::size_t kLongRun = 64;
  Coverage coverage{cases.size(), cases.solvable_count(), cases.before() + cases.size()};
  cases.for_each_run([&](Shape shape, std::size_t first, std::size_t end) {
    coverage.cells_in_last_file += (end - first) * shape.cells();
    coverage.rows.widen({shape.rows, shape.rows});
    coverage.columns.widen({shape.columns, shape.columns});
    // A long run of one shape is not searched for the wrong solutions that this shape cannot catch.
    const SolutionSet possible = sought != 0 && end - first >= kLongRun ? can_fail_on(shape, target) : sought;
    for (std::size_t index = first; index < end && (sought & possible) != 0; ++index) {
      for (SolutionSet caught = caught_by(shape, cases.verdict(index)) & sought; caught != 0; caught &= caught - 1) {
        const auto solution = static_cast<unsigned>(std::countr_zero(caught));
        coverage.catches[solution] = {cases.file_name(), cases.before() + index + 1};
        sought &= ~(1U << solution);
      }
    }
  });
  coverage.most_cells_in_file = coverage.cells_in_last_file;
  coverage.has_start_of_file = cases.starts_file();
  return coverage;
}

void Coverage::add_values_of(Cases& batch) {
  batch.for_each([&](const Case& each) { values.widen(batch.range_of(each)); });
}

void Coverage::add(const Coverage& later) {
  cases += later.cases;
  solvable += later.solvable;
  most_cases_in_file = std::max(most_cases_in_file, later.most_cases_in_file);
  cells_in_last_file = later.cells_in_last_file + (later.has_start_of_file ? 0 : cells_in_last_file);
  most_cells_in_file = std::max({most_cells_in_file, later.most_cells_in_file, cells_in_last_file});
  has_start_of_file |= later.has_start_of_file;
  rows.widen(later.rows);
  columns.widen(later.columns);
  values.widen(later.values);
  distances.widen(later.distances);
  keep_first(catches, later.catches);
  keep_first(hard_cases, later.hard_cases);
}

CoverageReport::CoverageReport(PrintStyle style, const Format& format, const Bounds& bounds, const Target& target,
                               const HardCases* hard)
    : style_(style),
      format_(format),
      bounds_(reachable_bounds(format, bounds)),
      target_(target),
      hard_(hard),
      table_(style, fields()) {}

std::vector<std::string> CoverageReport::fields() const {
  std::vector<std::string> names = {"file",        "status",         "cases",        "yes",
                                    "no",          "min_rows",       "max_rows",     "min_columns",
                                    "max_columns", "bounds_reached", "bounds_missed"};
  for (const auto& [name, cell] : findings({}, false)) names.emplace_back(name);
  return names;
}

std::vector<CoverageReport::Finding> CoverageReport::findings(const Coverage& coverage, bool is_total) const {
  const bool is_text = style_ == PrintStyle::kText;
  const auto absent = [&](std::string_view sentence, std::string_view word) {
    return Cell::text(is_text ? sentence : word);
  };
  const auto first_case = [&](std::string_view verb, const Coverage::Catch& found) {
    const auto& [file, number] = found;
    if (is_text) return Cell::text(fmt::format("{} by case {}{}", verb, number, is_total ? " of " + escape(file) : ""));
    return is_total ? Cell::text(fmt::format("{}:{}", file, number)) : Cell::number(number);
  };
  std::vector<Finding> all;
  const SolutionSet can_be_caught = fallible(coverage);
  for (std::size_t index = 0; index < kWrongSolutions.size(); ++index) {
    Cell& cell = all.emplace_back(kWrongSolutions[index], Cell()).second;
    if (const std::optional<Coverage::Catch>& found = coverage.catches[index]) {
      cell = first_case("caught", *found);
    } else if (!format_.is_sequence) {
      cell = (can_be_caught >> index & 1) != 0 ? absent("PASSES: no case catches it", "passes")
                                               : absent("cannot fail within these bounds", "cannot-fail");
    }
  }
  for (std::size_t index = 0; hard_ != nullptr && index < kHardnesses; ++index) {
    const auto kind = static_cast<Hardness>(index);
    if (!hard_->possible().has(kind)) continue;
    const std::optional<Coverage::Catch>& found = coverage.hard_cases[index];
    all.emplace_back(name_of(kind, format_.is_sequence),
                     found ? first_case("covered", *found) : absent("MISSING: no case covers it", "missing"));
  }
  return all;
}

std::string CoverageReport::of_valid_file(const std::string& name, const Coverage& coverage) const {
  if (style_ != PrintStyle::kText) return as_record(Cell::text(name), "valid", coverage);
  return fmt::format("{}: valid, {}{}", escape(name), summary(coverage),
                     hard_ != nullptr ? "" : details(coverage, false));
}

std::string CoverageReport::of_faulty_file(const std::string& name, Status status,
                                           std::optional<std::size_t> cut_off_after) const {
  const std::string_view word = status == Status::kBadData ? "invalid" : "unreadable";
  if (style_ == PrintStyle::kText) {
    const std::string more = cut_off_after ? fmt::format(", not checked past {}", plural(*cut_off_after, "fault")) : "";
    return fmt::format("{}: {}{}\n", escape(name), word, more);
  }
  Row row = {Cell::text(name), Cell::text(word)};
  row.resize(fields().size());
  return table_.line(row);
}

std::string CoverageReport::of_all(std::size_t files, std::size_t valid_files, const Coverage& coverage) const {
  if (style_ != PrintStyle::kText) return as_record({}, "total", coverage);
  if (files == 1 && hard_ == nullptr) return "";
  return fmt::format("total: {} of {} valid{}", valid_files, plural(files, "file"),
                     valid_files == 0 ? "\n" : ", with " + summary(coverage) + details(coverage, true));
}

std::string CoverageReport::of_subtask(std::size_t number, std::size_t files, std::size_t valid_files,
                                       const Coverage& coverage) const {
  if (style_ != PrintStyle::kText) return "";
  return fmt::format("subtask {}: {} of {} valid{}", number, valid_files, plural(files, "file"),
                     valid_files == 0 ? "\n" : ", with " + summary(coverage) + bound_lines(coverage));
}

SolutionSet CoverageReport::fallible(const Coverage& coverage) const {
  // With no header a solution must know the size, so the size that was found is the problem's.
  const bool has_fixed_size = format_.header == Format::Header::kNone && !bounds_.sizes && coverage.cases > 0;
  return can_fail(format_,
                  {.sizes = has_fixed_size ? Sizes{coverage.rows, coverage.columns} : bounds_.sizes,
                   .total = bounds_.total,
                   .solvable = bounds_.solvable},
                  target_);
}

std::string CoverageReport::bounds(const Coverage& coverage, bool reached) const {
  std::vector<std::string> names;
  const auto add = [&](std::string_view what, auto bound, auto found) {
    if ((bound == found) == reached) names.push_back(fmt::format("{}={}", what, bound));
  };
  const auto add_ends = [&](std::string_view what, auto bound, auto found) {
    add(what, bound.least, found.least);
    add(what, bound.most, found.most);
  };
  if (bounds_.sizes) add_ends(format_.is_sequence ? "length" : "rows", bounds_.sizes->rows, coverage.rows);
  if (bounds_.sizes && !format_.is_sequence) add_ends("columns", bounds_.sizes->columns, coverage.columns);
  if (bounds_.cases) add("cases", *bounds_.cases, coverage.most_cases_in_file);
  if (bounds_.total) add("total", *bounds_.total, std::min(*bounds_.total, coverage.most_cells_in_file));
  if (bounds_.values) add_ends("value", *bounds_.values, coverage.values);
  if (bounds_.distance) add_ends("distance", *bounds_.distance, coverage.distances);
  // A range of one number is named once.
  return fmt::format("{}", fmt::join(names.begin(), std::unique(names.begin(), names.end()), " "));
}

std::string CoverageReport::summary(const Coverage& coverage) const {
  std::string text = plural(coverage.cases, "case");
  if (coverage.cases > 0 && format_.is_sequence) text += ", length " + coverage.rows.text();
  if (coverage.cases > 0 && !format_.is_sequence) {
    text += fmt::format(" ({} YES, {} NO), rows {}, columns {}", coverage.solvable, coverage.cases - coverage.solvable,
                        coverage.rows.text(), coverage.columns.text());
  }
  return text + '\n';
}

std::string CoverageReport::bound_lines(const Coverage& coverage) const {
  return labelled_line("bounds reached", bounds(coverage, true)) +
         labelled_line("bounds not reached", bounds(coverage, false));
}

std::string CoverageReport::details(const Coverage& coverage, bool is_total) const {
  std::string text = bound_lines(coverage);
  for (const auto& [name, cell] : findings(coverage, is_total)) text += labelled_line(name, cell.content);
  return text;
}

std::string CoverageReport::as_record(Cell file, std::string_view status, const Coverage& coverage) const {
  const bool is_total = file.kind == Cell::Kind::kNothing;
  const auto number_if = [](bool applies, std::uint64_t value) { return applies ? Cell::number(value) : Cell{}; };
  const bool has_boards = !format_.is_sequence;
  const bool has_cases = coverage.cases > 0;
  Row row = {std::move(file),
             Cell::text(status),
             Cell::number(coverage.cases),
             number_if(has_boards, coverage.solvable),
             number_if(has_boards, coverage.cases - coverage.solvable),
             number_if(has_cases, coverage.rows.least),
             number_if(has_cases, coverage.rows.most),
             number_if(has_cases && has_boards, coverage.columns.least),
             number_if(has_cases && has_boards, coverage.columns.most),
             Cell::text(bounds(coverage, true)),
             Cell::text(bounds(coverage, false))};
  for (auto& [name, cell] : findings(coverage, is_total)) row.push_back(std::move(cell));
  return table_.line(row);
}

}  // namespace loyd
