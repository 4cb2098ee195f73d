// Files for a test.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace loyd::test {

std::string read_file(const std::string& path);

/// Without their line ends.
std::vector<std::string> lines_of(const std::string& text);

/// A new folder, which goes with all that it holds.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string path(std::string_view name) const { return path_ + '/' + std::string(name); }

  /// Makes the folders above it too. Returns its path.
  std::string write(std::string_view name, std::string_view content) const;  // NOLINT(modernize-use-nodiscard)
  [[nodiscard]] std::string read(std::string_view name) const { return read_file(path(name)); }
  /// All files at any depth, hidden ones too, sorted.
  [[nodiscard]] std::vector<std::string> names() const;

 private:
  std::string path_;
};

}  // namespace loyd::test
