// Times an algorithm of the table, in this process.
#include <algorithm>
#include <numeric>

#include "base/parallel.hpp"
#include "bench/timer.hpp"

namespace loyd {
namespace {

class AlgorithmTimer : public Timer {
 public:
  AlgorithmTimer(const Contestant& contestant, const Sample& sample, const RaceRules& rules,
                 std::span<CountingMemory> memories)
      : algorithm_(*contestant.algorithm),
        was_named_(contestant.was_named),
        sample_(sample),
        rules_(rules),
        memories_(memories) {}

  PassTime warm_up(std::size_t group) override {
    // Nothing can stop a count in this process, so one that is known to be slow must not start.
    if (group == 0 && sample_.most_cells > algorithm_.feasible_cells) {
      if (!was_named_) return SkipReason::kQuadratic;
      if (quadratic_forecast() > rules_.give_up_seconds) return SkipReason::kTooSlow;
    }
    const std::size_t shares = shares_for(sample_.groups.size());
    const Stopwatch watch;
    with_threads(shares == 1 ? rules_.threads : 1, [&] { count(group, shares); });
    const double seconds = watch.seconds();
    if (!check(sample_.groups[group], memories_[group % shares].tallies)) return SkipReason::kNeedsPermutation;
    return seconds > rules_.give_up_seconds ? PassTime(SkipReason::kTooSlow) : seconds;
  }

  PassTime time(std::size_t groups) override {
    std::size_t passes = 0;
    double seconds = 0;
    with_threads(rules_.threads, [&] {
      for (const Stopwatch watch; seconds < kShortestTurnSeconds; seconds = watch.seconds()) {
        for (std::size_t more = passes + 1; more > 0; --more, ++passes) count_all(groups);
      }
    });
    return seconds / static_cast<double>(passes);
  }

 private:
  /// Into how many shares the groups are dealt: one for each thread if there are enough groups. With a single share,
  /// the threads work on each case together.
  [[nodiscard]] std::size_t shares_for(std::size_t groups) const {
    return groups >= std::size_t{4} * rules_.threads ? rules_.threads : 1;
  }

  void count(std::size_t group, std::size_t shares) {
    CountingMemory& memory = memories_[shares == 1 ? 0 : group % shares];
    memory.counter.use(algorithm_, *rules_.kernels);
    memory.counter.set_parallel(rules_.threads > shares);
    sample_.count(sample_.groups[group], memory.counter, memory.tallies);
  }

  void count_all(std::size_t groups) {
    const std::size_t shares = shares_for(groups);
    for_each_index(true, shares, [&](std::size_t share) {
      for (std::size_t group = share; group < groups; group += shares) count(group, shares);
    });
  }

  /// False if the algorithm cannot take the cases.
  [[nodiscard]] bool check(const Sample::Group& group, const TallyList& tallies) const {
    const std::uint64_t known_bits = algorithm_.is_exact ? ~std::uint64_t{0} : 1;
    for (std::size_t item = 0; item < group.items; ++item) {
      const Tally found = tallies[item];
      const Tally& right = group.answers[item];
      if (sample_.is_sequence && !found.is_permutation) return false;
      if (found.blank == right.blank && ((found.inversions ^ right.inversions) & known_bits) == 0) continue;
      fail("the algorithms disagree on {}: {} finds {}, but {} finds {}", sample_.name_of_case(group, item),
           sample_.source_of_answers, plural(right.inversions, "inversion"), algorithm_.name, found.inversions);
    }
    return true;
  }

  /// Foretells the seconds for the sample's largest case, from those for a reversed case of the largest feasible size.
  double quadratic_forecast() {
    std::vector<Tile> tiles(algorithm_.feasible_cells);
    std::iota(tiles.rbegin(), tiles.rend(), 0U);
    const Numbers numbers = std::span<const Tile>(tiles);
    Sample trial{sample_.is_sequence};
    trial.add_case({static_cast<std::uint32_t>(tiles.size()), 1}, 1, {&numbers, 1});
    CountingMemory memory{Counter(algorithm_, *rules_.kernels)};
    const Stopwatch watch;
    trial.count(trial.groups.front(), memory.counter, memory.tallies);
    const double growth = static_cast<double>(sample_.most_cells) / static_cast<double>(tiles.size());
    return watch.seconds() * growth * growth;
  }

  const Algorithm& algorithm_;
  bool was_named_;
  const Sample& sample_;
  const RaceRules& rules_;
  std::span<CountingMemory> memories_;
};

}  // namespace

std::unique_ptr<Timer> algorithm_timer(const Contestant& contestant, const Sample& sample, const RaceRules& rules,
                                       std::span<CountingMemory> memories) {
  return std::make_unique<AlgorithmTimer>(contestant, sample, rules, memories);
}

}  // namespace loyd
