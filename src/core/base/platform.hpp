// Hints to Linux about memory and CPUs. Elsewhere, and with LOYD_POSIX_ONLY, they do nothing.
#pragma once

#include <cstddef>

namespace loyd {

constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;

/// Lets the chunks' buffers come from the heap and stay there, since unmapping each would cost a tenth of the time of a
/// large board.
void keep_freed_memory();

/// Moves the calling thread off a CPU, if it is there and may be elsewhere. It stays free to come back.
void step_aside_from(int cpu);
/// The CPU that the calling thread runs on, or -1 if that is unknown.
int current_cpu();

void prefer_huge_pages(void* memory, std::size_t bytes);

}  // namespace loyd
