// The one file that includes CLI11, which is slow to compile and to lint.
#include "cli/parse.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <span>
#include <sstream>

#include "base/fault.hpp"
#include "cli/help.hpp"
#include "cli/inherit.hpp"
#include "simd/level.hpp"

namespace loyd {
namespace {

void add_option(CLI::App& parser, const Option& option, Arguments& arguments) {
  const std::string names = (option.letter != '\0' ? fmt::format("-{},", option.letter) : "") + "--" + option.name;
  if (option.flag != nullptr) {
    parser.add_flag_callback(names, [&] { arguments.*option.flag = true; });
    return;
  }
  const auto store = [&](const std::string& text) {
    if (text.empty()) fail("--{} needs a value", option.name);
    if (option.list != nullptr) return (arguments.*option.list).push_back(text);
    arguments.*option.value = text;
  };
  CLI::Option* added = parser.add_option_function<std::string>(names, store)->take_last();
  if (option.list != nullptr) added->trigger_on_parse();
}

/// CLI11 would take the next word as the value of "--output=", and so let an empty variable make an input the output.
void check_attached_values(const Command& command, std::span<const char* const> words) {
  for (const std::string_view word : words) {
    if (word == "--") return;
    for (const Option& option : command.options) {
      if (!word.starts_with(fmt::format("--{}=", option.name))) continue;
      if (option.flag != nullptr) fail("--{} takes no value", option.name);
      if (word.find('=') + 1 == word.size()) fail("--{} needs a value", option.name);
    }
  }
}

std::vector<std::string> operands_among(const std::vector<std::string>& words, const Command& command) {
  std::vector<std::string> operands;
  bool options_have_ended = false;
  for (const std::string& word : words) {
    if (word.empty()) fail("an argument is empty");
    if (options_have_ended || word.size() < 2 || word.front() != '-') {
      operands.push_back(word);
    } else if (word == "--") {
      options_have_ended = true;
    } else {
      fail("unknown option {}; see loyd {} --help", quote(word), command.name);
    }
  }
  if (operands.size() < command.fewest_operands || operands.size() > command.most_operands) {
    fail("{0} takes {1}, but got {2}; see loyd {0} --help", command.name,
         command.operands.empty() ? "only options" : command.operands, plural(operands.size(), "argument"));
  }
  return operands;
}

std::string version() { return fmt::format("loyd {} ({})\n", LOYD_VERSION, name_of(active_level())); }

}  // namespace

std::optional<ProblemKey> read_toml_line(std::string_view line) {
  CLI::ConfigTOML reader;
  // Older versions would end a quoted value at a #.
  const std::string_view before_hash = line.substr(0, line.find('#'));
  const std::size_t first_quote = before_hash.find_first_of("\"'");
  const bool is_open = first_quote != std::string_view::npos && before_hash.rfind(line[first_quote]) == first_quote;
  if (is_open && line.rfind(line[first_quote]) == first_quote) return std::nullopt;
  if (is_open) reader.comment('\0');
  std::istringstream text{std::string(line)};
  std::vector<CLI::ConfigItem> items = reader.from_config(text);
  if (items.size() != 1 || !items.front().parents.empty() || before_hash.find('=') == std::string_view::npos)
    return std::nullopt;
  return ProblemKey{std::move(items.front().name), std::move(items.front().inputs)};
}

Status Invocation::run() const {
  Console console(arguments.quiet);
  try {
    const Status status = command.run(arguments, console);
    console.print_summary();
    return status;
  } catch (const FaultError& error) {
    Fault fault = error.fault();
    point_to_key(fault, arguments);
    throw FaultError(std::move(fault));
  }
}

std::variant<Invocation, std::string> parse_command_line(int count, const char* const* words) {
  if (count < 2) fail("no command given; see loyd --help");
  const std::string_view name = words[1];
  if (name == "--help" || name == "-h") return program_help();
  if (name == "--version") return version();
  const std::optional<Command> command = find_command(name);
  if (!command) fail("unknown command {}; see loyd --help", quote(name));

  check_attached_values(*command, {words + 2, words + count});
  Arguments arguments{command->name};
  CLI::App parser;
  for (const Option& option : command->options) add_option(parser, option, arguments);
  const CLI::Option* wants_version = parser.add_flag("--version");
  // Taken as extras, since CLI11 would read an operand in brackets as a list.
  parser.allow_extras();
  try {
    parser.parse(count - 1, words + 1);
  } catch (const CLI::CallForHelp&) {
    return command_help(*command);
  } catch (const CLI::ArgumentMismatch&) {
    // Any other word would have been taken as the value.
    fail("{} needs a value", escape(words[count - 1]));
  } catch (const CLI::ParseError& error) {
    fail("{}; see loyd {} --help", escape(error.what()), name);
  }
  if (*wants_version) return version();
  arguments.operands = operands_among(parser.remaining(), *command);
  inherit_problems(*command, arguments);
  return Invocation{*command, arguments};
}

}  // namespace loyd
