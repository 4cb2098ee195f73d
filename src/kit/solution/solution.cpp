#include "solution/solution.hpp"

#include <unistd.h>

#include <array>

#include "files/paths.hpp"
#include "solution/java.hpp"

namespace loyd {
namespace {

/// Ends with kRejectedStatus after a syntax error, and writes no __pycache__. Python 2 can run it too.
constexpr const char* kPythonSyntaxCheck = R"python(
import sys
del sys.path[0]
try:
    compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")
except (SyntaxError, ValueError) as error:
    sys.excepthook(type(error), error, None)
    sys.exit(3)
)python";

bool is_solution_source(std::string_view path) {
  return is_source_file(path) || path.ends_with(".py") || path.ends_with(".java");
}

/// A name with a slash is not looked for on the PATH.
std::string path_of(const std::string& file) { return file.find('/') == std::string::npos ? "./" + file : file; }

/// Empty unless the file may be executed.
std::string first_line_of_program(const std::string& path) {
  if (!is_program(path) || access(path.c_str(), R_OK) != 0) return "";
  std::array<char, 256> bytes{};
  const std::string_view head(bytes.data(), Descriptor::open_input(path).read(bytes));
  return std::string(head.substr(0, head.find('\n')));
}

/// The #! line of an executable file chooses its interpreter.
CommandWords python_command(const std::string& source) {
  Descriptor::open_input(source);
  const std::string line = first_line_of_program(source);
  CommandWords command = {"python3"};
  if (line.starts_with("#!")) {
    command = split_command(line.substr(2)).value_or(CommandWords());
    if (command.size() > 1 && command.front().ends_with("/env")) command.erase(command.begin());
    const std::string name = command.empty() ? "" : command.front().substr(command.front().rfind('/') + 1);
    if (!name.starts_with("python") && !name.starts_with("pypy")) return {path_of(source)};
  }
  CommandWords check = command;
  check.insert(check.end(), {"-c", kPythonSyntaxCheck, source});
  run_build_step(source, check);
  command.insert(command.end(), {"-B", "--", source});
  return command;
}

}  // namespace

bool is_solution_file(const std::string& path) {
  // Some file systems and archives mark every file as executable.
  const std::string line = first_line_of_program(path);
  return is_solution_source(path) || line.starts_with("#!") || line.starts_with("\177ELF");
}

Solution prepare_solution(const std::string& name, const Limits& limits, const ScratchFolder& folder) {
  const std::optional<CommandWords> words = is_plain_file(name) ? CommandWords{name} : split_command(name);
  if (!words) fail_with(Status::kFailure, name, "there is no such file, and as a command it has an open quote");
  if (words->empty()) fail("a solution cannot be empty");
  const std::string& first = words->front();
  const bool is_here = is_plain_file(first);
  Solution solution{name};
  CommandWords& command = solution.command;
  if (is_source_file(first)) {
    command = {compile(first, folder, {"-DONLINE_JUDGE"})};
  } else if (is_here && first.ends_with(".java")) {
    command = compile_java(first, limits, folder);
    solution.runtime_bytes = kJvmBytes;
  } else if (is_here && first.ends_with(".py")) {
    command = python_command(first);
  } else {
    command = {is_program(name) ? path_of(name) : first};
  }
  command.front() = find_program(command.front());
  if (!is_program(command.front())) fail_to_start(name, access(command.front().c_str(), F_OK) == 0 ? EACCES : errno);
  command.insert(command.end(), words->begin() + 1, words->end());
  return solution;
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
    fault.message += "; a solution is a program, a .cpp, .c, .py or .java file, or a quoted command such as 'sh a.sh'";
  if (error == ENOENT && is_program(name)) fault.message += "; check its #! line";
  throw FaultError(fault);
}

}  // namespace loyd
