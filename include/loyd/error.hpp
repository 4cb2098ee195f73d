#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace loyd {

/// What the library throws, apart from std::bad_alloc. `what()` is the message that the program would print.
class Error : public std::runtime_error {
 public:
  enum class Kind : std::uint8_t {
    kBadData,  ///< a board is no permutation, a file is malformed or damaged
    kFailure,  ///< the job could not be done: a wrong option, an I/O error
  };

  Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}

  [[nodiscard]] Kind kind() const noexcept { return kind_; }

 private:
  Kind kind_;
};

}  // namespace loyd
