#include "pipeline/planner.hpp"

#include "base/parallel.hpp"

namespace loyd {

Planner::Planner(const std::vector<InputPath>& inputs, const ReadOptions& options, unsigned threads)
    : inputs_(inputs), options_(options), sizes_(inputs.size()), is_abandoned_(inputs.size()) {
  constexpr std::size_t kFilesWorthAThread = 256;
  const auto helpers = static_cast<unsigned>(std::min<std::size_t>(threads, inputs.size() / kFilesWorthAThread));
  with_threads(helpers, [&] {
    for_each_index(helpers > 1, inputs.size(), [&](std::size_t index) {
      sizes_[index] = inputs[index].failure ? 0 : regular_file_size(inputs[index].path);
    });
  });
}

Produced Planner::next(bool may_wait, PiecePlan& plan, Chunk& chunk) {
  if (attempt_ != failed_proofs_) resume_after_failed_proof();
  if (open_ && is_abandoned(open_->file()->index)) open_ = nullptr;
  plan.attempt = attempt_;
  const Produced produced = plan_work(may_wait, plan, chunk);
  if (!open_) split_ = nullptr;
  const bool is_last = produced == Produced::kItem && !open_ && next_input_ == inputs_.size() && !has_guessed_;
  return is_last ? Produced::kLastItem : produced;
}

Produced Planner::plan_work(bool may_wait, PiecePlan& plan, Chunk& chunk) {
  if (!open_) {
    // Until the pieces in flight are through, a proof may yet fail.
    if (next_input_ == inputs_.size()) return may_wait ? Produced::kNothing : Produced::kNotYet;
    const bool is_regular = can_be_opened_again(next_input_);
    // Opening a pipe, and reading its head, can take any time, and cannot be undone.
    if (!is_regular && !may_wait) return Produced::kNotYet;
    if (!is_for_one_thread(next_input_)) {
      open_ = std::make_shared<Cutter>(inputs_[next_input_], next_input_, options_);
      split_ = SplitFile::of(open_);
      // Unpacking is most of the work on one compressed stream, so the other threads do better on other files.
      if (!split_ && is_regular && open_->file()->is_compressed && inputs_.size() > 1) open_ = nullptr;
    }
    if (!open_) {
      plan.work = take_whole_files();
      return Produced::kItem;
    }
    ++next_input_;
  }
  if (split_) {
    plan.work = PartOfFile{split_, split_->next_stretch()};
    has_guessed_ = has_guessed_ || split_->guesses();
    if (!split_->has_more()) open_ = nullptr;
    return Produced::kItem;
  }
  if (!open_->cut(may_wait, chunk)) return Produced::kNotYet;
  plan.work = PartOfStream{open_->bytes_read()};
  if (chunk.cut.passage.ends_file) open_ = nullptr;
  return Produced::kItem;
}

void Planner::go_back_to(std::shared_ptr<SplitFile> file) {
  failed_file_ = std::move(file);
  ++failed_proofs_;
}

void Planner::resume_after_failed_proof() {
  ++attempt_;
  open_ = std::exchange(failed_file_, nullptr)->cutter_for_rest();
  split_ = nullptr;
  next_input_ = open_->file()->index + 1;
}

bool Planner::can_be_opened_again(std::size_t index) const {
  return sizes_[index] && inputs_[index].path != kStandardStream;
}

/// The number of threads plays no part here, so that damaged data is read in the same steps with any.
bool Planner::is_for_one_thread(std::size_t index) const {
  // A file of some chunks is not worth opening in this serial step, as long as later files keep other threads busy.
  constexpr std::size_t kSomeChunks = 16;
  constexpr std::size_t kManyFiles = 8;
  const std::size_t chunks = inputs_.size() - index > kManyFiles ? kSomeChunks : 1;
  return can_be_opened_again(index) && *sizes_[index] <= chunks * options_.chunk_bytes;
}

WholeFiles Planner::take_whole_files() {
  // Opening a file takes about as long as reading this much of one.
  constexpr std::uint64_t kBytesForOpening = std::uint64_t{32} << 10;
  const std::size_t first = next_input_;
  std::uint64_t bytes = 0;
  do {
    bytes += kBytesForOpening + *sizes_[next_input_++];
  } while (bytes < options_.chunk_bytes && next_input_ < inputs_.size() && is_for_one_thread(next_input_));
  return {first, next_input_};
}

std::optional<std::uint64_t> Planner::total_bytes() const {
  std::uint64_t total = 0;
  for (const std::optional<std::uint64_t>& size : sizes_) {
    if (!size) return std::nullopt;
    total += *size;
  }
  return total;
}

}  // namespace loyd
