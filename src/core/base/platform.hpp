// The calls that only Linux has, each with a POSIX fall-back. Defining LOYD_POSIX_ONLY selects the fall-backs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace loyd {

constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;

/// The CPUs that this process may use: its affinity, within its control groups' quota.
unsigned usable_cpus();

/// `wanted`, or fewer if so many threads would leave too little of a limited address space for the work itself.
unsigned affordable_threads(unsigned wanted);

/// The tightest CPU quota, rounded up, of the groups that `membership` lists in the form of /proc/self/cgroup.
std::optional<unsigned> cgroup_cpu_quota(const std::string& membership, const std::string& mount);

/// The bytes that this process may use: the physical memory, within its own limits and those of its control groups.
std::size_t usable_memory();

/// The tightest memory limit of those groups.
std::optional<std::uint64_t> cgroup_memory_limit(const std::string& membership, const std::string& mount);

/// Lets the chunks' buffers come from the heap and stay there, since unmapping each would cost a tenth of the time of a
/// large board.
void keep_freed_memory();

/// Moves the calling thread off a CPU, if it is there and may be elsewhere. It stays free to come back.
void step_aside_from(int cpu);
/// -1 if unknown.
int current_cpu();

void prefer_huge_pages(void* memory, std::size_t bytes);

/// Stops pages of a mapped file from counting as resident. They stay readable.
void release_file_pages(const void* memory, std::size_t bytes);

void enlarge_pipe(int descriptor);

/// Opens a new file that has no name yet, and so vanishes with the process. Returns -1 where that cannot be done.
int open_unnamed_file(const std::string& folder);

/// Gives such a file a name that is not in use. Sets errno on failure. It takes no memory.
bool name_file(int descriptor, const std::string& path);

}  // namespace loyd
