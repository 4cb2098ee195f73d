// Makes the cases of a plan on all threads, and writes them in order.
#include <algorithm>

#include "generate/generate.hpp"
#include "pipeline/ordered_map.hpp"
#include "pipeline/spool.hpp"

namespace loyd {
namespace {

/// Threads that take pieces of this much text rarely meet.
constexpr std::uint64_t kGeneratedPieceBytes = std::uint64_t{2} << 20;

/// The size of a piece is reckoned from the first few cases of the plan.
std::uint64_t cases_per_piece(const GenerateOptions& options, const Plan& plan) {
  constexpr std::uint64_t kSampledCases = 64;
  // Where a case takes searches, moves or a long walk, less text is work enough.
  constexpr std::uint64_t kSearchedBytes = 1 << 9;
  constexpr std::uint64_t kWalkedBytes = 1 << 18;
  const bool is_walked = options.answers.finds_moves() || options.draw.steps;
  const std::uint64_t piece_bytes = options.distances ? kSearchedBytes
                                    : is_walked       ? kWalkedBytes
                                                      : kGeneratedPieceBytes;
  const std::uint64_t sampled = std::min(kSampledCases, plan.cases.value_or(kSampledCases));
  std::uint64_t bytes = 1;
  for (std::uint64_t index = 0; index < sampled; ++index) bytes += options.bytes_of(plan.recipe(index).shape);
  return std::max<std::uint64_t>(1, piece_bytes * sampled / bytes);
}

/// What the pieces of one file share.
struct FileJob {
  const GenerateOptions& options;
  const Plan& plan;
  OutputFile& cases;
  OutputFile* answers;
  ShortestFinder* finder;
  Console& console;
  const std::uint64_t piece_cases = cases_per_piece(options, plan);

  // Each of the following belongs to one serial step.
  std::uint64_t next_case = 0;                    ///< `produce`
  std::optional<FileRoom> room = options.room();  ///< `join`; empty once the file is full
  std::uint64_t written_bytes = 0;                ///< `consume`
};

/// Consecutive cases, from their recipes to their text.
class alignas(kUnsharedBytes) CasePiece final : public Item {
 public:
  explicit CasePiece(FileJob& job) : job_(job), options_(job.options), maker_(options_.maker()) {}

  Produced produce(bool /*may_wait*/, Claim& claim) override {
    const std::uint64_t all = job_.plan.cases.value_or(~std::uint64_t{0});
    next_ = job_.next_case;
    end_ = job_.next_case += std::min(job_.piece_cases, all - next_);
    is_last_ = end_ == all;
    share_ = static_cast<double>(end_) / static_cast<double>(all);
    claim.set(job_.plan.recipe(next_).shape.cells() * sizeof(Tile) * orders_per_case(options_.target));
    return is_last_ ? Produced::kLastItem : Produced::kItem;
  }

  /// Where the plan has as many cases as fit, only the bytes of the earlier pieces tell which is the last.
  void prepare(Claim& /*claim*/) override {
    bytes_ = 0;
    for (std::uint64_t index = next_; !job_.plan.cases && index < end_; ++index) bytes_ += bytes_of(index);
  }

  void join() override {
    if (job_.plan.cases) return;
    std::optional<FileRoom>& room = job_.room;
    if (room && room->add_all(bytes_, end_ - next_)) {
      share_ = room->share_of_bytes();
      return;
    }
    end_ = next_;
    while (room && room->add(bytes_of(end_)) == 1) ++end_;
    room.reset();
    is_last_ = true;
    share_ = 1;
  }

  void work(Counter& /*counter*/, Claim& claim) override {
    answers_.clear();
    boards_.restart(job_.answers != nullptr ? job_.answers->name() : "", next_);
    opening_ = next_ == 0 ? file_opening(options_.format, job_.plan.cases.value_or(0)) : "";
    text_.fill([this](std::string& part) { return write_part(part); }, claim);
    if (style_.finds_moves() && job_.answers != nullptr && job_.finder == nullptr) spool_moves(claim);
  }

  bool consume() override {
    if (job_.cases.is_terminal()) job_.console.hide_progress();
    text_.drain([this](std::string_view piece) {
      job_.cases.write_encoded(piece);
      job_.written_bytes += piece.size();
    });
    if (job_.answers != nullptr) write_answers(*job_.answers);
    const double total = std::min(static_cast<double>(job_.written_bytes) / share_, 1e18);
    job_.console.show_progress(job_.written_bytes, static_cast<std::uint64_t>(total));
    return !is_last_;
  }

