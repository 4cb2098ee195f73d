#include "base/fault.hpp"

#include <system_error>

namespace loyd {

Status Fault::status() const {
  if (is_warning()) return Status::kOk;
  return severity == Severity::kFailure ? Status::kFailure : Status::kBadData;
}

std::string Fault::text() const {
  std::string text = place.file.empty() ? "loyd" : escape(place.file);
  if (place.line != 0) text += fmt::format(":{}:{}", place.line, place.column);
  text += is_warning() ? ": warning: " : ": error: ";
  if (place.case_number != 0) text += fmt::format("case {}: ", place.case_number);
  return text + message;
}

void fail_with(Status status, std::string_view file, const std::string& message) {
  throw FaultError({status == Status::kFailure ? Severity::kFailure : Severity::kFatal, Place(file), message});
}

Fault system_fault(std::string_view file, std::string_view action, int error) {
  return {Severity::kFailure, Place(file), fmt::format("cannot {}: {}", action, std::generic_category().message(error)),
          true, error};
}

void fail_system(std::string_view file, std::string_view action, int error) {
  throw FaultError(system_fault(file, action, error));
}

}  // namespace loyd
