#include "pipeline/pipeline.hpp"

#include <algorithm>
#include <deque>

#include "diagnose/checks.hpp"
#include "files/resources.hpp"
#include "frame/framer.hpp"
#include "pipeline/planner.hpp"
#include "pipeline/slabs.hpp"

namespace loyd {
namespace {

/// What the pieces of one run share.
struct Shared {
  static constexpr std::size_t kMostSpareChunks = 16;

  const Reading& reading;
  const std::function<std::unique_ptr<Task>()>& make_task;
  const ProgressSink& on_progress;
  const unsigned threads = running_threads(reading.threads);
  Slabs slabs{threads};
  Pool<Chunk> chunks{threads, kMostSpareChunks};
  Pool<Evaluation> evaluations{threads, kMostSpareChunks};
  Planner planner{reading.inputs, reading.options, reading.threads};
  std::atomic<bool> wants_rows = false;  ///< once any framer does

  // Only `join` writes these. `has_small_cases` and `has_long_case` tell later chunks what is likely to pay.
  std::optional<Framer> framer;
  std::optional<std::size_t> framed_file;
  std::atomic<bool> has_small_cases = true;
  std::atomic<bool> has_long_case = false;

  // Only `consume` writes these.
  std::optional<std::size_t> skipped_file;
  std::size_t counted_file = 0;
  std::uint64_t bytes_before_file = 0;
  Totals totals{.total_bytes = planner.total_bytes()};
  std::atomic<bool> is_stopped = false;  ///< tells a piece that is deep in a later file to give up
};

void tokenise_chunk(Chunk& chunk, bool is_in_long_case, Shared& shared) {
  // The end of each slab stays empty, so a slab holds the tokens of many chunks.
  constexpr std::size_t kChunksInSlab = 16;
  const InputFile& file = *chunk.cut.file;
  if (file.framing.format == nullptr) return;
  if (file.mapping) Mapping::load(chunk.text());
  chunk.wants_rows = shared.wants_rows;
  const auto write = [&](std::span<std::byte> room) {
    chunk.tokenise(room);
    if (!room.empty()) number_keys(chunk.tokens);
    return chunk.tokens.number_bytes();
  };
  const std::size_t room = file.room_for(chunk.cut.passage);
  if (is_in_long_case) {
    chunk.slab = shared.slabs.append(room, kChunksInSlab * file.options.chunk_bytes, write);
    chunk.tokens.shrink_marks();
  } else {
    // Growing with each wider kind of token would clear fresh pages each time.
    chunk.tokens.storage.reserve<std::byte>(room);
    write({});
  }
}

/// The cases that one chunk completes, and the task that takes them.
struct BatchWork {
  std::unique_ptr<Task> task;
  Batch batch;
  std::optional<Cases> cases;
  std::size_t file_index = 0;
  std::uint64_t bytes_read = 0;  ///< of that file so far, as they are stored
};

/// The batches of one piece, from their framing to their commit.
class Batches {
 public:
  explicit Batches(Shared& shared) : shared_(shared) {}

  BatchWork& add(Framer& framer, const std::shared_ptr<Chunk>& chunk, const Guess& guess, std::uint64_t bytes_read) {
    if (used_ == all_.size()) all_.emplace_back().task = shared_.make_task();
    BatchWork& next = all_[used_++];
    next.file_index = chunk->cut.file->index;
    next.bytes_read = bytes_read;
    framer.frame(chunk, guess, next.batch);
    if (framer.wants_rows()) shared_.wants_rows = true;
    return next;
  }

  /// Checks and counts the cases of the last batch, and hands them to its task. False if they have an error.
  bool process_last(const Guess& guess, Counter& counter, Claim& claim) {
    if (used_ == 0 || !all_[used_ - 1].batch.file) return true;
    BatchWork& last = all_[used_ - 1];
    last.batch.take_guessed_runs(guess.runs);
    Diagnosis diagnosis(last.batch, shared_.reading.query.most_errors);
    std::shared_ptr<Evaluation> evaluation = shared_.evaluations.take();
    evaluate(shared_.reading.query, counter, diagnosis, *evaluation);
    Cases& cases = last.cases.emplace(last.batch, std::move(diagnosis), std::move(evaluation));
    const std::size_t bytes = cases.bytes();
    claim.add(bytes);
    if (cases.before() < 2) {
      const auto may_be_format = [](const Fault& fault) { return !fault.is_warning() && fault.is_in_content; };
      const auto error = std::ranges::find_if(cases.faults(), may_be_format);
      if (error != cases.faults().end()) add_format_hint(*error, *last.batch.file);
    }
    last.task->process(cases, claim);
    claim.remove(bytes - cases.bytes());
    return std::ranges::all_of(cases.faults(), &Fault::is_warning);
  }

