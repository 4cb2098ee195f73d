#include "judge/solution.hpp"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "base/fault.hpp"
#include "solution/compiler.hpp"

namespace loyd {
namespace {

bool is_plain_file(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored);
}

bool is_program(const std::string& path) { return is_plain_file(path) && access(path.c_str(), X_OK) == 0; }

/// Looks for a program on the PATH as a shell does, and then in the current folder.
std::string find_program(const std::string& word) {
  const char* folders = std::getenv("PATH");
  if (word.find('/') != std::string::npos) return word;
  for (const std::string_view folder : split_at(folders != nullptr ? folders : "/usr/bin:/bin", ":")) {
    std::string path = fmt::format("{}/{}", folder.empty() ? "." : folder, word);
    if (is_program(path)) return path;
  }
  return "./" + word;
}

}  // namespace

Solution prepare_solution(const std::string& name, const ScratchFolder& folder) {
  const std::optional<CommandWords> words = is_plain_file(name) ? CommandWords{name} : split_command(name);
  if (!words) fail_with(Status::kFailure, name, "there is no such file, and as a command it has an open quote");
  if (words->empty()) fail("a solution cannot be empty");
  CommandWords command = *words;
  std::string& program = command.front();
  if (is_source_file(program)) {
    program = compile(program, folder, {"-DONLINE_JUDGE"});
  } else if (!is_program(name)) {
    program = find_program(program);
  }
  if (!is_program(program)) fail_to_start(name, access(program.c_str(), F_OK) == 0 ? EACCES : errno);
  return {name, std::move(command)};
}

void protect_solution(const std::string& name, ProtectedFiles& files) {
  CommandWords words = split_command(name).value_or(CommandWords());
  words.push_back(name);
  for (const std::string& word : words) {
    if (word != kStandardStream && is_plain_file(word)) files.add(word);
  }
}

void fail_to_start(const std::string& name, int error) {
  Fault fault = system_fault(name, "run", error);
  if (error == EACCES || error == ENOEXEC)
    fault.message += "; a solution is a program, a .cpp or .c file, or a quoted command such as 'python3 a.py'";
  if (error == ENOENT && is_program(name)) fault.message += "; check its #! line";
  throw FaultError(fault);
}

}  // namespace loyd
