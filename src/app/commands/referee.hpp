// Runs a solution on a test and gives its verdict, for `judge` and `stress`.
#pragma once

#include "commands/checker.hpp"
#include "judge/judgement.hpp"
#include "judge/solution.hpp"
#include "validate/answer_bounds.hpp"

namespace loyd {

/// An input that has been read through, with its official answers if it has any.
struct Test {
  CheckedFiles files;
  std::uint64_t most_output_bytes = 0;
};

class Referee {
 public:
  /// `data` is what the command reads. Make the referee first of all, for its Supervisor's sake.
  Referee(const Arguments& arguments, const std::vector<std::string>& data, Console& console);

  /// As `validate` has them with the same options.
  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] ScratchFolder& scratch() { return scratch_; }

  /// The file at `path` must be plain text. Throws a fault of that file or of the official answers. The test is valid
  /// until the next call.
  Test prepare(const std::string& path, const std::string& name, const std::optional<std::string>& official);

  /// Throws what is not the solution's fault, such as official moves that its own prove too long.
  Judgement judge(const Solution& solution, const Test& test);

  // The first fault of each kind that `validate` would find.
  std::optional<Fault> broken_bound(const Test& test);
  [[nodiscard]] std::optional<Fault> broken_layout(const Test& test) const;

  /// Where the test's official answers first differ from our own.
  std::optional<Fault> wrong_official_answer(const Test& test);

 private:
  [[nodiscard]] std::uint64_t read_through(const InputPath& input) const;

  // In this order, since a signal must end the solutions before it removes their folder.
  ScratchFolder scratch_;
  Supervisor supervisor_;
  Limits limits_;
  Settings settings_;
  Bounds bounds_;
  Checker checker_;
  Monitor monitor_;
  std::optional<DistanceCheck> distance_check_;
};

}  // namespace loyd