  /// Commits all batches. False if the job is to stop.
  bool commit() try {
    for (std::size_t index = 0; index < used_ && !shared_.is_stopped; ++index) commit(all_[index]);
    if (shared_.on_progress) shared_.on_progress(shared_.totals);
    return !shared_.is_stopped;
  } catch (...) {
    shared_.is_stopped = true;
    throw;
  }

  void clear() {
    for (; used_ > 0; --used_) {
      all_[used_ - 1].cases.reset();
      all_[used_ - 1].batch.clear();
    }
  }

 private:
  void commit(BatchWork& next) {
    Totals& totals = shared_.totals;
    if (std::exchange(shared_.counted_file, next.file_index) != next.file_index)
      shared_.bytes_before_file = totals.bytes;
    totals.bytes = shared_.bytes_before_file + next.bytes_read;
    if (!next.cases || next.file_index == shared_.skipped_file) return;
    totals.cases += next.cases->size();
    totals.solvable += next.cases->solvable_count();
    totals.most_cells = std::max(totals.most_cells, next.batch.most_cells);
    const Flow flow = next.task->commit(*next.cases);
    if (flow == Flow::kStop) shared_.is_stopped = true;
    if (flow != Flow::kNextFile) return;
    shared_.skipped_file = next.file_index;
    shared_.planner.abandon(next.file_index);
  }

  Shared& shared_;
  std::deque<BatchWork> all_;
  std::size_t used_ = 0;
};

/// Reads a part of a file. Its one chunk is tokenised alone, and then joined to the part before it.
struct PartReader {
  void tokenise(Claim& claim) {
    if (plan.cutter->cut(plan.part, *chunk)) {
      tokenise_chunk(*chunk, shared.has_long_case, shared);
      guess_cases(chunk->tokens, chunk->cut.file->framing, shared.has_small_cases, guess);
      claim.set(chunk->bytes());
    } else {
      chunk.reset();
    }
    plan.cutter->release(plan.part);
  }

  void frame() {
    const std::shared_ptr<InputFile>& file = plan.cutter->file();
    if (shared.planner.is_abandoned(file->index)) return;
    const Cutter::Proof proof = plan.cutter->prove(plan.part, chunk.get());
    if (proof == Cutter::Proof::kFailed) shared.planner.go_back_to(plan.cutter);
    if (proof != Cutter::Proof::kFollows) return;
    if (std::exchange(shared.framed_file, file->index) != file->index) shared.framer.emplace(file);
    Framer& framer = *shared.framer;
    BatchWork& next = batches.add(framer, chunk, guess, plan.part.end);
    if (framer.is_done()) shared.planner.abandon(file->index);
    if (framer.is_done() && !plan.part.is_cut) next.bytes_read = plan.cutter->stored_bytes();
    shared.has_small_cases = chunk->token_count() < next.batch.case_count * kLongestGuessedCase;
    shared.has_long_case = framer.holds_long_case();
  }

  Shared& shared;
  PiecePlan& plan;
  Batches& batches;
  std::shared_ptr<Chunk> chunk;
  Guess guess;
};

/// Reads whole files, which need nothing from other pieces.
struct WholeFileReader {
  /// Reads as far as the budget has room. After an error the rest of a file is seldom wanted, so that waits for its
  /// turn.
  void read_ahead(Counter& counter, Claim& claim) {
    for (bool is_in_doubt = false; !is_in_doubt && claim.has_room() && has_more();)
      is_in_doubt = !read_chunk(counter, claim) && cutter;
  }

