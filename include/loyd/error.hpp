#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

namespace loyd {

/// What the library throws, apart from std::bad_alloc. `what()` is the message that the program would print.
class Error : public std::runtime_error {
 public:
  enum class Kind : std::uint8_t {
    kBadData,  ///< a board is no permutation, a file is malformed or damaged
    kFailure,  ///< the job could not be done: a wrong option, an I/O error
  };

  /// The numbers count from 1. A 0 or an empty name means that the error has no such place.
  struct Place {
    std::string file;
    std::uint64_t line = 0;
    std::uint64_t column = 0;
    std::uint64_t case_number = 0;
  };

  Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  Error(Kind kind, const std::string& message, Place place, int system_error = 0)
      : std::runtime_error(message), kind_(kind), place_(std::move(place)), system_error_(system_error) {}

  [[nodiscard]] Kind kind() const noexcept { return kind_; }
  [[nodiscard]] const Place& place() const noexcept { return place_; }
  /// The errno of the system call that failed, or 0.
  [[nodiscard]] int system_error() const noexcept { return system_error_; }

 private:
  Kind kind_;
  Place place_;
  int system_error_ = 0;
};

}  // namespace loyd