 private:
  [[nodiscard]] std::uint64_t bytes_of(std::uint64_t index) const {
    return options_.bytes_of(job_.plan.recipe(index).shape);
  }

  /// Each part is compressed on its own. A piece of small cases is one part.
  bool write_part(std::string& part) {
    part.reserve(2 * kGeneratedPieceBytes);
    part += std::exchange(opening_, "");
    const bool has_more =
        writer_.append_cases(options_.format, part, kGeneratedPieceBytes * 3 / 2, [this] { return make_next(); });
    if (!has_more && is_last_) part += file_closing(options_.format);
    if (!has_more && job_.answers != nullptr && !style_.finds_moves()) job_.answers->encode(answers_);
    job_.cases.encode(part);
    return has_more;
  }

  std::optional<CaseView> make_next() {
    if (next_ == end_) return std::nullopt;
    const Recipe recipe = job_.plan.recipe(next_++);
    const std::uint64_t answer = maker_.make(recipe, options_.format);
    if (job_.answers != nullptr) add_answer(recipe.shape, answer);
    return CaseView{recipe.shape, maker_.made()};
  }

  void add_answer(Shape shape, std::uint64_t answer) {
    if (style_.finds_moves()) return boards_.add(shape, answer == 1, maker_.made(), options_.target);
    // The way that a board is made tells only the parity of its inversions.
    const bool needs_count = style_.need() == Need::kCount && !options_.format.is_sequence;
    const Verdict verdict{needs_count ? counter_.count_board(maker_.numbers()).inversions : answer, 0, answer == 1};
    style_.format.append_line(next_, style_.question->answer(verdict, style_), answers_);
  }

  void spool_moves(Claim& claim) {
    claim.add(boards_.bytes());
    Spool::Writer writer = [this, write = Spool::Writer()](std::string& piece) mutable {
      if (!write) write = move_writer(boards_, style_);  // Only now does the list have all its boards.
      const bool has_more = write && write(piece);
      job_.answers->encode(piece);
      return has_more;
    };
    if (next_ == end_ && is_worth_writing_ahead(boards_, style_)) {
      moves_.fill(std::move(writer), claim);
    } else {
      moves_.defer(std::move(writer));
    }
  }

  void write_answers(OutputFile& file) {
    if (job_.finder != nullptr) find_shortest(file);
    if (file.is_terminal()) job_.console.hide_progress();
    file.write_encoded(answers_);
    moves_.drain([&](std::string_view piece) { file.write_encoded(piece); });
    boards_ = {};
  }

  void find_shortest(const OutputFile& file) {
    MoveLines lines(style_, file.name());
    std::optional<Fault> fault = job_.finder->find(
        boards_, [&](const BoardCase& which, const Moves& moves) { lines.append(which, moves, answers_); });
    if (fault) {
      // A board that needs too many moves is no bad data here: the options are at fault.
      fault->severity = Severity::kFailure;
      throw FaultError(*fault);
    }
    file.encode(answers_);
  }

  FileJob& job_;
  const GenerateOptions& options_;
  const AnswerStyle& style_ = options_.answers;
  CaseMaker maker_;
  CaseWriter writer_;
  std::uint64_t next_ = 0;
  std::uint64_t end_ = 0;
  std::uint64_t bytes_ = 0;  ///< of the cases, if the plan does not say how many there are
  bool is_last_ = false;
  double share_ = 0;  ///< of the file, up to its end
  std::string opening_;
  Spool text_;
  std::string answers_;
  Counter counter_;  ///< not that of a thread, since the text may be made in its turn, on any of them
  BoardList boards_;
  Spool moves_;
};

}  // namespace

std::unique_ptr<ShortestFinder> finder_for(const GenerateOptions& options, Console& console) {
  if (!options.answers.finds_shortest()) return nullptr;
  return std::make_unique<ShortestFinder>(options.answers, options.threads, console);
}

void write_plan(const GenerateOptions& options, const Plan& plan, OutputFile& cases, AnswerOutput answers,
                Console& console) {
  FileJob job{options, plan, cases, answers.file, answers.finder, console};
  map_in_order({options.threads, answers.finder != nullptr}, [&] { return std::make_unique<CasePiece>(job); });
}

}  // namespace loyd
