// Errors and warnings with their places. Inside the pipeline they travel as data; elsewhere they are thrown.
#pragma once

#include <fmt/format.h>

#include <cerrno>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

#include "base/text.hpp"

namespace loyd {

/// The exit statuses; a larger one outranks a smaller.
enum class Status : std::uint8_t { kOk = 0, kBadData = 1, kFailure = 2 };

enum class Severity : std::uint8_t {
  kWarning,
  kError,    ///< bad data, after which `validate` can read on
  kFatal,    ///< bad data, after which the file makes no sense
  kFailure,  ///< the job could not be done
};

/// What `validate` counts files by. A fault of numbers that have been read well needs no kind to count as a broken
/// bound.
enum class FaultKind : std::uint8_t {
  kOther,
  kCarriageReturn,
  kFinalNewline,
  kSpacing,
  kEmptyLine,
  kSpelling,  ///< of a number
  kLineLength,
  kBadNumber,  ///< a word that is no value, or a tile that is out of range or repeated
  kEnding,     ///< the file is cut short, or goes on after its end
  kDuplicate,
};

/// The numbers count from 1; 0 and an empty name mean that there is none.
struct Place {
  Place() = default;
  explicit Place(std::string_view name, std::uint64_t line_number = 0, std::uint64_t column_number = 0)
      : file(name), line(line_number), column(column_number) {}

  std::string file;
  std::uint64_t line = 0;
  std::uint64_t column = 0;
  std::uint64_t case_number = 0;

  [[nodiscard]] Place in_case(std::uint64_t number) const {
    Place place = *this;
    place.case_number = number;
    return place;
  }

  /// A place with no line stands for the whole file, and comes last.
  [[nodiscard]] bool is_before(const Place& other) const {
    return std::pair(line - 1, column) < std::pair(other.line - 1, other.column);
  }
};

struct Fault {
  Severity severity = Severity::kFatal;
  Place place;
  std::string message;
  /// False if the numbers make sense, and only their spelling or a bound is at fault.
  bool is_in_content = true;
  int system_error = 0;  ///< the errno of the system call that failed, if one did
  FaultKind kind = FaultKind::kOther;

  [[nodiscard]] bool is_warning() const { return severity == Severity::kWarning; }
  [[nodiscard]] bool ends_file() const { return severity >= Severity::kFatal; }
  [[nodiscard]] Status status() const;
  /// "big.in:48213:7: error: case 9643: tile 12 appears twice"
  [[nodiscard]] std::string text() const;
};

class FaultError : public std::runtime_error {
 public:
  explicit FaultError(Fault fault) : std::runtime_error(fault.text()), fault_(std::move(fault)) {}

  [[nodiscard]] const Fault& fault() const { return fault_; }

 private:
  Fault fault_;
};

inline void throw_if_any(const std::optional<Fault>& fault) {
  if (fault) throw FaultError(*fault);
}

/// The fault that `action` throws, if it does.
template <class Action>
std::optional<Fault> fault_of(const Action& action) try {
  action();
  return std::nullopt;
} catch (const FaultError& error) {
  return error.fault();
}

/// Throws a fault of a whole file.
[[noreturn]] void fail_with(Status status, std::string_view file, const std::string& message);

/// Throws a failure that has no place, such as a wrong option.
template <class... Arguments>
[[noreturn]] void fail(fmt::format_string<Arguments...> message, Arguments&&... arguments) {
  fail_with(Status::kFailure, "", fmt::format(message, std::forward<Arguments>(arguments)...));
}

/// "a.in: error: cannot open: Permission denied"
Fault system_fault(std::string_view file, std::string_view action, int error = errno);

[[noreturn]] void fail_system(std::string_view file, std::string_view action, int error = errno);

}  // namespace loyd
