// What a job sees of its input: consecutive cases of one file, checked, counted and decided.
#pragma once

#include <functional>

#include "count/value_range.hpp"
#include "pipeline/evaluate.hpp"

namespace loyd {

using WarningSink = std::function<void(const Fault&)>;

class Cases {
 public:
  /// The batch must outlive this. `evaluation` is what `evaluate` has made of it, with that diagnosis.
  Cases(Batch& batch, Diagnosis diagnosis, std::shared_ptr<Evaluation> evaluation);

  /// Lets go of the text, the numbers and the verdicts. What is said of the file, the counts of cases and the faults
  /// remain.
  void forget_cases();
  /// The memory that this would free.
  [[nodiscard]] std::size_t bytes() const;

  [[nodiscard]] const std::string& file_name() const { return batch_.file->name; }
  /// Among the job's inputs.
  [[nodiscard]] std::size_t file_index() const { return batch_.file->index; }
  [[nodiscard]] bool starts_file() const { return batch_.starts_file; }
  [[nodiscard]] bool ends_file() const { return batch_.ends_file; }
  /// Its format is null if the file failed before that was detected.
  [[nodiscard]] const Framing& framing() const { return batch_.framing(); }
  [[nodiscard]] std::size_t most_cells() const { return batch_.most_cells; }

  /// The cases of the file that came before these.
  [[nodiscard]] std::uint64_t before() const { return batch_.cases_before; }
  /// Sound or not.
  [[nodiscard]] std::size_t complete_cases() const { return batch_.case_count; }
  /// The cases before the first error. Only those have verdicts.
  [[nodiscard]] std::size_t size() const { return size_; }

  // An entry for each case. A count is exact only if the query needs that.
  [[nodiscard]] std::span<const bool> solvable() const { return {evaluation_->solvable.data<bool>(), size()}; }
  [[nodiscard]] std::span<const std::uint64_t> inversions() const {
    return {evaluation_->tallies.inversions(), size()};
  }
  [[nodiscard]] Verdict verdict(std::size_t index) const {
    return {inversions()[index], evaluation_->tallies.blanks()[index], solvable()[index]};
  }
  [[nodiscard]] std::uint64_t solvable_count() const { return solvable_count_; }

  /// Calls `visit(shape, first, end)` for stretches of one shape, which between them hold the sound cases.
  template <class Visit>
  void for_each_run(Visit visit) const {
    std::size_t index = batch_.seam && size() > 0 ? 1 : 0;
    if (index > 0) visit(batch_.seam->shape, std::size_t{0}, index);
    for (auto run = batch_.runs.begin(); index < size(); index += run++->cases)
      visit(run->shape, index, std::min(index + run->cases, size()));
  }

  /// Calls `visit(case)` for each complete case, sound or not, as `Batch::for_each_case` does.
  template <class Visit>
  void for_each(Visit visit) const {
    batch_.for_each_case(visit);
  }

  /// The tiles of one or both boards, or the values. Valid until the next call.
  Fragments numbers_of(const Case& which) { return evaluation_->values.of_case(batch_, which, fragments_); }
  ValueRange range_of(const Case& which) { return range_of_values(numbers_of(which), *batch_.file->options.kernels); }
  /// Whether the values of a list are keys of decimals.
  [[nodiscard]] bool has_decimals() const { return evaluation_->values.are_keys(); }
  /// The ties of a pair of columns, which is the one case of its file.
  [[nodiscard]] Ties ties() const { return evaluation_->values.ties(); }
  /// Where a case starts. It takes a scan of the text, and so is for messages.
  Place place_of(const Case& which) { return diagnosis_.fatal_at(which.first_token, "").place; }
  /// The same for the case with this number, if it is one of these.
  std::optional<Place> place_of(std::uint64_t number) {
    const std::optional<Case> found = batch_.find_case([number](const Case& each) { return each.number == number; });
    return found ? std::optional(place_of(*found)) : std::nullopt;
  }

  /// Errors and warnings in input order, and none after one that ends the file.
  std::vector<Fault>& faults() { return diagnosis_.faults(); }
  void add_fault(Fault fault) { diagnosis_.add(std::move(fault)); }
  /// Reports the warnings before the first error, and returns that.
  const Fault* first_error(const WarningSink& warn);
  /// The same, but throws it.
  void throw_first_error(const WarningSink& warn);

 private:
  Batch& batch_;
  std::shared_ptr<Evaluation> evaluation_;
  Diagnosis diagnosis_;
  std::size_t size_ = 0;
  std::uint32_t solvable_count_ = 0;
  std::vector<Numbers> fragments_;
};

}  // namespace loyd
