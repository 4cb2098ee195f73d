#include "questions/shortest_finder.hpp"

#include <algorithm>
#include <exception>
#include <mutex>

#include "base/parallel.hpp"
#include "files/resources.hpp"

namespace loyd {

/// What the threads share while they search one list.
class ShortestFinder::Run {
 public:
  Run(ShortestFinder& finder, const BoardList& boards, const Sink& sink, const std::function<void()>& on_pause)
      : finder_(finder),
        style_(finder.style_),
        boards_(boards),
        sink_(sink),
        on_pause_(on_pause),
        solutions_(boards.size()) {
    // Boards that need no search are taken many at a time, since a lock and a write would cost more than each.
    constexpr std::size_t kMostInGroup = 256;
    for (std::size_t index = 0; index < boards.size(); ++index) {
      const bool is_quick = !boards[index].solvable || is_looked_up(boards[index].shape);
      if (groups_.empty() || !is_quick || index - groups_.back().first == kMostInGroup) groups_.push_back({index});
      groups_.back().end = index + 1;
    }
  }

  std::optional<Fault> run() {
    const std::size_t threads = finder_.parallel_ ? std::min(threads_at_hand(), groups_.size()) : 1;
    for_each_index(finder_.parallel_, threads, [this](std::size_t /*thread*/) { take_groups(); });
    if (error_) std::rethrow_exception(error_);
    return fault_;
  }

 private:
  struct Group {
    std::size_t first;
    std::size_t end = 0;  ///< moves back to the board that has a fault
    std::optional<Fault> fault;
    bool is_done = false;
  };

  /// Lets no exception out. oneTBB would then drop the tasks of other searches, and leave their tables half built.
  void take_groups() {
    try {
      for (std::size_t index = next_group_++; index < groups_.size() && !is_stopped_; index = next_group_++) {
        search(index);
        const std::scoped_lock lock(mutex_);
        groups_[index].is_done = true;
        deliver();
      }
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      if (!error_) error_ = std::current_exception();
      is_stopped_ = true;
    }
  }

  void search(std::size_t group_index) {
    Group& group = groups_[group_index];
    SearchOptions options{.limit = style_.search_limit, .parallel = finder_.parallel_, .cancel = &is_stopped_};
    if (style_.most_moves) options.most_moves = *style_.most_moves;
    options.progress = [this, group_index](const SearchProgress& progress) { show(group_index, progress); };
    for (std::size_t index = group.first; index < group.end; ++index) {
      const BoardCase which = boards_[index];
      if (!which.solvable) continue;
      SearchResult result = finder_.solver_.solve(which.shape, which.board, which.goal, options);
      solutions_[index] = std::move(result.moves);
      if (result.outcome == SearchResult::Outcome::kFound) continue;
      group.fault = search_fault(which, result);
      group.end = index;
      next_group_ = groups_.size();
    }
  }

  [[nodiscard]] Fault search_fault(const BoardCase& which, const SearchResult& result) const {
    const Place place = Place(boards_.file_name()).in_case(which.number);
    if (result.outcome != SearchResult::Outcome::kTooLong)
      return {Severity::kFailure, place, limit_message(result.progress)};
    return {Severity::kFatal, place,
            fmt::format("the board needs at least {}, but --max-moves is {}", plural(result.progress.at_least, "move"),
                        style_.most_moves.value_or(0))};
  }

  /// Passes on the groups that no earlier one holds back.
  void deliver() {
    while (!is_stopped_ && delivered_ < groups_.size() && groups_[delivered_].is_done) {
      Group& group = groups_[delivered_];
      // If the sink throws, this group must not be delivered again.
      group.is_done = false;
      for (std::size_t index = group.first; index < group.end; ++index) sink_(boards_[index], solutions_[index]);
      on_pause_();
      ++delivered_;
      fault_ = group.fault;
      is_stopped_ = fault_.has_value();
      if (fault_) return;
      finder_.console_.show_progress([&] { return fmt::format("case {} is done", boards_[group.end - 1].number); });
    }
  }

  /// Only the search that the output waits for is shown.
  void show(std::size_t group_index, const SearchProgress& progress) {
    const std::scoped_lock lock(mutex_);
    if (group_index != delivered_) return;
    finder_.console_.show_progress([&] {
      return fmt::format("case {}: at least {} moves; {} million positions searched",
                         boards_[groups_[group_index].first].number, progress.at_least, progress.positions / 1'000'000);
    });
  }

  ShortestFinder& finder_;
  const AnswerStyle& style_;
  const BoardList& boards_;
  const Sink& sink_;
  const std::function<void()>& on_pause_;
  std::vector<Moves> solutions_;
  std::vector<Group> groups_;
  std::atomic<std::size_t> next_group_ = 0;
  std::atomic<bool> is_stopped_ = false;

  std::mutex mutex_;  ///< guards the sink, the console and what follows
  std::size_t delivered_ = 0;
  std::optional<Fault> fault_;
  std::exception_ptr error_;
};

ShortestFinder::ShortestFinder(const AnswerStyle& style, unsigned threads, Console& console)
    : style_(style), parallel_(threads > 1), console_(console), solver_(affordable_table_bytes()) {}

std::optional<Fault> ShortestFinder::find(const BoardList& boards, const Sink& sink,
                                          const std::function<void()>& on_pause) {
  return Run(*this, boards, sink, on_pause).run();
}

}  // namespace loyd
