// From the paths on a command line to the files that they stand for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/fault.hpp"
#include "files/test_names.hpp"

namespace loyd {

struct InputPath {
  std::string path;
  std::optional<Fault> failure;  ///< why a folder gave no files; reported in its turn
  std::string root;              ///< the folder under which it was found; empty if it was named itself
  std::string answer;            ///< its answer file, which may be missing; empty if the names give it none
  unsigned own_folders = 0;      ///< how many of the last folders of its path belong to this test alone
};

/// The names of the program's own unfinished files and folders start with this. No search finds them.
constexpr std::string_view kHiddenPrefix = ".loyd-";

struct FoundFiles {
  std::vector<InputPath> inputs;
  // The rest of the files under the folders, apart from the inputs' answer files, sorted as bytes.
  std::vector<std::string> orphans;  ///< named like answer files
  std::vector<std::string> others;
};

/// A folder stands for the inputs under it, sorted as bytes. No paths at all stand for standard input. Where the names
/// allow an input several answer files, it gets the first that exists, or else the first.
FoundFiles find_files(const std::vector<std::string>& paths, const TestNames& names = {});

/// The part of a path that lies below the folder under which it was found.
std::string_view path_below(std::string_view root, std::string_view path);

/// False for a link that leads nowhere, and true for a file that cannot be examined.
bool may_exist(const std::string& path);

// Both follow links, and are false for what cannot be examined.
bool is_plain_file(const std::string& path);
bool is_folder(const std::string& path);

/// The last step of a folder's path, also where that is "." or ends in a slash.
std::string name_of_folder(const std::string& folder);

/// Empty for a pipe, a device or a missing file. "-" is standard input.
std::optional<std::uint64_t> regular_file_size(const std::string& path);

struct Shard {
  std::uint64_t index = 1;  ///< from 1
  std::uint64_t count = 1;
};

/// The shard's files, which follow each other in the sorted list. Shards differ in size by one file at most.
std::vector<InputPath> take_shard(std::vector<InputPath> inputs, Shard shard);

}  // namespace loyd
