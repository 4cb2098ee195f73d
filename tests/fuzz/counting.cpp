// All algorithms at all levels agree: on permutations, damaged permutations and arbitrary values.
// An input is a recipe, not the values themselves, so that a few bytes reach past every cut-off.
#include <algorithm>
#include <iterator>
#include <numeric>
#include <random>

#include "count/counter.hpp"
#include "count/stored_numbers.hpp"
#include "fuzz/fuzz.hpp"

namespace loyd::test {
namespace {

constexpr std::size_t kMostForAllPairs = 512;

/// Near a power of two, where the cut-offs lie. Large sizes are slow, and so rare.
std::size_t choose_size(FuzzInput& input) {
  const std::size_t scale = input.choose(256);
  const std::size_t power = std::size_t{1} << (scale < 252 ? scale % 13 : scale - 238);
  return std::max<std::size_t>(power + input.choose(128), 65) - 64;
}

std::size_t choose_index(FuzzInput& input, std::size_t size) {
  const std::size_t region = input.choose(256) * size / 255;
  return (region + size * 4 + input.choose(8) - 4) % size;
}

std::uint64_t choose_bits(FuzzInput& input) {
  const std::uint64_t bit = std::uint64_t{1} << input.choose(64);
  const std::uint64_t near_bit = bit + input.choose(4) - 2;
  return input.choose_flag() ? ~near_bit : near_bit;
}

/// Starts from 0, 1, 2, ... and does to a stretch of it what each few bytes say.
template <class Number>
std::vector<Number> follow_recipe(FuzzInput& input) {
  std::vector<Number> numbers(choose_size(input));
  std::iota(numbers.begin(), numbers.end(), Number{0});
  std::mt19937_64 random(input.choose(256));
  while (!input.rest().empty()) {
    const std::size_t step = input.choose(7);
    Number* first = &numbers[choose_index(input, numbers.size())];
    Number* last = &numbers[choose_index(input, numbers.size())];
    const std::span stretch(std::min(first, last), std::max(first, last) + 1);
    const std::uint64_t bits = step >= 4 ? choose_bits(input) : 0;
    if (step == 0) std::ranges::shuffle(stretch, random);
    if (step == 1) std::ranges::reverse(stretch);
    if (step == 2) std::swap(*first, *last);
    if (step == 3) *first = *last;
    if (step == 4) *first = static_cast<Number>(bits);
    if (step == 5) std::ranges::generate(stretch, [&] { return static_cast<Number>(random() & bits); });
    if (step == 6) {
      for (Number& number : stretch) number = static_cast<Number>(static_cast<std::uint64_t>(number) + bits);
    }
  }
  return numbers;
}

/// Calls `check(algorithm, counter, name)`. Each gets fresh memory, so that a sanitizer sees its true bounds.
template <class Check>
void for_each_counter(std::size_t size, const Check& check) {
  static const std::vector<SimdLevel> levels = supported_levels();
  for (const Algorithm& algorithm : algorithms()) {
    if (size > algorithm.feasible_cells || (algorithm.name == "naive" && size > kMostForAllPairs)) continue;
    for (const SimdLevel level : levels) {
      if (!algorithm.uses_vectors && level != SimdLevel::kScalar) continue;
      Counter counter(algorithm, kernels_for(level));
      check(algorithm, counter, std::string(algorithm.name).append(" ").append(name_of(level)));
    }
  }
}

bool is_consecutive(std::vector<Value> values) {
  std::ranges::sort(values);
  return std::ranges::adjacent_find(values, [](Value low, Value high) { return low == high || low + 1 != high; }) ==
         values.end();
}

std::uint64_t count_by_textbook(std::span<const Value> values) {
  return *Counter(find_algorithm("merge-textbook")).count_sequence(values);
}

/// What each count of a case must find.
Tally expected_tally(std::vector<Value> values, bool is_sequence, const Algorithm& algorithm) {
  if (is_sequence) return {count_by_textbook(values), 0, algorithm.takes_any_values || is_consecutive(values)};
  const auto blank = static_cast<std::uint32_t>(std::ranges::find(values, 0) - values.begin());
  const bool is_permutation = blank < values.size() && is_consecutive(values);
  std::erase(values, 0);
  return {count_by_textbook(values), blank, is_permutation};
}

void require_tally(const Tally& expected, const Tally& found, bool is_exact, std::string_view name) {
  require_equal(expected.is_permutation, found.is_permutation, name);
  if (!expected.is_permutation) return;
  require_equal(expected.blank, found.blank, name);
  const std::uint64_t bits = is_exact ? ~std::uint64_t{0} : 1;
  require_equal(expected.inversions & bits, found.inversions & bits, name);
}

void compare_in_fragments(const std::vector<Value>& values, bool is_sequence, Need need, std::mt19937_64& random) {
  std::vector<std::size_t> cuts(random() % 8);
  std::ranges::generate(cuts, [&] { return random() % (values.size() + 1); });
  std::ranges::sort(cuts);
  const StoredNumbers stored(values, cuts, random() % 3);
  const Tally for_any_values = expected_tally(values, is_sequence, find_algorithm("merge"));
  const Tally for_permutations = expected_tally(values, is_sequence, find_algorithm("partition"));
  for_each_counter(values.size(), [&](const Algorithm& algorithm, Counter& counter, std::string_view name) {
    const Tally& expected = algorithm.takes_any_values ? for_any_values : for_permutations;
    if (is_sequence) {
      const std::optional<std::uint64_t> count = counter.count_sequence(stored.fragments());
      require_tally(expected, {count.value_or(0), 0, count.has_value()}, algorithm.is_exact, name);
    } else {
      const Tally found = counter.count_board(stored.fragments(), need);
      require_tally(expected, found, algorithm.is_exact && need == Need::kCount, name);
    }
  });
}

/// Puts the case among shuffles of other sizes, so that it lands in any lane, and counts the list by `auto`.
void compare_in_list(const std::vector<Value>& values, bool is_sequence, Need need, std::mt19937_64& random) {
  std::vector<std::vector<Value>> cases(1 + random() % 70);
  const std::size_t longest = std::size_t{4} << random() % 7;
  const bool has_one_size = random() % 4 == 0;
  for (std::vector<Value>& other : cases) {
    other.resize(has_one_size ? values.size() : 1 + random() % longest);
    std::iota(other.begin(), other.end(), 0);
    std::ranges::shuffle(other, random);
  }
  cases[random() % cases.size()] = values;
  const StoredCases stored(cases, {static_cast<unsigned>(random() % 3), 1}, random() % 3, !is_sequence);
  const Algorithm& algorithm = find_algorithm("auto");
  std::vector<Tally> expected(cases.size());
  std::ranges::transform(cases, expected.begin(),
                         [&](const auto& each) { return expected_tally(each, is_sequence, algorithm); });
  for (const SimdLevel level : supported_levels()) {
    Counter counter(algorithm, kernels_for(level));
    const std::vector<Tally> found = stored.tallies([&](const CaseList& list, Tallies out) {
      is_sequence ? counter.count_sequences(list, out) : counter.count_boards(list, out, need);
    });
    for (std::size_t index = 0; index < cases.size(); ++index)
      require_tally(expected[index], found[index], is_sequence || need == Need::kCount, name_of(level));
  }
}

}  // namespace
}  // namespace loyd::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {  // NOLINT(*-identifier-naming)
  using namespace loyd;
  using namespace loyd::test;
  constexpr std::size_t kLongestRecipe = 64;
  if (size > kLongestRecipe) return -1;
  FuzzInput input(data, size);
  const bool is_sequence = input.choose_flag();
  std::seed_seq seeds(data, data + size);
  std::mt19937_64 random(seeds);
  std::vector<Value> values;
  if (is_sequence) {
    values = follow_recipe<Value>(input);
  } else {
    std::ranges::copy(follow_recipe<Tile>(input), std::back_inserter(values));
  }
  const Need need = random() % 2 == 0 ? Need::kParity : Need::kCount;
  compare_in_fragments(values, is_sequence, need, random);
  if (values.size() <= 2 * kMostInLane) compare_in_list(values, is_sequence, need, random);
  return 0;
}
