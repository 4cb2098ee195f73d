// The answers to the cases that a command reads, whatever is asked of them.
#pragma once

#include "pipeline/pipeline.hpp"
#include "questions/shortest_finder.hpp"

namespace loyd {

/// What the tasks of one job share.
struct Answering {
  /// `wants_text` says whether the text of the answers is likely to be used, and so worth making ahead.
  Answering(const Reading& reading, AnswerStyle answer_style, Console& console, bool job_wants_text = true)
      : target(reading.query.target), style(std::move(answer_style)), wants_text(job_wants_text) {
    if (style.finds_shortest()) finder.emplace(style, reading.threads, console);
  }

  const Target& target;
  const AnswerStyle style;
  bool wants_text;
  std::optional<ShortestFinder> finder;
  /// If set, it is applied to each piece of the text, on the thread that makes that.
  std::function<void(std::string& piece)> encode;
};

/// Where the answers go. Any of the functions may be empty.
struct AnswerSinks {
  std::function<void(std::string_view text)> on_text;
  /// Only where moves are asked for. It gets the length of the shortest solution if it `needs_fewest`.
  std::function<void(const BoardCase& which, std::optional<std::uint64_t> fewest)> on_board;
  bool needs_fewest = false;
  /// Called when the next answer has to wait for a search, which may take minutes.
  std::function<void()> on_pause;
};

/// Gives the answers to each batch, in input order, to the sinks that `sinks_for` has for it. Throws the first error,
/// after the answers before it.
void write_answers(const Reading& reading, Answering& answering,
                   const std::function<AnswerSinks(const Cases&)>& sinks_for, const WarningSink& warn,
                   const ProgressSink& on_progress);

/// A task that makes the answers to its cases: ahead of their turn, except for those that take a search.
class AnsweringTask : public Task {
 public:
  explicit AnsweringTask(Answering& answering) : answering_(answering), style_(answering.style) {
    text_.encode = answering.encode;
  }

  void process(Cases& cases, Claim& claim) override;

 protected:
  /// Gives the answers in their turn. Returns the fault of the first board whose search fails, after the answers before
  /// it.
  [[nodiscard]] std::optional<Fault> deliver(Cases& cases, const AnswerSinks& sinks);

  /// Whether `deliver` would do no more than pass on text that is ready, and so has no use for the cases.
  [[nodiscard]] bool has_all_text() const { return !answering_.finder && text_.is_complete(); }
  /// Gives the answers ahead of their turn too, unless they are not ready.
  [[nodiscard]] bool preview(const AnswerSinks& sinks) const;

 private:
  [[nodiscard]] bool takes_search(const AnswerSinks& sinks) const {
    return answering_.finder && (sinks.on_text || sinks.needs_fewest);
  }
  void give_boards(const AnswerSinks& sinks) const;
  std::optional<Fault> deliver_shortest(const AnswerSinks& sinks);

  Answering& answering_;
  const AnswerStyle& style_;
  BoardList boards_;
  Spool text_;
};

}  // namespace loyd
