// The one file that includes CLI11, which is slow to compile and to lint.
#include "cli/parse.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "base/fault.hpp"
#include "cli/help.hpp"
#include "simd/level.hpp"

namespace loyd {
namespace {

void add_option(CLI::App& parser, const Option& option, Arguments& arguments) {
  const std::string names = (option.letter != '\0' ? fmt::format("-{},", option.letter) : "") + "--" + option.name;
  if (option.flag != nullptr) {
    parser.add_flag_callback(names, [&] { arguments.*option.flag = true; })->disable_flag_override();
    return;
  }
  const auto store = [&](const std::string& text) {
    if (text.empty()) fail("--{} needs a value", option.name);
    arguments.*option.value = text;
  };
  parser.add_option_function<std::string>(names, store)->take_last();
}

}  // namespace

std::variant<Arguments, std::string> parse_command_line(int count, const char* const* words) {
  if (count < 2) fail("no command given; see loyd --help");
  const std::string_view name = words[1];
  if (name == "--help" || name == "-h") return program_help();
  if (name == "--version") return fmt::format("loyd {} ({})\n", LOYD_VERSION, name_of(active_level()));
  const auto command = std::ranges::find(commands(), name, &Command::name);
  if (command == commands().end()) fail("unknown command {}; see loyd --help", quote(name));

  Arguments arguments{command->name};
  CLI::App parser;
  for (const Option& option : command->options) add_option(parser, option, arguments);
  // Taken as extras, since CLI11 would read an operand in brackets as a list.
  parser.allow_extras();
  try {
    parser.parse(count - 1, words + 1);
  } catch (const CLI::CallForHelp&) {
    return command_help(*command);
  } catch (const CLI::ParseError& error) {
    fail("{}; see loyd {} --help", escape(error.what()), name);
  }
  bool options_have_ended = false;
  for (const std::string& word : parser.remaining()) {
    if (options_have_ended || word.size() < 2 || word.front() != '-') {
      arguments.operands.push_back(word);
    } else if (word == "--") {
      options_have_ended = true;
    } else {
      fail("unknown option {}; see loyd {} --help", quote(word), name);
    }
  }
  if (arguments.operands.size() < command->fewest_operands || arguments.operands.size() > command->most_operands) {
    fail("{} takes {}, but got {}; see loyd {} --help", name,
         command->operands.empty() ? "only options" : command->operands, plural(arguments.operands.size(), "argument"),
         name);
  }
  return arguments;
}

}  // namespace loyd