  /// Reads and commits what is left, a chunk at a time. False if the job is to stop.
  bool read_rest() {
    Counter counter;
    counter.set_parallel(shared.reading.threads > 1);
    Budget none(0);
    for (Claim claim(none); has_more(); batches.commit()) {
      batches.clear();
      read_chunk(counter, claim);
    }
    return !shared.is_stopped;
  }

  bool has_more() {
    if (cutter && shared.planner.is_abandoned(cutter->file()->index)) cutter.reset();
    return (cutter || plan.first_whole_input < plan.end_of_whole_inputs) && !shared.is_stopped;
  }

  /// Takes the next chunk through all steps but the commit. False if it has an error.
  bool read_chunk(Counter& counter, Claim& claim) {
    if (!cutter) {
      const std::size_t index = plan.first_whole_input++;
      cutter.emplace(shared.reading.inputs[index], index, shared.reading.options, std::move(read_buffer));
      framer.emplace(cutter->file());
    }
    std::shared_ptr<Chunk> chunk = shared.chunks.take();
    const FilePart part = *cutter->next_part(true, *chunk);
    tokenise_chunk(*chunk, framer->holds_long_case(), shared);
    cutter->release(part);
    batches.add(*framer, std::exchange(chunk, nullptr), {}, part.end);
    if (framer->is_done()) {
      read_buffer = cutter->release_buffer();
      cutter.reset();
    }
    return batches.process_last({}, counter, claim);
  }

  Shared& shared;
  PiecePlan& plan;
  Batches& batches;
  std::optional<Cutter> cutter;
  std::optional<Framer> framer;
  std::vector<char> read_buffer;
};

/// A piece of work, from its plan to its commit. It hands each step to the reader for its kind of plan.
class Piece final : public Item {
 public:
  explicit Piece(Shared& shared) : shared_(shared) {}

  Produced produce(bool may_wait, Claim& claim) override {
    part_.chunk = shared_.chunks.take();
    const Produced produced = shared_.planner.next(may_wait, plan_, *part_.chunk);
    claim.set(part_.chunk->text().size());
    if (!plan_.cutter) part_.chunk.reset();
    return produced;
  }

  void prepare(Claim& claim) override {
    if (plan_.cutter) part_.tokenise(claim);
  }

  void join() override {
    if (shared_.planner.is_outdated(plan_)) plan_ = {};
    if (plan_.cutter) part_.frame();
  }

  void work(Counter& counter, Claim& claim) override {
    part_.chunk.reset();
    claim.set(0);
    if (plan_.cutter) batches_.process_last(part_.guess, counter, claim);
    files_.read_ahead(counter, claim);
  }

  bool consume() override { return batches_.commit() && (!files_.has_more() || files_.read_rest()); }

  void clear() override {
    batches_.clear();
    part_.chunk.reset();
    files_.framer.reset();
    files_.cutter.reset();
    plan_ = {};
  }

 private:
  Shared& shared_;
  PiecePlan plan_;
  Batches batches_{shared_};
  PartReader part_{shared_, plan_, batches_};
  WholeFileReader files_{shared_, plan_, batches_};
};

class CommitTask final : public Task {
 public:
  explicit CommitTask(const std::function<Flow(Cases&)>& commit) : commit_(commit) {}

  Flow commit(Cases& cases) override { return commit_(cases); }

 private:
  const std::function<Flow(Cases&)>& commit_;
};

}  // namespace

void run_pipeline(const Reading& reading, const std::function<std::unique_ptr<Task>()>& make_task,
                  const ProgressSink& on_progress) {
  Shared shared{reading, make_task, on_progress};
  MapOptions options{reading.threads, reading.has_long_work};
  // A part of a file that has been parked is counted on another core than its tokens are on, which takes twice as long.
  // Whole files stay on one core, and differ much in size.
  if (reading.inputs.size() == 1) options.items_per_thread = 2;
  shared.totals.serial_seconds = map_in_order(options, [&] { return std::make_unique<Piece>(shared); });
  if (on_progress) on_progress(shared.totals);
}

void for_each_batch(const Reading& reading, const std::function<Flow(Cases&)>& commit,
                    const ProgressSink& on_progress) {
  run_tasks<CommitTask>(reading, on_progress, commit);
}

}  // namespace loyd
