#include "pipeline/evaluate.hpp"

#include <algorithm>
#include <numeric>

#include "diagnose/checks.hpp"

namespace loyd {
namespace {

Tally tally_of(std::optional<std::uint64_t> inversions) { return {inversions.value_or(0), 0, inversions.has_value()}; }

/// What is done to a batch. `boards` and `sequences` are the two paths, and the other steps serve both.
struct Evaluator {
  void boards() {
    const bool has_pairs = is_paired(query.target);
    check_goal_size();
    count_boards(0, result.tallies);
    if (has_pairs) count_boards(1, result.goal_tallies);
    std::size_t room = query.most_errors;
    if (has_rejected(result.tallies) || (has_pairs && has_rejected(result.goal_tallies))) {
      batch.for_each_case([&](const Case& each) {
        if (is_counted(each, result.tallies) && (!has_pairs || is_counted(each, result.goal_tallies))) return true;
        const std::size_t found = check_tiles(diagnosis, each, room);
        if (found == 0) fail_at(each, fmt::format("algorithm {} rejects a sound board", query.algorithm->name));
        room -= found;
        return found > 0 && room > 0;
      });
    }
    if (batch.unfinished) check_tiles(diagnosis, *batch.unfinished, room);
    check_lines(diagnosis);
    end_checks();
    decide_sound_boards(batch, query, result);
  }

  void sequences() {
    const Bounds& bounds = query.bounds;
    const bool are_permutations = bounds.is_permutation && count_as_boards();
    if (!are_permutations || (bounds.values && !bounds.values->contains(static_cast<Value>(batch.most_cells))))
      check_values(diagnosis, bounds);
    check_doubted_lines(diagnosis);
    result.values.prepare(query, counter, diagnosis);
    if (is_paired(query.target)) {
      count_pairs_of_orders();
    } else if (!are_permutations) {
      count_sequences();
    }
    std::size_t room = query.most_errors;
    // A bad word among values is counted like any of them.
    const auto has_bad_word = [](const auto& chunk) { return !chunk->tokens.bad_words.empty(); };
    if (has_rejected(result.tallies) || std::ranges::any_of(batch.chunks, has_bad_word)) {
      batch.for_each_case([&](const Case& each) {
        const std::size_t found = check_words(diagnosis, each, room);
        room -= found;
        if (found > 0 || is_counted(each, result.tallies)) return room > 0;
        fail_at(each, fmt::format("algorithm {} takes only a permutation of consecutive numbers; choose auto or merge",
                                  query.algorithm->name));
        return false;
      });
    }
    if (batch.unfinished) check_words(diagnosis, *batch.unfinished, room);
    check_lines(diagnosis);
    end_checks();
    std::fill_n(result.solvable.reserve<bool>(batch.case_count), result.sound_cases, false);
  }

  void check_goal_size() {
    const GivenBoard* goal = given_board(query.target);
    if (goal == nullptr) return;
    if (const auto misfit = batch.find_shape([goal](Shape shape) { return shape != goal->shape; })) {
      diagnosis.add(diagnosis.fatal_at(misfit->first_token, fmt::format("the board is {}, but the goal is {}",
                                                                        misfit->shape.text(), goal->shape.text())));
    }
  }

  void count_boards(unsigned which_board, TallyList& tallies) {
    const auto count_seam = [&](const Case& seam) {
      const std::uint64_t first = seam.first_tile + which_board * seam.shape.cells();
      return counter.count_board(batch.fragments(first, first + seam.shape.cells(), result.fragments), query.need);
    };
    count(tallies, true, count_seam, [&](Tallies out) {
      counter.count_boards(runs_among(batch.last_chunk().tokens.numbers), out, query.need, which_board);
    });
  }

  void count_sequences() {
    const auto count_seam = [&](const Case& seam) {
      return tally_of(counter.count_sequence(result.values.of_case(batch, seam, result.fragments)));
    };
    count(result.tallies, false, count_seam,
          [&](Tallies out) { counter.count_sequences(runs_among(result.values.of_last_chunk(batch)), out); });
  }

