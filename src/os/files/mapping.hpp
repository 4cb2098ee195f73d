// A file in memory, with a page of zeros on each side for the kernels to read into.
#pragma once

#include <memory>
#include <string_view>

#include "files/descriptor.hpp"

namespace loyd {

struct MappingGuard;

class Mapping {
 public:
  /// Null if the file cannot be mapped. The first call installs a handler for SIGBUS, which turns the lost pages of a
  /// file that shrinks into zeros; so only the program maps files, and the library does not.
  static std::shared_ptr<Mapping> map(const Descriptor& file, std::size_t size);

  Mapping(Descriptor file, std::size_t size);
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping();

  [[nodiscard]] std::string_view text() const { return {text_, size_}; }

  /// Takes the page faults of a piece at once. The CPU cannot fetch ahead into a page that is not mapped yet.
  static void load(std::string_view piece);
  /// Keeps the resident size flat: to be called for each piece of the text once it has been read.
  void release(std::string_view piece) const;

  [[nodiscard]] bool has_shrunk() const;

 private:
  Descriptor file_;
  std::size_t size_;
  void* reserved_ = nullptr;
  std::size_t reserved_bytes_;
  char* text_ = nullptr;
  MappingGuard* guard_ = nullptr;
};

}  // namespace loyd
