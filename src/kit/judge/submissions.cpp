#include "judge/submissions.hpp"

#include <algorithm>

#include "files/paths.hpp"
#include "publish/staged_folder.hpp"
#include "solution/solution.hpp"

namespace loyd {
namespace {

namespace fs = std::filesystem;

/// The rules are those of the legacy problem package format, and for the last two folders those of 2025-09. Neither
/// knows MLE, which counts as a crash. No folder permits CE.
std::optional<Expectation> expectation_of(const fs::path& folder) {
  using enum Grade;
  constexpr Grades kCrash = grades(kRuntimeError, kMemoryLimit);
  constexpr Grades kFailure = kCrash | grades(kWrongAnswer, kTimeLimit);
  constexpr std::array kExpectations = {
      Expectation{},
      Expectation{"wrong_answer", grades(kWrongAnswer)},
      Expectation{"time_limit_exceeded", grades(kTimeLimit), grades(kAccepted, kWrongAnswer)},
      Expectation{"run_time_error", kCrash, kFailure | grades(kAccepted)},
      Expectation{"partially_accepted", kFailure, grades(kAccepted), true},
      Expectation{"rejected", kFailure},
      Expectation{"brute_force", kCrash | grades(kTimeLimit)}};
  const auto* const found = std::ranges::find(kExpectations, name_of_folder(folder), &Expectation::folder);
  return found != kExpectations.end() ? std::optional(*found) : std::nullopt;
}

/// Sorted, and without hidden ones such as .gitkeep.
std::vector<fs::path> visible_entries(const std::string& folder) {
  std::vector<fs::path> paths = entries_of(folder, folder);
  std::erase_if(paths, [](const fs::path& path) { return path.filename().native().starts_with('.'); });
  std::ranges::sort(paths);
  return paths;
}

/// The entries of a folder that is named for a verdict, or else of the folder and of the folders in it.
std::vector<Submission> candidates_in(const std::string& folder) {
  const std::optional<Expectation> own = expectation_of(folder);
  std::vector<Submission> candidates;
  for (const fs::path& path : visible_entries(folder)) {
    const bool is_group = !own && is_folder(path);
    const Expectation expected = (is_group ? expectation_of(path) : own).value_or(Expectation());
    for (const auto& entry : is_group ? visible_entries(path) : std::vector{path})
      candidates.push_back({entry, expected});
  }
  return candidates;
}

}  // namespace

std::vector<Submission> find_submissions(std::span<const std::string> operands, Console& console) {
  std::vector<Submission> found;
  std::vector<std::string> passed_over;
  for (const std::string& operand : operands) {
    if (!is_folder(operand)) {
      found.push_back({operand});
      continue;
    }
    const std::size_t before = found.size();
    for (const auto& [path, expected] : candidates_in(operand)) {
      // A candidate is a solution, or a folder with just one.
      auto files = is_folder(path) ? visible_entries(path) : std::vector{fs::path(path)};
      std::erase_if(files, std::not_fn(is_solution_file));
      files.size() == 1 ? found.push_back({files.front(), expected}) : passed_over.push_back(path);
    }
    if (found.size() == before)
      fail_with(Status::kFailure, operand, "no program and no C, C++, Python or Java file in this folder");
  }
  if (!passed_over.empty())
    console.tell_of_passed_over(passed_over.size(), passed_over.front(),
                                "a solution is one program or one C, C++, Python or Java file");
  return found;
}

}  // namespace loyd
