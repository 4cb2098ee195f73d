// Runs a solution on a test and gives its verdict, for `judge` and `stress`.
#pragma once

#include "problem/problem.hpp"
#include "questions/checker.hpp"
#include "solution/supervisor.hpp"
#include "validate/answer_bounds.hpp"

namespace loyd {

/// An input that has been read through, with its official answers if it has any.
struct Test {
  CheckedFiles files;
  std::uint64_t most_output_bytes = 0;
};

/// Where solutions run. Make it before any file is read, for the Supervisor's sake.
struct Runner {
  // In this order, since a signal must end the solutions before it removes their folder.
  ScratchFolder scratch;
  Supervisor supervisor;
};

class Referee {
 public:
  /// The first three arguments must outlive this. The inputs of the reading do not count.
  Referee(Runner& runner, const Problem& problem, const Reading& reading, Console& console);

  /// The file at `path` must be plain text. Throws a fault of that file or of the official answers. The test is valid
  /// until the next call.
  Test prepare(const std::string& path, const std::string& name, const std::optional<std::string>& official);

  /// Throws what is not the solution's fault, such as official moves that its own prove too long.
  Judgement judge(const Solution& solution, const Test& test);

  // The first fault of each kind that `validate` would find.
  std::optional<Fault> broken_bound(const CheckedFiles& files, const Bounds& bounds);
  [[nodiscard]] std::optional<Fault> broken_layout(const CheckedFiles& files) const;

  /// Where the test's official answers first differ from our own.
  std::optional<Fault> wrong_official_answer(const CheckedFiles& files);

 private:
  [[nodiscard]] std::uint64_t read_through(const InputPath& input) const;

  Runner& runner_;
  const Problem& problem_;
  Limits limits_;
  Checker checker_;
  Monitor monitor_;
  DistanceCheck distance_check_{std::nullopt, 1, monitor_.console()};
};

}  // namespace loyd
