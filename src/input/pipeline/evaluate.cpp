#include "pipeline/evaluate.hpp"

#include <algorithm>

#include "diagnose/checks.hpp"
#include "diagnose/sequence_faults.hpp"
#include "pipeline/verdicts.hpp"

namespace loyd {
namespace {

/// Counts the cases, and explains those that the count rejects.
class BatchCounter {
 public:
  BatchCounter(const Query& query, Workspace& workspace, Diagnosis& diagnosis, Evaluation& evaluation)
      : query_(query),
        batch_(diagnosis.batch),
        counter_(workspace.counter),
        diagnosis_(diagnosis),
        result_(evaluation),
        is_sequence_(batch_.layout().format->is_sequence),
        is_paired_(is_paired(query.target)) {}

  /// Returns how many errors it has found in tiles or values.
  std::size_t run() {
    check_goal_size();
    count_and_cross_check(0, result_.tallies);
    if (is_paired_) count_and_cross_check(1, result_.goal_tallies);
    return may_have_bad_case() ? explain_bad_cases() : 0;
  }

 private:
  [[nodiscard]] std::size_t index_of(const Case& which) const { return which.number - batch_.cases_before - 1; }

  void check_goal_size() {
    const GivenBoard* goal = given_board(query_.target);
    const auto differs = [goal](const auto& each) { return each.shape != goal->shape; };
    if (goal == nullptr || !((batch_.seam && differs(*batch_.seam)) || std::ranges::any_of(batch_.runs, differs)))
      return;
    const Case misfit = *batch_.find_case(differs);
    diagnosis_.add(diagnosis_.fatal_at(misfit.first_token, fmt::format("the board is {}, but the goal is {}",
                                                                       misfit.shape.text(), goal->shape.text())));
  }

  Fragments seam_numbers(unsigned which_board) {
    const std::uint64_t first = batch_.seam->first_tile + which_board * batch_.seam->shape.cells();
    return result_.values.fragments(batch_, first, first + batch_.seam->shape.cells(), result_.fragments);
  }

  Tally count_seam(unsigned which_board) {
    if (!is_sequence_) return counter_.count_board(seam_numbers(which_board), query_.need);
    const std::optional<std::uint64_t> inversions = counter_.count_sequence(seam_numbers(0));
    return {inversions.value_or(0), 0, inversions.has_value()};
  }

  void count(const Algorithm& algorithm, unsigned which_board, TallyList& tallies) {
    counter_.use(algorithm, *batch_.file->options.kernels);
    Tallies out = tallies.reserve(batch_.case_count);
    if (batch_.seam) {
      const Tally tally = count_seam(which_board);
      *out.inversions++ = tally.inversions;
      *out.blanks++ = tally.is_permutation ? tally.blank : kNoPermutation;
    }
    if (batch_.runs.empty()) return;
    const CaseList cases{result_.values.of_last_chunk(batch_), batch_.runs, batch_.layout().spacing(),
                         /*has_slack=*/true};
    if (is_sequence_) {
      counter_.count_sequences(cases, out);
    } else {
      counter_.count_boards(cases, out, query_.need, which_board);
    }
  }

  void count_and_cross_check(unsigned which_board, TallyList& tallies) {
    count(*query_.algorithm, which_board, tallies);
    if (query_.second_algorithm == nullptr) return;
    count(*query_.second_algorithm, which_board, result_.other_tallies);
    const bool is_exact = query_.algorithm->is_exact && query_.need == Need::kCount;
    const auto disputed = batch_.find_case([&](const Case& each) {
      const Tally first = tallies[index_of(each)];
      const Tally second = result_.other_tallies[index_of(each)];
      if (!first.is_permutation) return !is_sequence_ && second.is_permutation;
      return first.blank != second.blank || (first.inversions ^ second.inversions) << (is_exact ? 0 : 63) != 0;
    });
    if (!disputed) return;
    const auto describe = [&](const Algorithm& algorithm, const Tally& tally) {
      std::string found = is_exact
                              ? plural(tally.inversions, "inversion")
                              : fmt::format("an {} number of inversions", tally.inversions % 2 == 0 ? "even" : "odd");
      if (!is_sequence_) found += fmt::format(" and the blank in cell {}", tally.blank + 1);
      return fmt::format("{} finds {}", algorithm.name, tally.is_permutation ? found : "no permutation");
    };
    fail_at(*disputed, fmt::format("the algorithms disagree: {}, but {}",
                                   describe(*query_.algorithm, tallies[index_of(*disputed)]),
                                   describe(*query_.second_algorithm, result_.other_tallies[index_of(*disputed)])));
  }

