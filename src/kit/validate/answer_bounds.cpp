#include "validate/answer_bounds.hpp"

#include <algorithm>

namespace loyd {
namespace {

void add_case_fault(Cases& cases, std::uint64_t number, Severity severity, std::string message) {
  cases.add_fault({severity, cases.place_of(number).value_or(Place(cases.file_name())), std::move(message), false});
}

}  // namespace

void check_solvable(Cases& cases, bool wanted) {
  const std::span<const bool> answers = cases.solvable();
  const auto misfit = std::ranges::find(answers, !wanted);
  if (misfit == answers.end()) return;
  add_case_fault(cases, cases.before() + static_cast<std::size_t>(misfit - answers.begin()) + 1, Severity::kFatal,
                 wanted ? "expected a solvable board, found an unsolvable one"
                        : "expected an unsolvable board, found a solvable one");
}

void DistanceCheck::run(Cases& cases, const Target& target, Coverage& coverage) {
  BoardList boards;
  boards.load(cases, target);
  const auto add_misfit = [&](std::uint64_t number, const std::string& found) {
    add_case_fault(cases, number, Severity::kFatal,
                   fmt::format("expected a shortest solution of {} moves, found {}", distance_.text(), found));
  };
  bool has_near_board = false;
  const std::optional<Fault> fault = finder_.find(boards, [&](std::size_t index, std::span<const Moves> solutions) {
    for (const Moves& moves : solutions) {
      const BoardCase which = boards[index++];
      if (!which.solvable) continue;
      const auto length = static_cast<std::uint32_t>(moves.size());
      coverage.distances.widen({length, length});
      if (length < distance_.least && !std::exchange(has_near_board, true))
        add_misfit(which.number, fmt::format("one of {}", length));
    }
  });
  if (fault && fault->status() == Status::kBadData) return add_misfit(fault->place.case_number, "none so short");
  if (fault) add_case_fault(cases, fault->place.case_number, fault->severity, fault->message);
}

}  // namespace loyd
