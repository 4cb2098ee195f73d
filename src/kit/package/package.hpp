// `loyd package`: a problem as a folder that a judge system can run without loyd.
#pragma once

#include <array>
#include <string>

#include "generate/generate.hpp"

namespace loyd {

enum class JudgeSystem : std::uint8_t { kKattis, kTestlib };

constexpr std::array<std::string_view, 2> kJudgeSystemNames = {"kattis", "testlib"};

struct PackageOptions {
  JudgeSystem system;
  std::string title;
  GenerateOptions data;
};

/// The folder must be new or empty. All of the package appears in it, or nothing.
void write_package(const PackageOptions& options, const std::string& folder, Console& console);

}  // namespace loyd
