#include "commands/command.hpp"

#include <algorithm>
#include <array>

#include "commands/options.hpp"

namespace loyd {
namespace {

struct CommandRow {
  std::string_view name;
  Group group;
  Command (*describe)();
};

constexpr auto kCommands = std::to_array<CommandRow>({
    {"solve", Group::kAnswer, solve_command},
    {"moves", Group::kAnswer, moves_command},
    {"count", Group::kAnswer, count_command},
    {"problems", Group::kPrepare, problems_command},
    {"gen", Group::kPrepare, gen_command},
    {"validate", Group::kPrepare, validate_command},
    {"answers", Group::kPrepare, answers_command},
    {"check", Group::kPrepare, check_command},
    {"judge", Group::kPrepare, judge_command},
    {"stress", Group::kPrepare, stress_command},
    {"package", Group::kPrepare, package_command},
    {"split", Group::kPrepare, split_command},
    {"pick", Group::kPrepare, pick_command},
    {"bench", Group::kMeasure, bench_command},
});

Command command_of(const CommandRow& row) {
  Command command = row.describe();
  command.group = row.group;
  if (row.describe != problems_command) command.options.insert(command.options.begin(), option::problem());
  return command;
}

}  // namespace

std::optional<Command> find_command(std::string_view name) {
  const auto* row = std::ranges::find(kCommands, name, &CommandRow::name);
  return row == kCommands.end() ? std::nullopt : std::optional(command_of(*row));
}

const std::vector<Command>& commands() {
  static const std::vector<Command> all = [] {
    std::vector<Command> described(kCommands.size());
    std::ranges::transform(kCommands, described.begin(), command_of);
    return described;
  }();
  return all;
}

}  // namespace loyd
