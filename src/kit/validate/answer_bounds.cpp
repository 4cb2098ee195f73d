#include "validate/answer_bounds.hpp"

#include <algorithm>

namespace loyd {
namespace {

void add_case_fault(Cases& cases, std::uint64_t number, Severity severity, std::string message) {
  cases.add_fault({severity, cases.place_of(number).value_or(Place(cases.file_name())), std::move(message), false});
}

}  // namespace

void check_solvable(Cases& cases, const Bounds& bounds) {
  if (!bounds.solvable) return;
  const bool wanted = *bounds.solvable;
  const std::span<const bool> answers = cases.solvable();
  const auto misfit = std::ranges::find(answers, !wanted);
  if (misfit == answers.end()) return;
  add_case_fault(cases, cases.before() + static_cast<std::size_t>(misfit - answers.begin()) + 1, Severity::kFatal,
                 wanted ? "expected a solvable board, found an unsolvable one"
                        : "expected an unsolvable board, found a solvable one");
}

Range DistanceCheck::run(Cases& cases, const Query& query) {
  Range found_range = kNoRange;
  if (!query.bounds.distance) return found_range;
  const Range distance = *query.bounds.distance;
  style_.most_moves = distance.most;
  if (!finder_) finder_.emplace(style_, threads_, console_);
  BoardList boards;
  boards.load(cases, query.target);
  const auto add_misfit = [&](std::uint64_t number, const std::string& found) {
    add_case_fault(cases, number, Severity::kFatal,
                   fmt::format("expected a shortest solution of {} moves, found {}", distance.text(), found));
  };
  const std::optional<Fault> fault = finder_->find(boards, [&](const BoardCase& which, const Moves& moves) {
    if (!which.solvable) return;
    const auto length = static_cast<std::uint32_t>(moves.size());
    const bool had_near_board = found_range.least < distance.least;
    if (length < distance.least && !had_near_board) add_misfit(which.number, fmt::format("one of {}", length));
    found_range.widen({length, length});
  });
  if (fault && fault->status() == Status::kBadData) {
    add_misfit(fault->place.case_number, "none so short");
  } else if (fault) {
    add_case_fault(cases, fault->place.case_number, fault->severity, fault->message);
  }
  return found_range;
}

}  // namespace loyd
