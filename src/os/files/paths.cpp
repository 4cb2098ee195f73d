#include "files/paths.hpp"

#include <dirent.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <memory>
#include <set>
#include <unordered_set>

#include "files/descriptor.hpp"

namespace loyd {
namespace {

/// The DT_ constant of what a path leads to, or `otherwise`.
int type_behind(const std::string& path, int otherwise = DT_UNKNOWN) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 ? static_cast<int>(IFTODT(status.st_mode)) : otherwise;
}

class FileSearch {
 public:
  explicit FileSearch(const TestNames& names) : names_(names) {}

  void add(const std::string& path) {
    root_.clear();
    if (path == kStandardStream || !is_folder(path)) return add_input({path});
    root_ = path;
    const auto before = std::ssize(inputs_);
    walk(path);
    std::ranges::sort(inputs_.begin() + before, inputs_.end(), {}, &InputPath::path);
    if (std::ssize(inputs_) == before)
      inputs_.push_back({path, Fault{Severity::kFailure, Place(path),
                                     fmt::format("no {} file in this folder", names_.inputs_text())}});
  }

  FoundFiles finish() {
    std::unordered_set<std::string_view> known(spare_answers_.begin(), spare_answers_.end());
    if (!orphans_.empty() || !others_.empty()) {
      for (const InputPath& input : inputs_) known.insert({input.path, input.answer});
    }
    // X.ans and X.out beside X.in are no surprise to anybody, whichever of them the names ask for.
    const auto is_known = [&](const std::string& path) {
      if (known.contains(path)) return true;
      if (!path.ends_with(".ans") && !path.ends_with(".out")) return false;
      const std::string input = path.substr(0, path.rfind('.')) + ".in";
      return known.contains(input) || known.contains(input + ".gz") || known.contains(input + ".zst");
    };
    for (std::vector<std::string>* paths : {&orphans_, &others_}) {
      std::erase_if(*paths, is_known);
      std::ranges::sort(*paths);
      paths->erase(std::unique(paths->begin(), paths->end()), paths->end());
    }
    return {std::move(inputs_), std::move(orphans_), std::move(others_)};
  }

 private:
  /// Follows links to folders, but not one that leads back to a folder above it.
  void walk(const std::string& folder) {
    struct stat status {};
    const int failure = stat(folder.c_str(), &status) == 0 ? 0 : errno;
    if (failure != 0 || !above_.emplace(status.st_dev, status.st_ino).second) {
      inputs_.push_back({folder, system_fault(folder, "search", failure != 0 ? failure : ELOOP), root_});
      return;
    }
    for (const std::string& inner : read_folder(folder)) walk(inner);
    above_.erase({status.st_dev, status.st_ino});
  }

  /// Adds the files in one folder, and returns the folders in it. Most entries tell their type, which spares a call.
  std::vector<std::string> read_folder(const std::string& folder) {
    std::vector<std::string> folders;
    const std::string prefix = folder.ends_with('/') ? folder : folder + '/';
    const std::unique_ptr<DIR, int (*)(DIR*)> listing(opendir(folder.c_str()), closedir);
    while (listing) {
      errno = 0;
      const dirent* entry = readdir(listing.get());
      if (entry == nullptr) break;
      const std::string_view name = entry->d_name;
      if (name == "." || name == ".." || name.starts_with(kHiddenPrefix)) continue;
      std::string path = prefix + entry->d_name;
      // A broken link counts as a file, and is reported when it is opened.
      const int type =
          entry->d_type == DT_LNK || entry->d_type == DT_UNKNOWN ? type_behind(path, DT_REG) : entry->d_type;
      if (type == DT_DIR) {
        folders.push_back(std::move(path));
      } else {
        add_file(std::move(path), type == DT_REG);
      }
    }
    if (errno != 0) inputs_.push_back({folder, system_fault(folder, "search"), root_});
    return folders;
  }

  void add_file(std::string path, bool is_regular) {
    using enum TestNames::Role;
    const std::string_view name = path_below(root_, path);
    const TestNames::Role role = names_.hides(name) ? kOther : names_.role_of(name);
    if (role != kInput) return (role == kAnswer ? orphans_ : others_).push_back(std::move(path));
    // Opening a pipe that nobody writes to would hang.
    std::optional<Fault> failure;
    if (!is_regular) failure = Fault{Severity::kFailure, Place(path), "not a regular file"};
    add_input({std::move(path), std::move(failure), root_});
  }

  void add_input(InputPath input) {
    const std::string_view name = path_below(root_, input.path);
    TestNames::Test test = input.path == kStandardStream ? TestNames::Test{} : names_.test_of(name);
    std::vector<std::string>& answers = test.answers;
    for (std::string& answer : answers) answer.insert(0, input.path, 0, input.path.size() - name.size());
    if (answers.size() > 1) {
      std::stable_partition(answers.begin(), answers.end(), may_exist);
      spare_answers_.insert(spare_answers_.end(), answers.begin() + 1, answers.end());
    }
    if (!answers.empty()) input.answer = std::move(answers.front());
    input.own_folders = test.own_folders;
    inputs_.push_back(std::move(input));
  }

  const TestNames& names_;
  std::string root_;
  std::set<std::pair<dev_t, ino_t>> above_;
  std::vector<InputPath> inputs_;
  std::vector<std::string> spare_answers_;  ///< the further names that the answers to an input may have
  // Until `finish`, these two hold the inputs' answer files too.
  std::vector<std::string> orphans_;
  std::vector<std::string> others_;
};

}  // namespace

FoundFiles find_files(const std::vector<std::string>& paths, const TestNames& names) {
  if (paths.empty()) return {{{std::string(kStandardStream)}}};
  FileSearch search(names);
  for (const std::string& path : paths) search.add(path);
  return search.finish();
}

std::string_view path_below(std::string_view root, std::string_view path) {
  return path.substr(root.empty() || root.ends_with('/') ? root.size() : std::min(root.size() + 1, path.size()));
}

bool is_plain_file(const std::string& path) { return type_behind(path) == DT_REG; }
bool is_folder(const std::string& path) { return type_behind(path) == DT_DIR; }

std::string name_of_folder(const std::string& folder) {
  std::error_code ignored;
  return std::filesystem::absolute(std::filesystem::path(folder) / ".", ignored)
      .lexically_normal()
      .parent_path()
      .filename();
}

bool may_exist(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 || (errno != ENOENT && errno != ENOTDIR);
}

std::optional<std::uint64_t> regular_file_size(const std::string& path) {
  struct stat status {};
  const int result = path == kStandardStream ? fstat(STDIN_FILENO, &status) : stat(path.c_str(), &status);
  return result == 0 && S_ISREG(status.st_mode) ? std::optional<std::uint64_t>(status.st_size) : std::nullopt;
}

std::vector<InputPath> take_shard(std::vector<InputPath> inputs, Shard shard) {
  std::ranges::stable_sort(inputs, {}, &InputPath::path);
  const auto boundary = [&](std::uint64_t parts) {
    return inputs.begin() + static_cast<std::ptrdiff_t>((parts * inputs.size() + shard.count - 1) / shard.count);
  };
  return {boundary(shard.index - 1), boundary(shard.index)};
}

}  // namespace loyd
