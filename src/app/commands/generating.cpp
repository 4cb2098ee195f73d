#include "commands/generating.hpp"

#include <limits>

#include "commands/asking.hpp"
#include "commands/settings.hpp"
#include "commands/values.hpp"

namespace loyd {
namespace {

Sizes sizes_to_generate(const Problem& problem) {
  const Format& format = problem.format;
  const std::string_view board_sizes = format.has_bare_boards() ? "4x4" : "2..300x2..300";
  const Sizes usual = parse_sizes(format.is_sequence ? "1..200000" : board_sizes, format.is_sequence);
  const Sizes sizes = problem.bounds.sizes ? *problem.bounds.sizes : *sizes_for(format, usual, OddSide::kByFormat);
  if (format.has_bare_boards() && !sizes.only_shape())
    fail("format {} has no header, and so needs one exact --size", format.name);
  return sizes;
}

/// Under a problem's bound on the distance, only the patterns that are sure to keep it can be chosen.
Pattern pattern_within(Range distance, Pattern pattern, std::optional<std::uint32_t> steps) {
  if (pattern == Pattern::kRandom) return Pattern::kDistance;
  const bool is_near_enough =
      pattern == Pattern::kSolved || (pattern == Pattern::kWalk && steps && steps <= distance.most);
  if (!is_near_enough || distance.least > 0)
    fail("such boards may not keep the problem's --distance {}", distance.text());
  return pattern;
}

Pattern pattern_for(const Arguments& arguments, const Bounds& bounds, const DrawOptions& draw) {
  if (arguments.was_typed(arguments.distance, "distance") && (arguments.pattern || arguments.steps))
    fail("--distance chooses its own --pattern and --steps");
  if (arguments.inversions && (arguments.pattern || arguments.steps || arguments.distance))
    fail("--inversions chooses its own cases, and takes no --pattern, --steps or --distance");
  if (arguments.inversions) return Pattern::kInversions;
  const Pattern pattern = arguments.steps && !arguments.pattern
                              ? Pattern::kWalk
                              : static_cast<Pattern>(parse_choice(arguments.pattern, "--pattern", kPatternNames));
  return bounds.distance ? pattern_within(*bounds.distance, pattern, draw.steps) : pattern;
}

/// For --distance, and where all the boards of a problem must stay within --max-moves.
std::shared_ptr<DistanceMaker> distances_for(const Arguments& arguments, const Bounds& bounds,
                                             const std::optional<MoveStyle>& moves) {
  const std::optional<std::uint64_t> limit = parse_count(arguments.search_limit, "--search-limit");
  if (bounds.distance) return std::make_shared<DistanceMaker>(*bounds.distance, limit);
  if ((arguments.command == "gen" && !arguments.suite) || !moves || !moves->most_moves) return nullptr;
  const std::uint64_t most = std::min<std::uint64_t>(*moves->most_moves, DistanceMaker::kMostMoves);
  return std::make_shared<DistanceMaker>(Range{0, static_cast<std::uint32_t>(most)}, limit);
}

DrawOptions draw_options_for(const Arguments& arguments, const Bounds& bounds) {
  const auto steps = parse_number(arguments.steps, "--steps", 0, std::numeric_limits<std::uint32_t>::max());
  return {.seed = parse_seed(arguments.seed),
          .steps = steps ? std::optional(static_cast<std::uint32_t>(*steps)) : std::nullopt,
          .values = bounds.values,
          .is_distinct = bounds.is_distinct};
}

}  // namespace

GenerateOptions generate_options(const Arguments& arguments, Console& console) {
  const Problem problem = bounded_problem(arguments, console);
  const Bounds& bounds = problem.bounds;
  const DrawOptions draw = draw_options_for(arguments, bounds);
  const Ask ask = ask_for(arguments, problem.format.is_sequence);
  const std::optional<MoveStyle> moves = move_style_for(arguments, ask, PrintStyle::kText);
  return {.format = problem.format,
          .target = problem.target,
          .bounds = bounds,
          .sizes = sizes_to_generate(problem),
          .cases = arguments.was_typed(arguments.cases, "cases") ? bounds.cases : std::nullopt,
          .bytes = arguments.was_typed(arguments.bytes, "bytes") ? bounds.bytes : std::nullopt,
          .draw = draw,
          .pattern = pattern_for(arguments, bounds, draw),
          .inversions = parse_number(arguments.inversions, "--inversions", 0, kLargestCount).value_or(0),
          .distances = distances_for(arguments, bounds, moves),
          .is_unique = arguments.unique,
          .threads = parse_threads(arguments.threads),
          .words = parse_words(arguments.words),
          .answer_is_count = ask == Ask::kCount,
          .moves = moves,
          .answer_suffix = parse_suffix(arguments.extension)};
}

}  // namespace loyd
