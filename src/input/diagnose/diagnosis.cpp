#include "diagnose/diagnosis.hpp"

#include <algorithm>

namespace loyd {

std::vector<Fault>& Diagnosis::faults() {
  if (std::exchange(is_sorted_, true)) return faults_;
  std::ranges::stable_sort(faults_, [](const Fault& first, const Fault& second) {
    return first.place.is_before(second.place) ||
           (!second.place.is_before(first.place) && !first.ends_file() && second.ends_file());
  });
  const auto last = std::ranges::find_if(faults_, &Fault::ends_file);
  if (last != faults_.end()) faults_.erase(last + 1, faults_.end());
  return faults_;
}

void Diagnosis::add(std::optional<Fault> fault, FaultKind kind) {
  if (!fault) return;
  if (fault->kind == FaultKind::kOther) fault->kind = kind;
  faults_.push_back(std::move(*fault));
  is_sorted_ = false;
}

void Diagnosis::refuse(std::uint64_t token, std::string message, Severity severity) {
  Fault fault = fault_at(severity, token, std::move(message));
  fault.is_in_content = false;
  add(std::move(fault));
}

void Diagnosis::refuse_layout(FaultKind kind, const Place& place, std::uint64_t case_number, std::string message) {
  add(Fault{Severity::kError, place.in_case(case_number), std::move(message), false}, kind);
}

std::uint64_t Diagnosis::case_number_of(std::uint64_t token) {
  if (batch.unfinished && token >= batch.unfinished->first_token) return batch.unfinished->number;
  if (token == 0 && batch.framing().format->starts_with_count) return 0;
  if (case_ends_.empty()) batch.for_each_case([this](const Case& each) { case_ends_.push_back(each.end_token); });
  const auto index = static_cast<std::size_t>(std::ranges::upper_bound(case_ends_, token) - case_ends_.begin());
  return index < case_ends_.size() ? batch.cases_before + index + 1 : 0;
}

Fault Diagnosis::fault_at(Severity severity, std::uint64_t token, std::string message) {
  return {severity, locator.place(token).in_case(case_number_of(token)), std::move(message)};
}

}  // namespace loyd
