// From a SOLUTION on the command line to a command that can be run.
#pragma once

#include "files/temporary.hpp"
#include "process/program.hpp"
#include "publish/output_file.hpp"

namespace loyd {

constexpr std::string_view kSolutionHelp =
    "A SOLUTION is a program, a quoted command such as 'python3 a.py', or a .cpp or .c file, which is compiled with "
    "$CXX or $CC, -O2 -DONLINE_JUDGE, and then $CXXFLAGS or $CFLAGS. It runs with your rights: this is no sandbox.";

struct Solution {
  std::string name;      ///< as it was typed
  CommandWords command;  ///< its first word is a path
};

/// The name of a source file or a program stands for itself, spaces and all; any other text is split into words.
/// A source is compiled into `folder`. Throws if there is nothing to run.
Solution prepare_solution(const std::string& name, const ScratchFolder& folder);

/// Keeps an output from replacing a file that the solution names.
void protect_solution(const std::string& name, ProtectedFiles& files);

/// Throws the failure to start a solution.
[[noreturn]] void fail_to_start(const std::string& name, int error);

}  // namespace loyd
