#include "cli/inherit.hpp"

#include <algorithm>
#include <filesystem>

#include "formats/format.hpp"
#include "problem/known_problems.hpp"

namespace loyd {
namespace {

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

bool is_range(std::string_view size) { return size.find("..") != std::string_view::npos; }

bool is_about_moves(std::string_view ask) { return is_among(ask, {"moves", "shortest", "distance"}); }

/// Decides which of a problem's keys apply to one command line.
class Relevance {
 public:
  Relevance(const ProblemKeys& keys, const Command& command, const Arguments& typed)
      : typed_(typed),
        takes_bounds_(std::ranges::count(command.options, "distance", &Option::name) > 0),
        is_moves_command_(command.name == "moves") {
    const auto ask = std::ranges::find(keys, "ask", &ProblemKey::name);
    if (ask != keys.end()) problem_asks_ = ask->values.front();
    needs_moves_ = is_moves_command_ || is_about_moves(typed.ask.value_or(problem_asks_));
  }

  [[nodiscard]] bool applies(const ProblemKey& key) const { return has_use_for(key) && !is_overruled(key.name); }
  [[nodiscard]] bool implies_shortest() const { return is_moves_command_ && problem_asks_ == "shortest"; }

 private:
  [[nodiscard]] bool has_use_for(const ProblemKey& key) const {
    // To `split` and `pick` these options mean something other than bounds.
    if (is_among(key.name, {"cases", "bytes", "solvable"})) return takes_bounds_;
    if (key.name == "size") return takes_bounds_ || !is_range(key.values.front());
    if (is_among(key.name, {"letters", "unsolvable", "max-moves", "spaced-answers"})) return needs_moves_;
    if (key.name == "words") return !needs_moves_ || is_about_moves(problem_asks_);
    return true;
  }

  /// By a typed option of another name.
  [[nodiscard]] bool is_overruled(std::string_view key) const {
    if (key == "goal") return typed_.goal_file.has_value();
    if (key == "goal-file") return typed_.goal.has_value();
    if (key == "odd") return typed_.allow_even || (typed_.size && !is_range(*typed_.size));
    if (key == "allow-even") return typed_.odd;
    if (key == "end-marker") return typed_.format.has_value();
    if (key == "distance") return typed_.solvable == "no";
    if (key == "solvable") return typed_.distance.has_value();
    return false;
  }

  const Arguments typed_;
  bool takes_bounds_;
  bool is_moves_command_;
  bool needs_moves_;
  std::string problem_asks_;
};

/// A goal file is looked for beside the problem file, so that the two can be moved together.
std::string value_of(const ProblemKey& key) {
  if (key.name != "goal-file") return key.values.front();
  return std::filesystem::path(key.place.file).parent_path() / key.values.front();
}

/// False if the option has a value already.
bool set_option(const Option& option, const ProblemKey& key, Arguments& arguments) {
  if (option.flag != nullptr) return key.values.front() == "true" && !std::exchange(arguments.*option.flag, true);
  if (option.list != nullptr ? !(arguments.*option.list).empty() : (arguments.*option.value).has_value()) return false;
  if (option.list != nullptr) {
    arguments.*option.list = key.values;
  } else {
    arguments.*option.value = value_of(key);
  }
  return true;
}

void inherit(const ProblemKeys& keys, const Command& command, Arguments& arguments) {
  const Relevance relevance(keys, command, arguments);
  for (const ProblemKey& key : keys) {
    const auto option = std::ranges::find(command.options, key.name, &Option::name);
    if (option != command.options.end() && relevance.applies(key) && set_option(*option, key, arguments))
      arguments.inherited.emplace(key.name, key.place);
  }
  if (relevance.implies_shortest()) arguments.shortest = true;
}

}  // namespace

void inherit_problems(const Command& command, Arguments& arguments) {
  if (arguments.problem) inherit(load_problem(*arguments.problem), command, arguments);
  if (!arguments.to || std::ranges::count(formats(), *arguments.to, &Format::name) > 0) return;
  auto target = std::make_shared<Arguments>(Arguments{arguments.command});
  inherit(load_problem(*arguments.to), command, *target);
  arguments.to_problem = std::move(target);
}

void point_to_key(Fault& fault, const Arguments& arguments) {
  if (!fault.place.file.empty()) return;
  for (const auto& [name, place] : arguments.inherited) {
    const bool is_about_key = fault.message.starts_with(fmt::format("--{} ", name)) ||
                              fault.message.starts_with(fmt::format("unknown {} ", name));
    if (is_about_key && names_problem_file(place.file)) fault.place = place;
  }
}

}  // namespace loyd
