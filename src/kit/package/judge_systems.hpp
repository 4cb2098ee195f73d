// What each judge system wants of a package: where its parts lie, and the files that configure it.
#pragma once

#include <span>

#include "package/statement.hpp"
#include "problem/limits.hpp"
#include "publish/staged_folder.hpp"
#include "report/console.hpp"

namespace loyd {

/// Tests that score together: those of a subtask, or else all.
struct TestGroup {
  std::string name;  ///< the subtask's number; empty if the problem has no subtasks
  std::uint32_t points = 100;
  std::vector<std::string> tests;  ///< their paths below the folder of the tests, without .in or .ans
};

/// A package that is being written, and what it holds so far.
struct Package {
  const StagedFolder& folder;
  Console& console;
  std::string path;        ///< as the user has named it
  std::string short_name;  ///< of its folder, or of its zip without the extension
  std::string title;
  Limits limits;
  std::vector<TestGroup> groups;
  bool has_checker = false;
  bool is_case_sensitive = false;  ///< two letters of moves differ only in their case
  std::uint64_t longest_answer = 0;
  std::string solution;  ///< its text, which has all the problem's constants

  [[nodiscard]] bool has_subtasks() const { return !groups.front().name.empty(); }
  void warn(const std::string& message) const { console.warn(message, path); }
};

/// All paths are below the package's folder. The defaults are those of Kattis's problem package format.
struct JudgeSystem {
  std::string_view name;
  void (*write_settings)(const Package&);
  bool uses_testlib = false;  ///< it calls a validator and a checker as testlib does, and not as Kattis
  std::string_view tests = "data/secret/";
  bool has_group_folders = true;              ///< or else the name of a test starts with that of its group
  std::string_view sample = "data/sample/1";  ///< without .in or .ans
  std::string_view statement;                 ///< empty: there is none, and no sample but the user's
  Markup markup = Markup::kLatex;
  std::string_view validator = "input_validators/validator.cpp";
  std::string_view checker = "output_validators/checker/checker.cpp";
  std::string_view solution = "submissions/accepted/{}";  ///< {} stands for the name of its source file
  std::string_view zip_folder;   ///< what stands before each name in a zip; {} is the short name
  bool refuses_padding = false;  ///< it demands that the validator refuse extra spaces
};

std::span<const JudgeSystem> judge_systems();

}  // namespace loyd
