#include "solution/descendants.hpp"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "base/fault.hpp"
#include "files/descriptor.hpp"

#if defined(__linux__) && !defined(LOYD_POSIX_ONLY)
#include <sys/prctl.h>
#endif

namespace loyd {
namespace {

/// A "stat" file from its third field on, or nothing if the process is gone. The second field is the program's name in
/// brackets, which may hold anything.
std::string stat_from_state(const std::string& path) {
  const std::string text = text_of_file(path);
  const std::size_t name_end = text.rfind(") ");
  return name_end == std::string::npos ? "" : text.substr(name_end + 2);
}

std::optional<ProcessState> state_of_process(pid_t id) {
  // The fields as proc(5) numbers them. Each time in user mode is followed by that in the kernel.
  enum Field : std::uint8_t { kState = 3, kParent = 4, kOwnTime = 14, kChildrenTime = 16, kResidentPages = 24 };
  const std::string line = stat_from_state(fmt::format("/proc/{}/stat", id));
  const auto fields = split_at(line, " ");
  if (fields.size() <= kResidentPages - kState) return std::nullopt;
  const auto number = [&](std::size_t field) { return parse_unsigned(fields[field - kState]).value_or(0); };
  const auto seconds = [&](std::size_t field) {
    return static_cast<double>(number(field) + number(field + 1)) / static_cast<double>(sysconf(_SC_CLK_TCK));
  };
  return ProcessState{id, static_cast<pid_t>(number(kParent)), seconds(kOwnTime), seconds(kChildrenTime),
                      number(kResidentPages) * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE))};
}

std::vector<pid_t> ids_in(const std::string& folder) {
  std::vector<pid_t> ids;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error); !error && entry != end(entry);
       entry.increment(error)) {
    if (const auto id = parse_unsigned(entry->path().filename().native())) ids.push_back(static_cast<pid_t>(*id));
  }
  return ids;
}

/// Each page counts for its share among the processes that have it.
std::uint64_t proportional_bytes(pid_t id) {
  std::ifstream totals(fmt::format("/proc/{}/smaps_rollup", id));
  std::uint64_t kibibytes = 0;
  for (std::string word; totals >> word;) {
    if (word == "Pss:") totals >> kibibytes;
  }
  return kibibytes << 10;
}

}  // namespace

void adopt_orphans() {
#if defined(__linux__) && !defined(LOYD_POSIX_ONLY)
  prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
}

std::vector<ProcessState> Descendants::list() {
  std::set<pid_t> family = {getpid()};
  std::set<pid_t> strangers = {0};
  std::vector<ProcessState> undecided;
  for (const pid_t id : ids_in("/proc")) {
    if (strangers_.contains(id)) {
      strangers.insert(id);
    } else if (const auto state = family.contains(id) ? std::nullopt : state_of_process(id)) {
      undecided.push_back(*state);
    }
  }
  std::vector<ProcessState> found;
  const auto decide_by_parent = [&](const ProcessState& state) {
    if (strangers.contains(state.parent)) return strangers.insert(state.id).second;
    if (!family.contains(state.parent)) return false;
    found.push_back(state);
    return family.insert(state.id).second;
  };
  // Process ids wrap around, so a child may come before its parent.
  while (std::erase_if(undecided, decide_by_parent) > 0) continue;
  strangers_ = std::move(strangers);
  return found;
}

bool is_at_work(const ProcessState& process) {
  return std::ranges::any_of(ids_in(fmt::format("/proc/{}/task", process.id)), [&](pid_t thread) {
    const std::string state = stat_from_state(fmt::format("/proc/{}/task/{}/stat", process.id, thread));
    return state.starts_with('R') || state.starts_with('D');
  });
}

std::uint64_t joint_memory(const std::vector<ProcessState>& processes) {
  if (processes.size() == 1) return processes.front().resident_bytes;
  std::uint64_t bytes = 0;
  for (const ProcessState& process : processes) bytes += proportional_bytes(process.id);
  return bytes;
}

}  // namespace loyd
