#include "publish/numbered_files.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <fstream>

#include "files/paths.hpp"

namespace loyd {
namespace {

namespace fs = std::filesystem;

bool have_same_bytes(const fs::path& first, const fs::path& second) {
  std::error_code error;
  if (!is_plain_file(first) || fs::file_size(first, error) != fs::file_size(second, error)) return false;
  std::ifstream first_stream(first, std::ios::binary);
  std::ifstream second_stream(second, std::ios::binary);
  using Bytes = std::istreambuf_iterator<char>;
  return first_stream && second_stream && std::equal(Bytes(first_stream), Bytes(), Bytes(second_stream), Bytes());
}

std::string numbered_name(const NamePattern& pattern, std::uint64_t number, std::size_t digits) {
  return pattern.with(fmt::format("{:0{}}", number, digits));
}

}  // namespace

OutputFile& NumberedFiles::add(std::uint64_t number, const NamePattern& pattern, const std::string& subfolder) {
  std::optional<OutputFile>& file = newest_[pattern];
  if (file) file->finish();
  while (digits_ < std::to_string(number).size()) widen_numbers();
  has_subfolders_ = has_subfolders_ || !subfolder.empty();
  files_.emplace_back(NamePattern{fs::path(subfolder) / pattern.before, pattern.after}, number);
  return file.emplace(folder_.create(numbered_name(files_.back().first, number, digits_)));
}

/// Renames all files so far, to give their numbers one digit more.
void NumberedFiles::widen_numbers() {
  for (const auto& [pattern, number] : files_) {
    const std::string wider = numbered_name(pattern, number, digits_ + 1);
    fs::path from = folder_.path(numbered_name(pattern, number, digits_));
    const std::string to = folder_.path(wider);
    if (with_clean_up_delayed([&] { return std::rename(from.c_str(), to.c_str()); }) != 0)
      fail_system(folder_.final_path(wider), "write");
    // A folder that has the number in its name goes with its last file.
    for (from = from.parent_path(); rmdir(from.c_str()) == 0;) from = from.parent_path();
  }
  ++digits_;
}

/// Throws if `old` is a numbered file that the new set lacks, or a folder with one. If the set has the very same file,
/// it drops its copy.
void NumberedFiles::require_part_of_set(const std::string& old) const {
  const std::string path = folder_.final_path(old);
  bool may_hold_some = false;
  for (const auto& [pattern, newest] : newest_) {
    const auto depth = std::ranges::count(pattern.text(), '/') + (has_subfolders_ ? 1 : 0);
    may_hold_some = may_hold_some || std::ranges::count(old, '/') < depth;
    const std::optional<NamePattern::Match> match = pattern.match(old);
    if (!match || !parse_unsigned(match->stem)) continue;
    const std::string_view subfolder = match->folder.substr(0, match->folder.size() - 1);
    if (!subfolder.empty() && !(has_subfolders_ && parse_unsigned(subfolder))) continue;
    // Under the pattern %, a numbered subfolder is named like a file of the set.
    if (has_subfolders_ && is_folder(path)) continue;
    if (!have_same_bytes(path, folder_.path(old)))
      fail_with(Status::kFailure, path, "this file is not part of the new set; remove it, or choose another folder");
    fs::remove(folder_.path(old));
    return;
  }
  if (!may_hold_some || access((path + '/').c_str(), R_OK) != 0) return;
  for (const fs::path& entry : entries_of(path, path)) require_part_of_set(old / entry.filename());
}

void NumberedFiles::commit() {
  for (auto& [pattern, file] : newest_) file->finish();
  folder_.commit();
}

}  // namespace loyd
