#include "publish/staged_folder.hpp"

#include "files/paths.hpp"

namespace loyd {
namespace {

namespace fs = std::filesystem;

fs::path resolved(const std::string& name) {
  std::error_code error;
  const fs::path path = name.empty() ? fs::path() : fs::weakly_canonical(fs::absolute(name), error);
  if (path.empty()) fail_system(name, "make the folder", error ? error.value() : EINVAL);
  return path.has_filename() ? path : path.parent_path();
}

fs::path nearest_folder(fs::path path, const std::string& name) {
  std::error_code ignored;
  while (!fs::exists(fs::symlink_status(path, ignored))) path = path.parent_path();
  if (!is_folder(path)) fail_system(name, "make the folder", ENOTDIR);
  return path;
}

/// Adds the entries of a staged folder, of which `name` stands for the target. A folder that the target has too is
/// merged with that.
void add_drafts(const fs::path& staged, const fs::path& target, const fs::path& name, std::vector<Draft>& drafts) {
  for (const fs::path& entry : entries_of(staged, name)) {
    const fs::path last = entry.filename();
    if (is_folder(target / last) && is_folder(entry)) {
      add_drafts(entry, target / last, name / last, drafts);
    } else {
      drafts.push_back({entry, target / last, name / last});
    }
  }
}

}  // namespace

std::vector<fs::path> entries_of(const fs::path& folder, const std::string& name) {
  std::error_code error;
  std::vector<fs::path> entries;
  for (fs::directory_iterator each(folder, error); !error && each != fs::directory_iterator(); each.increment(error))
    entries.push_back(each->path());
  if (error) fail_system(name, "search", error.value());
  return entries;
}

StagedFolder::StagedFolder(std::string name, OldEntryCheck check)
    : name_(std::move(name)),
      check_(std::move(check)),
      target_(resolved(name_)),
      base_(nearest_folder(target_, name_)),
      hidden_(base_) {
  if (!create_folder(hidden_.path(), 0700)) fail_system(name_, "write");
  if (!check_) check_old_entries();
}

/// The hidden files of running commands, this one's among them, do not count.
void StagedFolder::check_old_entries() const {
  if (nearest_folder(target_, name_) != target_) return;
  for (const fs::path& entry : entries_of(target_, name_)) {
    if (entry.filename().native().starts_with(kHiddenPrefix)) continue;
    if (!check_) fail_with(Status::kFailure, name_, "the folder is not empty; remove it, or choose another");
    check_(entry.filename());
  }
}

fs::path StagedFolder::staged(const fs::path& folder) const {
  return (hidden_.path() / folder.lexically_relative(base_)).lexically_normal();
}

std::string StagedFolder::path(std::string_view relative) const {
  const fs::path path = staged(target_) / relative;
  for (std::size_t end = hidden_.path().size(); (end = path.native().find('/', end + 1)) != std::string::npos;) {
    if (!create_folder(path.native().substr(0, end), 0777) && errno != EEXIST) fail_system(name_, "make the folder");
  }
  return path;
}

OutputFile StagedFolder::create(std::string_view relative) const {
  return OutputFile(create_file(path(relative), 0666, final_path(relative)));
}

void StagedFolder::write(std::string_view relative, std::string_view text) const {
  OutputFile file = create(relative);
  file.write(text);
  file.finish();
}

// A new folder takes one rename. One that exists gets the entries, as it may be a mount point or the current folder of
// a shell.
void StagedFolder::commit() {
  fs::path folder;
  std::optional<FolderLock> lock;
  // Another run may make a nearer folder while this one waits for its turn.
  for (fs::path nearest; (nearest = nearest_folder(target_, name_)) != folder;) lock.emplace(folder = nearest);
  check_old_entries();
  std::vector<Draft> drafts;
  add_drafts(staged(folder), folder, name_, drafts);
  // Above the target there is one draft, a folder with all the rest in it. Messages call it by the target's name.
  if (folder != target_ && !drafts.empty()) drafts.front().name = name_;
  publish_all(drafts, OldFiles::kKeep);
}

}  // namespace loyd
