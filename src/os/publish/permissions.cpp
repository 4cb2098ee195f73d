#include "publish/permissions.hpp"

#include <unistd.h>

#include <memory>

#include "base/fault.hpp"

#if defined(__linux__) && !defined(LOYD_POSIX_ONLY)
#include <acl/libacl.h>
#endif

namespace loyd {
namespace {

/// Some file systems have no permissions to set.
void check_permissions_set(int result, const Descriptor& file) {
  if (result != 0 && errno != EPERM && errno != ENOTSUP) fail_system(file.name(), "keep the permissions");
}

#if defined(__linux__) && !defined(LOYD_POSIX_ONLY)

/// Leaves the owning group only the rights that all groups and all others have.
void narrow_owning_group(acl_t list) {
  acl_permset_t owning_group = nullptr;
  acl_entry_t entry = nullptr;
  for (int which = ACL_FIRST_ENTRY; acl_get_entry(list, which, &entry) == 1; which = ACL_NEXT_ENTRY) {
    acl_tag_t tag = ACL_UNDEFINED_TAG;
    acl_permset_t rights = nullptr;
    acl_get_tag_type(entry, &tag);
    acl_get_permset(entry, &rights);
    // Entries are sorted by tag, which puts the owning group before the two kinds that limit it.
    if (tag == ACL_GROUP_OBJ) owning_group = rights;
    if (tag != ACL_GROUP && tag != ACL_OTHER) continue;
    for (const acl_perm_t right : std::initializer_list<acl_perm_t>{ACL_READ, ACL_WRITE, ACL_EXECUTE}) {
      if (acl_get_perm(rights, right) == 0) acl_delete_perm(owning_group, right);
    }
  }
}

/// Returns whether the old file has more in its list than its mode. If not, the copy still ousts the default list that
/// the new file may have from its folder.
bool copy_access_list(const std::string& old_path, const Descriptor& file, bool keeps_group) {
  const std::unique_ptr<std::remove_pointer_t<acl_t>, int (*)(void*)> list(
      acl_get_file(old_path.c_str(), ACL_TYPE_ACCESS), acl_free);
  if (!list && errno == ENOTSUP) return false;
  if (!list) fail_system(file.name(), "keep the permissions");
  if (!keeps_group) narrow_owning_group(list.get());
  const bool is_extended = acl_equiv_mode(list.get(), nullptr) != 0;
  const int result = acl_set_fd(file.number(), list.get());
  if (result != 0 && is_extended) fail_system(file.name(), "keep the permissions");
  check_permissions_set(result, file);
  return is_extended;
}

#else

bool copy_access_list(const std::string& /*old_path*/, const Descriptor& /*file*/, bool /*keeps_group*/) {
  return false;
}

#endif

}  // namespace

void copy_permissions(const std::string& old_path, const struct stat& old, const Descriptor& file) {
  // Only root can give a file away; others can often still keep its group.
  const bool keeps_group = fchown(file.number(), old.st_uid, old.st_gid) == 0 ||
                           fchown(file.number(), static_cast<uid_t>(-1), old.st_gid) == 0 ||
                           file.status().st_gid == old.st_gid;
  const bool has_list = copy_access_list(old_path, file, keeps_group);
  mode_t mode = old.st_mode & 07777;
  if (!keeps_group) mode &= ~mode_t{S_ISGID};
  // With a list, the group's bits of the mode are the list's mask, which must stay.
  if (!keeps_group && !has_list) mode &= ~mode_t{S_IRWXG} | (mode & S_IRWXO) << 3;
  check_permissions_set(fchmod(file.number(), mode), file);
}

}  // namespace loyd
