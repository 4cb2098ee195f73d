// A set of numbered files in a folder, of which none appears until all are written.
#pragma once

#include <map>

#include "publish/staged_folder.hpp"

namespace loyd {

class NumberedFiles {
 public:
  /// Numbers have `digits` digits, or as many as the last one needs, so that the names sort.
  NumberedFiles(const std::string& folder, std::size_t digits)
      : folder_(folder, [this](const std::filesystem::path& old) { require_part_of_set(old); }), digits_(digits) {}

  /// `suffix` is such as ".in". This finishes the last file with that suffix, which must not be used again.
  OutputFile& add(std::uint64_t number, std::string_view suffix);
  /// Where the files lie until `commit`.
  [[nodiscard]] std::string hidden_folder() const { return folder_.path(""); }

  /// Nobody named these files one by one, so none is replaced: this throws if the folder has a numbered file with one
  /// of their suffixes, unless that is part of this very set.
  void commit();

 private:
  void require_part_of_set(const std::filesystem::path& old) const;

  StagedFolder folder_;
  std::size_t digits_;
  std::map<std::string, std::optional<OutputFile>> newest_;  ///< by suffix
};

}  // namespace loyd
