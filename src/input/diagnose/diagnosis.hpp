// The one list of a batch's errors and warnings, and the means to give them their places.
#pragma once

#include <vector>

#include "frame/batch.hpp"
#include "frame/locator.hpp"

namespace loyd {

class Diagnosis {
 public:
  Diagnosis(const Batch& of, std::size_t most) : batch(of), most_errors(most), locator(of.chunks) {}

  /// In input order, and none after one that ends the file. Of two in one place, the one that ends the file is later;
  /// else the first to be added comes first. Only the first `most_errors` errors are sure to be there.
  [[nodiscard]] std::vector<Fault>& faults();
  /// `kind` is for a fault that has none yet.
  void add(std::optional<Fault> fault, FaultKind kind = FaultKind::kOther);
  /// Adds an error after which the file makes no sense.
  void stop(FaultKind kind, std::uint64_t token, std::string message) {
    add(fatal_at(token, std::move(message)), kind);
  }
  /// Adds a fault of numbers that have been read well, and so calls for no hint about the format.
  void refuse(std::uint64_t token, std::string message, Severity severity = Severity::kError);
  /// The same for an error in the spacing or the spelling of numbers.
  void refuse_layout(FaultKind kind, const Place& place, std::uint64_t case_number, std::string message);

  /// The number of the case that a token belongs to, or 0.
  [[nodiscard]] std::uint64_t case_number_of(std::uint64_t token);

  [[nodiscard]] Fault fault_at(Severity severity, std::uint64_t token, std::string message);
  [[nodiscard]] Fault fatal_at(std::uint64_t token, std::string message) {
    return fault_at(Severity::kFatal, token, std::move(message));
  }

  const Batch& batch;
  const std::size_t most_errors;
  Locator locator;

 private:
  std::vector<Fault> faults_;
  bool is_sorted_ = true;
  std::vector<std::uint64_t> case_ends_;  ///< the token after each case; made when first needed
};

}  // namespace loyd
