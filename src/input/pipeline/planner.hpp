// Shares the inputs of a job into pieces of work, of about one chunk each. It looks into no file that one thread will
// read alone, and into others only at their start; just a stream has to be read here.
#pragma once

#include <atomic>
#include <variant>

#include "pipeline/ordered_map.hpp"
#include "pipeline/split_file.hpp"

namespace loyd {

/// The inputs [first, end), which one thread reads from their opening to their answers.
struct WholeFiles {
  std::size_t first = 0;
  std::size_t end = 0;
};

struct PartOfFile {
  std::shared_ptr<SplitFile> file;
  FileStretch stretch;
};

/// A chunk of a pipe, a table or a compressed stream, which has been read already.
struct PartOfStream {
  std::uint64_t bytes_read = 0;  ///< of that input so far, as they are stored
};

struct PiecePlan {
  std::variant<WholeFiles, PartOfFile, PartOfStream> work;
  unsigned attempt = 0;  ///< how many failed proofs the planner knew of
};

class Planner {
 public:
  Planner(const std::vector<InputPath>& inputs, const ReadOptions& options, unsigned threads);

  /// As `Item::produce`. A part of a stream is read into `chunk`.
  Produced next(bool may_wait, PiecePlan& plan, Chunk& chunk);

  /// Says, from any thread, that the rest of an input is of no use.
  void abandon(std::size_t index) { is_abandoned_[index] = true; }
  [[nodiscard]] bool is_abandoned(std::size_t index) const { return is_abandoned_[index]; }

  /// After a failed proof, the rest of that file is planned as a stream, and the later files again.
  void go_back_to(std::shared_ptr<SplitFile> file);
  /// Whether a plan that has come after that proof was made before it, and is to be dropped.
  [[nodiscard]] bool is_outdated(const PiecePlan& plan) const { return plan.attempt != failed_proofs_; }

  /// As they are stored. Empty if an input is no regular file.
  [[nodiscard]] std::optional<std::uint64_t> total_bytes() const;

 private:
  Produced plan_work(bool may_wait, PiecePlan& plan, Chunk& chunk);
  void resume_after_failed_proof();
  [[nodiscard]] bool can_be_opened_again(std::size_t index) const;
  [[nodiscard]] bool is_for_one_thread(std::size_t index) const;
  WholeFiles take_whole_files();

  const std::vector<InputPath>& inputs_;
  const ReadOptions& options_;
  std::vector<std::optional<std::uint64_t>> sizes_;
  std::vector<std::atomic<bool>> is_abandoned_;

  std::size_t next_input_ = 0;
  std::shared_ptr<Cutter> open_;
  std::shared_ptr<SplitFile> split_;  ///< null if the open input is a stream
  bool has_guessed_ = false;
  unsigned attempt_ = 0;

  std::shared_ptr<SplitFile> failed_file_;  ///< written before the count below goes up
  std::atomic<unsigned> failed_proofs_ = 0;
};

}  // namespace loyd
