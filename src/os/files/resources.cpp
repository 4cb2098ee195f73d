#include "files/resources.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <thread>

#include "base/text.hpp"
#include "files/descriptor.hpp"

namespace loyd {
namespace {

std::string read_setting(const std::string& path) { return std::string(without_ends(text_of_file(path), "\n")); }

/// What one control group allows: bytes of memory, or CPUs rounded up.
std::optional<std::uint64_t> limit_of_group(const std::string& controller, const std::string& folder,
                                            bool is_version_2) {
  if (controller == "memory")
    return parse_unsigned(read_setting(folder + (is_version_2 ? "/memory.max" : "/memory.limit_in_bytes")));
  const std::string setting =
      is_version_2 ? read_setting(folder + "/cpu.max")
                   : read_setting(folder + "/cpu.cfs_quota_us") + ' ' + read_setting(folder + "/cpu.cfs_period_us");
  const auto words = split_at(setting, " ");
  const std::uint64_t quota = parse_unsigned(words.front()).value_or(0);
  const std::uint64_t period = parse_unsigned(words.back()).value_or(0);
  if (quota == 0 || period == 0) return std::nullopt;
  return (quota + period - 1) / period;
}

/// `amount`, or less if the control groups of this process allow less.
std::uint64_t within_cgroups(const std::string& controller, std::uint64_t amount) {
  return std::min(amount,
                  cgroup_limit(controller, read_setting("/proc/self/cgroup"), "/sys/fs/cgroup").value_or(amount));
}

std::uint64_t address_space_limit() {
  rlimit all{RLIM_INFINITY};
  rlimit data{RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &all);
  getrlimit(RLIMIT_DATA, &data);
  return std::min(all.rlim_cur, data.rlim_cur);
}

}  // namespace

unsigned affordable_threads(unsigned wanted) {
  // A thread's stack and its heap reserve 72 MiB under glibc, so this leaves the work about three quarters.
  constexpr std::uint64_t kBytesPerThread = std::uint64_t{256} << 20;
  return std::max(1U, static_cast<unsigned>(std::min<std::uint64_t>(wanted, address_space_limit() / kBytesPerThread)));
}

std::optional<std::uint64_t> cgroup_limit(const std::string& controller, const std::string& membership,
                                          const std::string& mount) {
  std::optional<std::uint64_t> tightest;
  for (const std::string_view line : split_at(membership, "\n")) {
    const auto fields = split_at(line, ":");
    if (fields.size() < 3) continue;
    const bool is_version_2 = fields[1].empty();
    if (!is_version_2 && std::ranges::count(split_at(fields[1], ","), controller) == 0) continue;
    std::string folder = mount;
    if (!is_version_2) folder.append("/").append(controller);
    // The path may hold colons of its own, as containerd's do.
    for (const std::string_view group : split_at({fields[2].begin(), line.end()}, "/")) {
      folder.append("/").append(group);
      if (const auto limit = limit_of_group(controller, folder, is_version_2))
        tightest = std::min(*limit, tightest.value_or(*limit));
    }
  }
  return tightest;
}

std::size_t usable_memory() {
  const auto physical =
      static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  return within_cgroups("memory", std::min(physical, address_space_limit()));
}

unsigned usable_cpus() {
#if defined(__linux__) && !defined(LOYD_POSIX_ONLY)
  static const auto cpus = static_cast<unsigned>(within_cgroups("cpu", [] {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return std::thread::hardware_concurrency();
    return static_cast<unsigned>(CPU_COUNT(&allowed));
  }()));
#else
  const unsigned cpus = std::thread::hardware_concurrency();
#endif
  return std::max(1U, cpus);
}

}  // namespace loyd