  /// Counting a board proves that it is a permutation, at no further cost. If this returns false, some sequence may be
  /// none, and the tallies mean nothing.
  bool count_as_boards() {
    if (query.algorithm != &algorithms().front() || query.second_algorithm != nullptr) return false;
    counter.use(*query.algorithm, *batch.file->options.kernels);
    const Tallies all = result.tallies.reserve(batch.case_count);
    Tallies out = all;
    if (batch.seam) {
      // With a blank after it, a long sequence is a board where it lies.
      static constexpr std::uint8_t kBlank = 0;
      const Case& seam = *batch.seam;
      batch.fragments(seam.first_tile, seam.first_tile + seam.shape.cells(), result.fragments);
      if (seam.shape.cells() == kMaxCells || std::ranges::any_of(result.fragments, is_wide)) return false;
      result.fragments.emplace_back(std::span(&kBlank, 1));
      const Tally tally = counter.count_board(result.fragments);
      if (!tally.is_permutation) return false;
      *out.inversions++ = tally.inversions;
      *out.blanks++ = 0;
    }
    // The others are boards once each value is one less. A 0 then wraps round, and must be too large for a tile.
    const auto count_runs = [&]<class Number>(std::span<const Number> values) {
      const auto is_unfit = [](const Run& run) {
        return run.shape.rows - 1 >= Value{std::numeric_limits<Number>::max()};
      };
      if (is_wide(values) || std::ranges::any_of(batch.runs, is_unfit)) return false;
      auto* const tiles = result.run_tiles.reserve<Number>(values.size() + kCaseListSlack);
      std::ranges::transform(values, tiles, [](Number value) { return static_cast<Number>(value - 1); });
      counter.count_boards(runs_among(std::span<const Number>(tiles, values.size())), out);
      return !has_rejected(result.tallies);
    };
    if (!batch.runs.empty() && !std::visit(count_runs, batch.last_chunk().tokens.numbers)) return false;
    std::transform(all.inversions, all.inversions + batch.case_count, all.blanks, all.inversions, std::plus());
    std::fill_n(all.blanks, batch.case_count, 0);
    return true;
  }

  /// The count of a pair is that of the places which the values of its second order have in the first.
  void count_pairs_of_orders() {
    const Numbers values = result.values.of_last_chunk(batch);
    const std::uint64_t start = batch.last_chunk().start.token;
    Tile* const run_places = result.run_tiles.reserve<Tile>(batch.runs.empty() ? 0 : size_of(values) + kCaseListSlack);
    std::size_t room = query.most_errors;
    batch.for_each_case([&](const Case& each) {
      const std::size_t length = each.shape.cells();
      const bool is_seam = each.first_token < start;
      const Numbers both = is_seam ? gather(each) : slice(values, each.first_tile - start, 2 * length);
      Tile* const places = is_seam ? result.seam_tiles.reserve<Tile>(length) : run_places + (each.first_tile - start);
      const auto stray = result.matcher.match(slice(both, length, length), slice(both, 0, length), places, counter);
      if (!stray) return true;
      std::iota(places, places + length, 0U);  // Every algorithm takes these.
      if (room > 0 && refuse_stray(each, both, length + *stray)) --room;
      return true;
    });
    const auto count_seam = [&](const Case& seam) {
      return tally_of(
          counter.count_sequence(std::span<const Tile>(result.seam_tiles.data<Tile>(), seam.shape.cells())));
    };
    count(result.tallies, false, count_seam, [&](Tallies out) {
      counter.count_sequences(runs_among(std::span<const Tile>(run_places, size_of(values))), out);
    });
  }

  /// The values of a case in one piece.
  Numbers gather(const Case& which) {
    const Fragments fragments = result.values.of_case(batch, which, result.fragments);
    const JoinedNumbers joined(fragments);
    if (std::ranges::any_of(fragments, is_wide)) return joined.read_all<Value>(result.gathered);
    return joined.read_all<Tile>(result.gathered);
  }

  /// False if the value is a bad word, which has a fault of its own.
  bool refuse_stray(const Case& pair, const Numbers& both, std::size_t index) {
    const Word word = diagnosis.locator.word(pair.first_tile + index);
    if (word.is_bad()) return false;
    const auto is_in_first = [&](auto values) {
      return std::ranges::count(values.first(pair.shape.cells()), values[index]) > 0;
    };
    diagnosis.refuse(pair.first_tile + index,
                     fmt::format("{} {} the first order", quote(word.text),
                                 std::visit(is_in_first, both) ? "appears more often than in" : "is not in"));
    return true;
  }

  [[nodiscard]] CaseList runs_among(Numbers numbers) const {
    return {.numbers = numbers, .runs = batch.runs, .spacing = batch.framing().spacing(), .has_slack = true};
  }

