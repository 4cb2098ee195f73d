// Races on generated sequences: one for each pattern and size.
#pragma once

#include "bench/race.hpp"
#include "generate/recipe.hpp"

namespace loyd {

struct Sweep {
  std::vector<std::uint32_t> sizes;  ///< rising
  std::vector<Pattern> patterns;
  DrawOptions draw;
};

/// "100,5000" or "1e2..1e7", or both kinds in one list. A range has its ends, and each tenfold of the first.
std::vector<std::uint32_t> parse_sweep_sizes(std::string_view text);

/// "random,runs": any patterns of `gen` that make sequences of every size.
std::vector<Pattern> parse_sweep_patterns(std::string_view text);

/// The first sequences that `gen` makes of that pattern and size, with the answers that it knows from the way it made
/// them.
Sample sweep_sample(Pattern pattern, std::uint32_t size, const DrawOptions& draw);

/// Foretells from one contestant's times at smaller sizes that a larger one is not worth starting.
class Forecast {
 public:
  void add(std::uint32_t size, double nanoseconds_per_element);
  /// Rules out all larger sizes. Returns false if they were ruled out before.
  bool give_up() { return !std::exchange(was_too_slow_, true); }
  [[nodiscard]] bool exceeds(std::uint32_t size, double seconds) const;

 private:
  double size_ = 0;
  double nanoseconds_ = 0;
  bool is_quadratic_ = false;
  bool was_too_slow_ = false;
};

/// A result for each pattern and size: pattern by pattern, with rising sizes. It warns of contestants that are left
/// out.
std::vector<RaceResult> time_sweep(std::span<const Contestant> contestants, const Sweep& sweep, const RaceRules& rules,
                                   Console& console);

}  // namespace loyd
