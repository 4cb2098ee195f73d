#include "judge/shrink.hpp"

#include <unordered_set>

#include "judge/simpler_cases.hpp"

namespace loyd {
namespace {

struct OutOfTime {};

/// Each step drops a case or lowers the weight of one, so shrinking comes to an end.
class Shrinker {
 public:
  Shrinker(TestInput& input, InputRules& rules, const ShowsFailure& shows_failure,
           const std::function<bool()>& is_out_of_time)
      : input_(input), rules_(rules), shows_failure_(shows_failure), is_out_of_time_(is_out_of_time) {}

  void run() {
    do {
      has_progressed_ = false;
      for_each_stretch([&] { return input_.size(); },
                       [&](std::size_t first, std::size_t count) { return drop_cases(first, count); });
      repeat_one_case();
      // The last case is the one that goes wrong, and what it needs of the earlier ones shows once it is simple.
      for (std::size_t index = input_.size(); index-- > 0;) simplify_case(index);
    } while (has_progressed_);
  }

 private:
  bool drop_cases(std::size_t first, std::size_t count) {
    if (count == input_.size()) return false;
    TestInput fewer = input_;
    const auto from = fewer.begin() + static_cast<std::ptrdiff_t>(first);
    fewer.erase(from, from + static_cast<std::ptrdiff_t>(count));
    if (!shows_failure(fewer)) return false;
    input_ = std::move(fewer);
    return true;
  }

  /// Puts the last case in place of every heavier one. If only the number of cases matters, that saves many runs.
  void repeat_one_case() {
    const TestCase last = input_.back();
    const std::optional<Weight> weight = rules_.weigh(last);
    const auto is_heavier = [&](const TestCase& each) { return rules_.weigh(each) > weight; };
    TestInput repeated = input_;
    std::ranges::replace_if(repeated, is_heavier, last);
    if (std::ranges::any_of(input_, is_heavier) && shows_failure(repeated)) input_ = std::move(repeated);
  }

  void simplify_case(std::size_t index) {
    TestCase& current = input_[index];
    std::optional<Weight> weight = rules_.weigh(current);
    offer_simpler_cases(rules_, current, [&](TestCase candidate) {
      if (is_out_of_time_()) throw OutOfTime();
      const std::optional<Weight> lighter = rules_.weigh(candidate, weight);
      if (!lighter) return false;
      TestInput changed = input_;
      changed[index] = std::move(candidate);
      if (!shows_failure(changed)) return false;
      current = std::move(changed[index]);
      weight = lighter;
      return true;
    });
  }

  bool shows_failure(const TestInput& candidate) {
    if (is_out_of_time_()) throw OutOfTime();
    const std::optional<std::string> text = rules_.text_of(candidate);
    const bool shows = text && tried_.insert(std::hash<std::string>()(*text)).second && shows_failure_(*text);
    has_progressed_ = has_progressed_ || shows;
    return shows;
  }

  TestInput& input_;
  InputRules& rules_;
  const ShowsFailure& shows_failure_;
  const std::function<bool()>& is_out_of_time_;
  std::unordered_set<std::size_t> tried_;  ///< the hashes of texts
  bool has_progressed_ = false;
};

}  // namespace

bool shrink(TestInput& input, InputRules& rules, const ShowsFailure& shows_failure,
            const std::function<bool()>& is_out_of_time) {
  try {
    Shrinker(input, rules, shows_failure, is_out_of_time).run();
    return true;
  } catch (const OutOfTime&) {
    return false;
  }
}

}  // namespace loyd
