#include "process/program.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <tuple>

#include "base/fault.hpp"
#include "files/paths.hpp"

namespace loyd {

std::optional<CommandWords> split_command(std::string_view command) {
  CommandWords words;
  bool is_in_word = false;
  char open_quote = '\0';
  for (std::size_t at = 0; at < command.size(); ++at) {
    const char byte = command[at];
    if (open_quote == '\0' && (byte == ' ' || byte == '\t' || is_line_end(byte))) {
      is_in_word = false;
      continue;
    }
    if (!std::exchange(is_in_word, true)) words.emplace_back();
    const bool escapes = byte == '\\' && at + 1 < command.size() && open_quote != '\'' &&
                         (open_quote == '\0' || std::string_view("\"\\$`").find(command[at + 1]) != std::string::npos);
    if (escapes) {
      words.back() += command[++at];
    } else if (open_quote == '\0' ? byte == '\'' || byte == '"' : byte == open_quote) {
      open_quote = open_quote == '\0' ? byte : '\0';
    } else {
      words.back() += byte;
    }
  }
  return open_quote == '\0' ? std::optional(words) : std::nullopt;
}

bool is_program(const std::string& path) { return is_plain_file(path) && access(path.c_str(), X_OK) == 0; }

std::string find_program(const std::string& word) {
  if (word.find('/') != std::string::npos) return word;
  for (const std::string_view folder : split_at(environment_variable("PATH", "/usr/bin:/bin"), ":")) {
    std::string path = fmt::format("{}/{}", folder.empty() ? "." : folder, word);
    if (is_program(path)) return path;
  }
  return "./" + word;
}

std::vector<char*> exec_list(const CommandWords& words) {
  std::vector<char*> list;
  list.reserve(words.size() + 1);
  for (const std::string& word : words) list.push_back(const_cast<char*>(word.c_str()));
  list.push_back(nullptr);
  return list;
}

ProgramResult run_program(const CommandWords& words, std::vector<std::string> variables) {
  constexpr std::size_t kKeptBytes = std::size_t{64} << 10;
  const std::vector<char*> list = exec_list(words);
  Process program([&](Channel& parent) {
    dup2(STDOUT_FILENO, STDERR_FILENO);
    for (std::string& variable : variables) putenv(variable.data());
    execvp(list[0], list.data());
    const int error = errno;
    parent.send(error);
  });
  ProgramResult result;
  program.channel().receive(result.start_error);
  for (std::string no_errors; !program.has_closed_output(); program.read_errors(no_errors)) {
    std::ignore = program.wait_for(Channel(), std::chrono::seconds(1));
    result.output += program.read_output().substr(0, kKeptBytes - result.output.size());
  }
  siginfo_t unused{};
  waitid(P_PID, static_cast<id_t>(program.id()), &unused, WEXITED | WNOWAIT);
  result.ending = program.end();
  return result;
}

}  // namespace loyd
