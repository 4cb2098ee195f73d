#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "loyd/batch.hpp"

namespace loyd {

/// The texts are those that the program's options of the same names take.
struct FileOptions {
  std::string format = "auto";
  std::string size;
  std::string goal = "last";
  std::string goal_file;
  unsigned threads = 0;                                ///< 0: all that the process may use
  std::function<void(const std::string&)> on_warning;  ///< if empty, warnings are dropped
  bool as_is = false;
  bool skip_missing = false;
  std::optional<batch::Array> goal_board = {};  ///< in place of `goal` or `goal_file`
};

/// A sequence of n values has n rows and one column; its `blank_row` is 0 and it is not `solvable`.
struct CaseResult {
  std::uint64_t number = 0;  ///< from 1
  std::uint32_t rows = 0;
  std::uint32_t columns = 0;
  std::uint64_t inversions = 0;  ///< the blank left out
  std::uint32_t blank_row = 0;   ///< from 1
  bool solvable = false;
};

/// Reads a case file, or standard input for "-", in bounded memory. Calls `on_case` for each case in input order, one
/// call at a time but from any thread. Throws Error at the first fault, after all the cases before it. An exception
/// from a callback stops the reading and is passed on.
void solve_file(const std::string& path, const std::function<void(const CaseResult&)>& on_case,
                const FileOptions& options = {});

}  // namespace loyd
