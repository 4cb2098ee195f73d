// Who may use a file that replaces another.
#pragma once

#include "files/descriptor.hpp"

namespace loyd {

/// Gives `file` the mode and the access control list of the old file, and its owner and group where that is allowed.
/// If the group changes, it gets only the rights that its members are sure to have had.
void copy_permissions(const std::string& old_path, const struct stat& old, const Descriptor& file);

}  // namespace loyd
