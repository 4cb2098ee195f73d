// The calls on files that only Linux has, each with a POSIX fall-back. Defining LOYD_POSIX_ONLY selects the fall-backs.
#pragma once

#include <cstddef>
#include <string>

namespace loyd {

/// Stops pages of a mapped file from counting as resident. They stay readable.
void release_file_pages(const void* memory, std::size_t bytes);

void enlarge_pipe(int descriptor);

/// Opens a new file that has no name yet, and so vanishes with the process. Returns -1 where that cannot be done.
int open_unnamed_file(const std::string& folder);

/// Gives such a file a name that is not in use. Sets errno on failure. It takes no memory.
bool name_file(int descriptor, const std::string& path);

}  // namespace loyd