  void fail_at(const Case& which, std::string message) {
    diagnosis_.add(diagnosis_.fault_at(Severity::kFailure, which.first_token, std::move(message)));
  }

  [[nodiscard]] bool may_have_bad_case() const {
    const auto has_rejected = [this](const TallyList& tallies) {
      std::uint32_t all_bits = 0;
#pragma GCC unroll 4
      for (const std::uint32_t blank : std::span(tallies.blanks(), batch_.case_count)) all_bits |= blank;
      return all_bits == kNoPermutation;
    };
    // A bad word among values is counted like any of them.
    const auto has_bad_word = [](const auto& chunk) { return !chunk->tokens.bad_words.empty(); };
    return has_rejected(result_.tallies) || (is_paired_ && has_rejected(result_.goal_tallies)) ||
           (is_sequence_ && std::ranges::any_of(batch_.chunks, has_bad_word));
  }

  std::size_t explain_bad_cases() {
    std::size_t errors = 0;
    batch_.for_each_case([&](const Case& each) {
      const bool is_rejected = !result_.tallies[index_of(each)].is_permutation ||
                               (is_paired_ && !result_.goal_tallies[index_of(each)].is_permutation);
      const std::size_t found =
          is_rejected || is_sequence_ ? check_case(diagnosis_, each, query_.most_errors - errors) : 0;
      errors += found;
      if (!is_rejected || found > 0) return errors < query_.most_errors;
      fail_at(each, fmt::format("algorithm {} {}", query_.algorithm->name,
                                is_sequence_ ? "takes only a permutation of consecutive numbers; choose auto or merge"
                                             : "rejects a sound board"));
      return false;
    });
    return errors;
  }

  const Query& query_;
  const Batch& batch_;
  Counter& counter_;
  Diagnosis& diagnosis_;
  Evaluation& result_;
  bool is_sequence_;
  bool is_paired_;
};

/// An error outside any case, such as a missing end marker, leaves all the cases sound.
std::size_t cases_before_first_error(Diagnosis& diagnosis) {
  const Batch& batch = diagnosis.batch;
  std::uint64_t sound = batch.case_count;
  for (const Fault& fault : diagnosis.faults()) {
    const std::uint64_t number = fault.place.case_number;
    if (!fault.is_warning() && number != 0)
      sound = std::min(sound, std::max(number - 1, batch.cases_before) - batch.cases_before);
  }
  return sound;
}

}  // namespace

void evaluate(const Query& query, Workspace& workspace, Diagnosis& diagnosis, Evaluation& evaluation) {
  const Batch& batch = diagnosis.batch;
  evaluation.sound_cases = 0;
  if (batch.starts_file) {
    for (const Fault& warning : batch.file->warnings) diagnosis.add(warning);
  }
  if (batch.chunks.empty()) return diagnosis.add(batch.ending);

  check_spelling(diagnosis);
  check_bounds(diagnosis, query.bounds);
  check_sequences(diagnosis);
  evaluation.values.prepare(query, workspace, diagnosis);
  const std::size_t errors = BatchCounter(query, workspace, diagnosis, evaluation).run();
  if (batch.unfinished) check_case(diagnosis, *batch.unfinished, query.most_errors - errors);
  check_lines(diagnosis);
  diagnosis.add(batch.ending);

  evaluation.sound_cases = cases_before_first_error(diagnosis);
  decide_sound_cases(batch, query, workspace, evaluation);
  if (std::ranges::all_of(diagnosis.faults(), &Fault::is_warning)) return;
  if (const std::optional<Fault> lost = batch.file->lost_text()) diagnosis.faults() = {*lost};
}

}  // namespace loyd
