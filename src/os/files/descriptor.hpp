// An open file, whose failures are thrown with its name.
#pragma once

#include <sys/stat.h>

#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace loyd {

constexpr std::string_view kStandardStream = "-";

/// The name of an input or output in messages.
std::string input_name(const std::string& path);
std::string output_name(const std::string& path);

/// Writes all bytes, even to a non-blocking pipe, or returns false and sets errno. It takes no memory.
bool write_all(int number, std::string_view bytes);

/// All of a short file, such as one of /proc, or as much of it as can be read.
std::string text_of_file(const std::string& path);

class Descriptor {
 public:
  Descriptor() = default;
  /// Takes over `number`, and closes it in the end.
  Descriptor(int number, std::string name) : number_(number), name_(std::move(name)) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)), name_(std::move(other.name_)) {}
  Descriptor& operator=(Descriptor other) noexcept;
  Descriptor(const Descriptor&) = delete;
  ~Descriptor();

  /// "-" is standard input.
  static Descriptor open_input(const std::string& path);
  static Descriptor standard_output();

  [[nodiscard]] int number() const { return number_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] struct stat status() const;

  /// Returns 0 only at the end.
  [[nodiscard]] std::size_t read(std::span<char> into) const;
  void write(std::string_view bytes) const;
  /// Every output must end with this call, since NFS may report a full disk or quota only here.
  void close();

 private:
  int number_ = -1;
  std::string name_;
};

}  // namespace loyd
