#include "solution/compiler.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <system_error>

namespace loyd {
namespace {

const char* compiler_variable(std::string_view source) { return source.ends_with(".c") ? "CC" : "CXX"; }

CommandWords words_of_variable(const char* name) {
  const std::optional<CommandWords> words = split_command(environment_variable(name));
  if (!words) fail("${} has a quote that is not closed", name);
  return *words;
}

/// The user's flags come last, so that they overrule ours and can name libraries.
CommandWords compiler_command(std::string_view source, const CommandWords& arguments) {
  const bool is_c = source.ends_with(".c");
  CommandWords words = words_of_variable(compiler_variable(source));
  if (words.empty()) words.emplace_back(is_c ? "cc" : "c++");
  if (std::ranges::none_of(words, [](const std::string& word) { return word.starts_with("-O"); }))
    words.emplace_back("-O2");
  for (const CommandWords& more : {arguments, words_of_variable(is_c ? "CFLAGS" : "CXXFLAGS")})
    words.insert(words.end(), more.begin(), more.end());
  return words;
}

/// A compiler quotes the source, whose control characters must not reach a terminal.
std::string printable_lines(std::string_view text) {
  std::string lines;
  while (text.ends_with('\n')) text.remove_suffix(1);
  if (text.empty()) return lines;
  for (const std::string_view line : split_at(text, "\n")) lines += '\n' + printable(line);
  return lines;
}

/// The output of a tool that has worked on the source with success. `advice` is for a tool that cannot be started.
std::string output_of_tool(const std::string& source, const std::string& tool, const ProgramResult& run,
                           bool has_rejected, std::string_view advice) {
  if (run.is_success()) return run.output;
  const auto fault = [&](std::string message) { return Fault{Severity::kFailure, Place(source), std::move(message)}; };
  if (run.start_error != 0) {
    throw FaultError(fault(
        fmt::format("cannot run {}: {}; {}", quote(tool), std::generic_category().message(run.start_error), advice)));
  }
  const std::string said = printable_lines(run.output);
  if (has_rejected) throw CompileError(fault(fmt::format("does not compile with {}{}", escape(tool), said)));
  throw FaultError(fault(fmt::format("{} ended with {}{}", escape(tool), run.ending.text(), said)));
}

}  // namespace

std::string run_build_step(const std::string& source, const CommandWords& words) {
  const ProgramResult run = run_program(words);
  return output_of_tool(source, words.front(), run, run.ending.status == kRejectedStatus,
                        "install it, or give the solution as a quoted command");
}

bool is_source_file(std::string_view path) {
  return path.ends_with(".c") || path.ends_with(".cpp") || path.ends_with(".cc") || path.ends_with(".cxx");
}

std::string compile(const std::string& source, const ScratchFolder& folder, CommandWords flags) {
  Descriptor::open_input(source);
  std::string result = hidden_path_in(folder.path());
  // A compiler takes "-x.c" for an option, and "@x.c" for a file of options.
  const bool looks_like_option = source.starts_with('-') || source.starts_with('@');
  flags.insert(flags.end(), {looks_like_option ? "./" + source : source, "-o", result, "-lm"});
  const CommandWords words = compiler_command(source, flags);

  // The compiler's own temporary files then go with the folder, even if it is killed.
  const ProgramResult run = run_program(words, {"TMPDIR=" + folder.path()});
  output_of_tool(source, words.front(), run, run.ending.signal == 0,
                 fmt::format("set {} to name another compiler", compiler_variable(source)));
  return result;
}

std::string compiler_version(std::string_view source) {
  CommandWords words = compiler_command(source, {});
  const CommandWords flags(std::ranges::find_if(words, [](const std::string& word) { return word.starts_with('-'); }),
                           words.end());
  words.emplace_back("--version");
  const ProgramResult run = run_program(words);
  const std::string version = run.is_success() ? run.output.substr(0, run.output.find('\n')) : words.front();
  return escape(fmt::format("{}, {}", version, fmt::join(flags, " ")));
}

}  // namespace loyd
