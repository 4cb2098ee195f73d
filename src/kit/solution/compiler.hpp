// Compiles a user's C or C++ file.
#pragma once

#include "files/temporary.hpp"
#include "process/program.hpp"

namespace loyd {

/// Whether the name ends in .c, .cpp, .cc or .cxx.
bool is_source_file(std::string_view path);

/// Runs $CXX or $CC (by default c++ or cc) with -O2, `flags` and $CXXFLAGS or $CFLAGS, and returns the path of the
/// result in `folder`. A failure is thrown as the source file's, with what the compiler said.
std::string compile(const std::string& source, const ScratchFolder& folder, CommandWords flags);

/// The compiler for such a file and its flags, safe to print: "c++ (Debian 12.2.0) 12.2.0, -march=native -O2".
std::string compiler_version(std::string_view source);

}  // namespace loyd
