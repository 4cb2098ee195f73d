// A file of answers, held against the right ones as those come: word by word, or by replaying its moves.
#pragma once

#include "commands/answering.hpp"
#include "questions/move_checker.hpp"

namespace loyd {

inline bool compares_words(const Settings& settings) { return !settings.moves || settings.moves->is_length; }

/// A fault of the reading is thrown. A wrong, missing or extra answer ends the use of the check.
class OutputCheck {
 public:
  using WrongSink = std::function<void(const Fault& wrong)>;

  /// With `official`, that file's answers count in place of our own. The settings must outlive this.
  OutputCheck(const Settings& settings, const std::string& path, const std::optional<std::string>& official);

  /// For the next answers.
  AnswerSinks sinks(const WrongSink& on_wrong);
  /// Checks what is left after the last case.
  std::optional<Fault> finish();

  /// From any thread: checks the answers to a batch where they probably stand, which is a line for each case before
  /// it. `give(sinks)` gives the right ones, or returns false. The result is null unless all are right.
  std::unique_ptr<OutputCheck> check_ahead(std::uint64_t cases_before,
                                           const std::function<bool(const AnswerSinks&)>& give) const;
  /// In that batch's turn. False if `ahead` is null or looked in the wrong place; the batch is then still to be
  /// checked.
  bool go_on_after(std::unique_ptr<OutputCheck> ahead);

  /// For `check_ahead`.
  OutputCheck(const OutputCheck& whole, std::uint64_t cases_before);

 private:
  std::optional<Fault> replay(const BoardCase& which, std::optional<std::uint64_t> fewest);

  std::optional<AnswerComparison> words_;
  std::optional<MoveChecker> moves_;
  std::optional<MoveChecker> official_moves_;
  bool must_be_shortest_ = false;
};

}  // namespace loyd