  void count(TallyList& tallies, bool has_blank, const auto& count_seam, const auto& count_runs) {
    const auto count_by = [&](const Algorithm& algorithm, Tallies out) {
      counter.use(algorithm, *batch.file->options.kernels);
      if (batch.seam) {
        const Tally tally = count_seam(*batch.seam);
        *out.inversions++ = tally.inversions;
        *out.blanks++ = tally.is_permutation ? tally.blank : kNoPermutation;
      }
      if (!batch.runs.empty()) count_runs(out);
    };
    count_by(*query.algorithm, tallies.reserve(batch.case_count));
    if (query.second_algorithm == nullptr) return;
    count_by(*query.second_algorithm, result.other_tallies.reserve(batch.case_count));
    cross_check(tallies, has_blank);
  }

  void cross_check(const TallyList& tallies, bool has_blank) {
    const bool is_exact = query.algorithm->is_exact && query.need == Need::kCount;
    const auto disputed = batch.find_case([&](const Case& each) {
      const Tally first = tallies[index_of(each)];
      const Tally second = result.other_tallies[index_of(each)];
      if (!first.is_permutation) return has_blank && second.is_permutation;
      return first.blank != second.blank || (first.inversions ^ second.inversions) << (is_exact ? 0 : 63) != 0;
    });
    if (!disputed) return;
    const auto describe = [&](const Algorithm& algorithm, const Tally& tally) {
      std::string found = is_exact
                              ? plural(tally.inversions, "inversion")
                              : fmt::format("an {} number of inversions", tally.inversions % 2 == 0 ? "even" : "odd");
      if (has_blank) found += fmt::format(" and the blank in cell {}", tally.blank + 1);
      return fmt::format("{} finds {}", algorithm.name, tally.is_permutation ? found : "no permutation");
    };
    fail_at(*disputed,
            fmt::format("the algorithms disagree: {}, but {}", describe(*query.algorithm, tallies[index_of(*disputed)]),
                        describe(*query.second_algorithm, result.other_tallies[index_of(*disputed)])));
  }

  [[nodiscard]] std::size_t index_of(const Case& which) const { return which.number - batch.cases_before - 1; }
  [[nodiscard]] bool is_counted(const Case& which, const TallyList& tallies) const {
    return tallies[index_of(which)].is_permutation;
  }

  [[nodiscard]] bool has_rejected(const TallyList& tallies) const {
    std::uint32_t all_bits = 0;
#pragma GCC unroll 4
    for (const std::uint32_t blank : std::span(tallies.blanks(), batch.case_count)) all_bits |= blank;
    return all_bits == kNoPermutation;
  }

  void fail_at(const Case& which, std::string message) {
    diagnosis.add(diagnosis.fault_at(Severity::kFailure, which.first_token, std::move(message)));
  }

  /// Finds the cases before the first error. An error outside any case, such as a missing end marker, spoils none.
  void end_checks() {
    diagnosis.add(batch.ending);
    std::uint64_t sound = batch.case_count;
    for (const Fault& fault : diagnosis.faults()) {
      const std::uint64_t number = fault.place.case_number;
      if (!fault.is_warning() && number != 0)
        sound = std::min(sound, std::max(number - 1, batch.cases_before) - batch.cases_before);
    }
    result.sound_cases = sound;
  }

  const Query& query;
  Counter& counter;
  Diagnosis& diagnosis;
  Evaluation& result;
  const Batch& batch = diagnosis.batch;
};

}  // namespace

void evaluate(const Query& query, Counter& counter, Diagnosis& diagnosis, Evaluation& evaluation) {
  const Batch& batch = diagnosis.batch;
  evaluation.sound_cases = 0;
  evaluation.values.clear();
  if (batch.starts_file) {
    for (const Fault& warning : batch.file->warnings) diagnosis.add(warning);
  }
  if (batch.chunks.empty()) return diagnosis.add(batch.ending);

  check_spelling(diagnosis);
  check_bounds(diagnosis, query.bounds);
  Evaluator evaluator{query, counter, diagnosis, evaluation};
  if (batch.framing().format->is_sequence) {
    evaluator.sequences();
  } else {
    evaluator.boards();
  }
  if (std::ranges::all_of(diagnosis.faults(), &Fault::is_warning)) return;
  if (const std::optional<Fault> lost = batch.file->lost_text()) diagnosis.faults() = {*lost};
}

}  // namespace loyd
