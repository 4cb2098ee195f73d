// All algorithms at all levels agree: on permutations, damaged permutations and arbitrary values.
// An input is a recipe, not the values themselves, so that a few bytes reach past every cut-off.
#include <algorithm>
#include <numeric>
#include <random>

#include "count/algorithm.hpp"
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

/// Calls `check(algorithm, context, name)`. Each gets fresh memory, so that a sanitizer sees its true bounds.
template <class Check>
void for_each_counter(std::size_t size, const Check& check) {
  static const std::vector<SimdLevel> levels = supported_levels();
  for (const Algorithm& algorithm : algorithms()) {
    if (size > algorithm.feasible_cells || (algorithm.name == "naive" && size > kMostForAllPairs)) continue;
    for (const SimdLevel level : levels) {
      if (!algorithm.uses_vectors && level != SimdLevel::kScalar) continue;
      Workspace workspace;
      check(algorithm, {kernels_for(level), workspace}, std::string(algorithm.name).append(" ").append(name_of(level)));
    }
  }
}

bool is_consecutive(std::vector<Value> values) {
  std::ranges::sort(values);
  return std::ranges::adjacent_find(values, [](Value low, Value high) { return low == high || low + 1 != high; }) ==
         values.end();
}

std::uint64_t count_by_textbook(std::span<const Value> values) {
  Workspace workspace;
  return find_algorithm("merge-textbook").count_values(values, {kernels_for(SimdLevel::kScalar), workspace});
}

void compare_on_board(const std::vector<Tile>& tiles) {
  std::vector<Value> values(tiles.begin(), tiles.end());
  const auto blank = static_cast<std::uint32_t>(std::ranges::find(tiles, 0U) - tiles.begin());
  const bool is_permutation = blank < tiles.size() && is_consecutive(values);
  std::erase(values, 0);
  const std::uint64_t inversions = is_permutation ? count_by_textbook(values) : 0;
  // In the pipeline, the tokeniser's slack follows a board.
  std::vector<Tile> padded(tiles.size() + kTokenSlack);
  std::ranges::copy(tiles, padded.begin());
  for_each_counter(tiles.size(), [&](const Algorithm& algorithm, CountContext context, std::string_view name) {
    Tally tally;
    algorithm.count_boards(padded.data(), tiles.size(), tiles.size(), {&tally, 1}, context);
    require_equal(is_permutation, tally.is_permutation, name);
    if (!is_permutation) return;
    require_equal(algorithm.is_exact ? inversions : inversions % 2, tally.inversions, name);
    require_equal(blank, tally.blank, name);
  });
}

void compare_on_sequence(const std::vector<Value>& values) {
  const std::uint64_t inversions = count_by_textbook(values);
  const bool is_permutation = is_consecutive(values);
  for_each_counter(values.size(), [&](const Algorithm& algorithm, CountContext context, std::string_view name) {
    if (!algorithm.is_exact) return;
    const std::optional<std::uint64_t> count = algorithm.count_sequence(values, context);
    require_equal(algorithm.count_values != nullptr || is_permutation, count.has_value(), name);
    if (count) require_equal(inversions, *count, name);
  });
}

}  // namespace
}  // namespace loyd::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {  // NOLINT(*-identifier-naming)
  using namespace loyd;
  using namespace loyd::test;
  constexpr std::size_t kLongestRecipe = 64;
  if (size > kLongestRecipe) return -1;
  FuzzInput input(data, size);
  if (input.choose_flag()) {
    compare_on_sequence(follow_recipe<Value>(input));
  } else {
    compare_on_board(follow_recipe<Tile>(input));
  }
  return 0;
}
