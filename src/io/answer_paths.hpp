// The answer files that a run of `answers` vouches for, and which of them it may replace.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "io/output_file.hpp"
#include "io/paths.hpp"

namespace loyd {

class AnswerPaths {
 public:
  /// Covers all inputs that were found, in whatever shard, and the answer files there that have no input.
  AnswerPaths(const FoundFiles& found, std::string suffix);

  /// X.ans for X.in, X.in.gz or X.in.zst.
  [[nodiscard]] std::string path_for(const std::string& input) const;

  /// X.in and X.in.gz have one answer file, which belongs to the first of them.
  [[nodiscard]] bool belongs_to(const std::string& input) const;

  /// Throws if the answer file is no regular file, or if links make it another answer file too.
  void require_replaceable(const std::string& path) const;

  /// Throws if the report would go to one of the answer files, even to one that does not exist yet.
  void require_apart(const std::string& report) const;

 private:
  void add(const std::string& path, const std::string& input);

  std::string suffix_;
  ProtectedFiles files_;
  std::map<Identity, std::string> owners_;  ///< for the entry of each answer file, its first input
  std::multimap<Identity, std::string>
      sharers_;  ///< for each entry that links end at, the answer files that lead there
};

}  // namespace loyd
