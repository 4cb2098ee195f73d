#include "base/platform.hpp"

#include <sched.h>
#include <sys/mman.h>

#if defined(__GLIBC__)
#include <malloc.h>
#endif

namespace loyd {

#if defined(__linux__) && !defined(LOYD_POSIX_ONLY)

void keep_freed_memory() {
#if defined(__GLIBC__)
  mallopt(M_MMAP_THRESHOLD, kHugePageBytes);
  mallopt(M_TOP_PAD, kHugePageBytes);
  mallopt(M_TRIM_THRESHOLD, 128 * kHugePageBytes);
#endif
}

void step_aside_from(int cpu) {
  cpu_set_t allowed;
  if (cpu < 0 || cpu != current_cpu() || sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
  cpu_set_t others = allowed;
  CPU_CLR(static_cast<std::size_t>(cpu), &others);
  if (sched_setaffinity(0, sizeof others, &others) == 0) sched_setaffinity(0, sizeof allowed, &allowed);
}

int current_cpu() { return sched_getcpu(); }

void prefer_huge_pages(void* memory, std::size_t bytes) { madvise(memory, bytes, MADV_HUGEPAGE); }

#else

void keep_freed_memory() {}

void step_aside_from(int /*cpu*/) {}

int current_cpu() { return -1; }

void prefer_huge_pages(void* /*memory*/, std::size_t /*bytes*/) {}

#endif

}  // namespace loyd
