// `gen --unique`: the cases that would be made without it, less those that repeat an earlier one.
#include "generate/generate.hpp"
#include "pipeline/ordered_map.hpp"
#include "validate/duplicates.hpp"

namespace loyd {
namespace {

/// What the pieces of one search for different cases share.
struct UniqueSearch {
  const GenerateOptions& options;
  const Plan& plan;
  Console& console;
  std::uint64_t next = 0;  ///< only `produce` uses it

  FileRoom room = options.room();
  SeenCases seen{options.threads};
  std::vector<std::uint64_t> chosen;
};

/// Consecutive cases, which are made only to see whether they are new.
class alignas(kUnsharedBytes) Candidates final : public Item {
 public:
  explicit Candidates(UniqueSearch& search) : search_(search), options_(search.options), maker_(options_.maker()) {}

  Produced produce(bool /*may_wait*/, Claim& claim) override {
    // Pieces start small and grow, since a few cases may be enough. A board at a distance has a piece to itself, as its
    // search may fail, which must not harm the cases before it.
    constexpr std::uint64_t kMostCells = 1 << 19;
    const std::size_t cells = Shape{options_.sizes.rows.most, options_.sizes.columns.most}.cells();
    const std::uint64_t most = options_.pattern == Pattern::kDistance ? 1 : kMostCells / cells + 1;
    first_ = search_.next;
    shapes_.resize(std::min(first_ / 8 + 1, most));
    search_.next += shapes_.size();
    claim.set(cells * sizeof(Tile) * orders_per_case(options_.target) + shapes_.size() * sizeof(HashedCase));
    return Produced::kItem;
  }

  void work(Counter& /*counter*/, Claim& /*claim*/) override {
    repeats_.clear();
    for (std::size_t index = 0; index < shapes_.size(); ++index) {
      const Recipe recipe = search_.plan.recipe(first_ + index);
      maker_.make(recipe, options_.format);
      repeats_.push_back({fingerprint_of(recipe.shape, options_.format.is_sequence, maker_.made()), origin_of(index)});
      shapes_[index] = recipe.shape;
    }
    search_.seen.add(repeats_);
  }

  bool consume() override {
    std::vector<std::uint64_t>& chosen = search_.chosen;
    search_.seen.complete(repeats_, origin_of(shapes_.size() - 1));
    auto repeat = repeats_.begin();
    for (std::size_t index = 0; index < shapes_.size(); ++index) {
      if (repeat == repeats_.end() || repeat->origin != origin_of(index)) {
        if (options_.add_to(search_.room, shapes_[index]) == 0) return false;
        chosen.push_back(first_ + index);
        if (chosen.size() == search_.plan.cases) return false;
      } else {
        ++repeat;
        if (first_ + index - chosen.back() > patience(chosen.size()))
          fail("--unique found only {}", plural(chosen.size(), "different case"));
      }
    }
    search_.console.show_progress([&] { return plural(chosen.size(), "different case") + " found"; });
    return true;
  }

 private:
  [[nodiscard]] CaseOrigin origin_of(std::size_t index) const { return {0, first_ + index + 1}; }

  /// The repeats in a row after which the search gives up. If one more case exists and is as likely as the others, the
  /// chance of missing it so often is below e^-40.
  static std::uint64_t patience(std::uint64_t found) { return 100 + 40 * found; }

  UniqueSearch& search_;
  const GenerateOptions& options_;
  CaseMaker maker_;
  std::uint64_t first_ = 0;
  std::vector<Shape> shapes_;  ///< of each candidate
  std::vector<HashedCase> repeats_;
};

/// Refuses at once what no search could find.
void require_enough_arrangements(const GenerateOptions& options, std::uint64_t wanted) {
  constexpr std::size_t kMostCellsToCount = 20;  // 21! needs more than 64 bits.
  const std::optional<Shape> shape = options.sizes.only_shape();
  if (!shape || shape->cells() > kMostCellsToCount || is_paired(options.target) || options.draw.values) return;
  const std::uint64_t all = arrangements(*shape, options.bounds.solvable);
  if (all < wanted) fail("--unique has only {} to choose from, not {}", plural(all, "different case"), wanted);
}

}  // namespace

Plan without_repeats(const GenerateOptions& options, const Plan& plan, Console& console) {
  require_enough_arrangements(options, plan.cases.value_or(1));
  UniqueSearch search{options, plan, console};
  map_in_order({options.threads}, [&] { return std::make_unique<Candidates>(search); });
  const std::uint64_t count = search.chosen.size();
  if (count < plan.cases.value_or(1))
    fail("--bytes leaves room for {}, not for {}", plural(count, "case"), plan.cases.value_or(1));
  // The new plan has a number of cases, so no recipe past the last is asked for.
  return {
      [recipe = plan.recipe, chosen = std::move(search.chosen)](std::uint64_t index) { return recipe(chosen[index]); },
      count};
}

}  // namespace loyd
