// All the races of one benchmark, with the progress and the notes that go to standard error.
#pragma once

#include <map>
#include <set>

#include "measure/sweep.hpp"

namespace loyd {

/// One race. That of a file has neither a pattern nor a size.
struct Heat {
  RaceResult result;
  std::string_view pattern;
  std::uint32_t size = 0;
};

class Contest {
 public:
  Contest(std::span<const Contestant> contestants, const RaceRules& rules, Console& console)
      : contestants_(contestants), rules_(rules), console_(console) {}

  Heat run(const Sample& sample);
  /// Pattern by pattern, with rising sizes.
  std::vector<Heat> run(const Sweep& sweep);

 private:
  using Forecasts = std::map<const Contestant*, Forecast>;

  RaceResult race_on(const Sample& sample, std::span<const Contestant* const> contestants, std::string_view subject);
  Heat run_heat(const Sweep& sweep, Pattern pattern, std::uint32_t size, Forecasts& forecasts);
  void note_skipped(const Contestant& contestant, SkipReason reason, std::string_view where);

  std::span<const Contestant> contestants_;
  const RaceRules& rules_;
  Console& console_;
  std::size_t heats_begun_ = 0;
  std::set<std::string> notes_;
};

}  // namespace loyd
