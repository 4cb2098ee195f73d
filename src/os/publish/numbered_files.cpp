#include "publish/numbered_files.hpp"

#include <algorithm>
#include <cstdio>
#include <fstream>

namespace loyd {
namespace {

namespace fs = std::filesystem;

bool have_same_bytes(const fs::path& first, const fs::path& second) {
  std::error_code error;
  if (!fs::is_regular_file(first, error) || fs::file_size(first, error) != fs::file_size(second, error)) return false;
  std::ifstream first_stream(first, std::ios::binary);
  std::ifstream second_stream(second, std::ios::binary);
  using Bytes = std::istreambuf_iterator<char>;
  return first_stream && second_stream && std::equal(Bytes(first_stream), Bytes(), Bytes(second_stream), Bytes());
}

}  // namespace

OutputFile& NumberedFiles::add(std::uint64_t number, std::string_view suffix) {
  std::optional<OutputFile>& file = newest_[std::string(suffix)];
  if (file) file->finish();
  for (; digits_ < std::to_string(number).size(); ++digits_) {
    for (const fs::path& entry : entries_of(hidden_folder(), hidden_folder())) {
      const fs::path wider = entry.parent_path() / ('0' + entry.filename().native());
      if (with_clean_up_delayed([&] { return std::rename(entry.c_str(), wider.c_str()); }) != 0)
        fail_system(wider.native(), "write");
    }
  }
  return file.emplace(folder_.create(fmt::format("{:0{}}{}", number, digits_, suffix)));
}

/// Throws if `old` is a numbered file that the new set lacks. If the set has the very same file, it drops its copy.
void NumberedFiles::require_part_of_set(const fs::path& old) const {
  const std::string name = old.filename();
  const std::size_t dot = name.find('.');
  if (dot == std::string::npos || !newest_.contains(name.substr(dot)) || !parse_unsigned(name.substr(0, dot))) return;
  if (!have_same_bytes(old, folder_.path(name)))
    fail_with(Status::kFailure, old.native(),
              "this file is not part of the new set; remove it, or choose another folder");
  fs::remove(folder_.path(name));
}

void NumberedFiles::commit() {
  for (auto& [suffix, file] : newest_) file->finish();
  folder_.commit();
}

}  // namespace loyd
