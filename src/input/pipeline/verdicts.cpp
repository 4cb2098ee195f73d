// Applies the rule to the boards of a batch.
#include <algorithm>

#include "pipeline/evaluate.hpp"

namespace loyd {
namespace {

/// Decides a board of any kind. `tiles` are those of both boards of a pair, and are read only for a single row or
/// column.
template <class Token>
bool decide_case(const Target& target, const Evaluation& evaluation, Shape shape, std::size_t index,
                 const Token* tiles) {
  const auto board = [&](std::size_t which) {
    return std::span<const Token>(tiles + which * shape.cells(), shape.cells());
  };
  if (is_paired(target)) {
    return decide(shape, evaluation.tallies[index], is_odd_board(shape, evaluation.goal_tallies[index]),
                  shape.is_line() && same_tile_order(board(0), board(1)));
  }
  return decide(shape, evaluation.tallies[index], is_odd_goal(target, shape),
                shape.is_line() && has_goal_order(target, board(0)));
}

bool decide_seam(const Batch& batch, const Target& target, Evaluation& evaluation) {
  const Case& seam = *batch.seam;
  if (!seam.shape.is_line()) return decide_case<Tile>(target, evaluation, seam.shape, 0, nullptr);
  const JoinedNumbers tiles(batch.fragments(seam.first_tile, seam.end_token, evaluation.fragments));
  return decide_case(target, evaluation, seam.shape, 0, tiles.read_all<Tile>(evaluation.gathered).data());
}

bool is_long_run_of_small_boards(const Run& run) {
  return run.cases > run.shape.cells() && run.shape.cells() <= kMostInWord && !run.shape.is_line();
}

/// A bit for each cell: whether a board with no inversion and the blank there is solvable. Every inversion flips that.
std::uint64_t answers_by_blank(const Target& target, Shape shape) {
  const bool goal_is_odd = is_odd_goal(target, shape);
  std::uint64_t answers = 0;
  for (std::uint32_t blank = 0; blank < shape.cells(); ++blank)
    answers |= std::uint64_t{decide(shape, {0, blank}, goal_is_odd, false)} << blank;
  return answers;
}

/// Decides the first of `runs` while each is one board, as most are where sizes vary. Returns how many.
template <class DecideOne>
[[gnu::noinline]] std::size_t decide_singles(std::span<const Run> runs, std::size_t index, bool* solvable,
                                             DecideOne decide_one) {
  std::size_t done = 0;
  for (; done < runs.size() && runs[done].cases == 1; ++done)
    solvable[index + done] = decide_one(runs[done].shape, index + done, runs[done].first);
  return done;
}

/// Calls `decide_one(shape, index, first token)` for each sound board, but for long runs of small ones.
template <class DecideOne>
void decide_runs(const Batch& batch, const Target& target, Evaluation& evaluation, DecideOne decide_one) {
  bool* solvable = evaluation.solvable.data<bool>();
  std::span<const Run> runs = batch.runs;
  for (std::size_t index = batch.seam ? 1 : 0; index < evaluation.sound_cases;) {
    const std::size_t singles =
        decide_singles(runs.first(std::min(runs.size(), evaluation.sound_cases - index)), index, solvable, decide_one);
    index += singles;
    if (index == evaluation.sound_cases) return;
    const Run& run = runs[singles];
    runs = runs.subspan(singles + 1);
    const std::size_t end = std::min(index + run.cases, evaluation.sound_cases);
    if (!is_paired(target) && is_long_run_of_small_boards(run)) {
      const TallyList& tallies = evaluation.tallies;
      batch.file->options.kernels->flip_parities(tallies.inversions() + index, tallies.blanks() + index, end - index,
                                                 answers_by_blank(target, run.shape), solvable + index);
      index = end;
    }
    const std::size_t stride = batch.framing().spacing().stride(run.shape);
    for (std::size_t first = run.first; index < end; ++index, first += stride)
      solvable[index] = decide_one(run.shape, index, first);
  }
}

}  // namespace

void decide_sound_boards(const Batch& batch, const Query& query, Evaluation& evaluation) {
  bool* solvable = evaluation.solvable.reserve<bool>(batch.case_count);
  if (evaluation.sound_cases == 0) return;
  const Target& target = query.target;
  if (batch.seam) solvable[0] = decide_seam(batch, target, evaluation);

  if (const auto* name = std::get_if<NamedGoal>(&target);
      name != nullptr && *name == NamedGoal::kLast && query.algorithm->is_exact) {
    // The usual goal is even at every size, and a line has its order if it has no inversion. So no tile has to be read.
    return decide_runs(batch, target, evaluation,
                       [inversions = evaluation.tallies.inversions(), blanks = evaluation.tallies.blanks()](
                           Shape shape, std::size_t index, std::size_t /*first_token*/) {
                         return decide(shape, {inversions[index], blanks[index]}, false, inversions[index] == 0);
                       });
  }
  const auto decide_from = [&, lead = batch.framing().spacing().lead](auto tokens) {
    decide_runs(batch, target, evaluation, [&](Shape shape, std::size_t index, std::size_t first_token) {
      return decide_case(target, evaluation, shape, index, &tokens[first_token + lead]);
    });
  };
  std::visit(decide_from, batch.last_chunk().tokens.numbers);
}

}  // namespace loyd
