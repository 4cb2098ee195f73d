// The processes that descend from this one, as /proc shows them. Without /proc there seem to be none.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <set>
#include <vector>

namespace loyd {

struct ProcessState {
  pid_t id = 0;
  pid_t parent = 0;
  double own_seconds = 0;       ///< of CPU time, in all its threads
  double children_seconds = 0;  ///< of the children that it has waited for
  std::uint64_t resident_bytes = 0;
};

/// Makes this process the parent of each descendant that loses its own, so that none can slip away. Only Linux can.
void adopt_orphans();

class Descendants {
 public:
  /// Calls must follow each other closely, since a process id that was no descendant's last time is not read again.
  std::vector<ProcessState> list();

 private:
  std::set<pid_t> strangers_ = {0};  ///< the processes that are no descendants
};

/// Whether some thread of the process runs, or waits only for a CPU or a disk.
bool is_at_work(const ProcessState& process);

/// What these processes hold together. A page that several of them share counts once.
std::uint64_t joint_memory(const std::vector<ProcessState>& processes);

}  // namespace loyd
