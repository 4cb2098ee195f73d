#include "bench/results.hpp"

#include <sys/utsname.h>

#include <algorithm>
#include <fstream>

#include "solution/compiler.hpp"

namespace loyd {
namespace {

#if defined(__clang__)
constexpr std::string_view kOwnCompiler = __VERSION__;
#else
constexpr std::string_view kOwnCompiler = "GCC " __VERSION__;
#endif

/// Linux has no model name for most Arm CPUs; then this is the architecture.
std::string cpu_name() {
  std::ifstream facts("/proc/cpuinfo");
  for (std::string line; std::getline(facts, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  utsname system{};
  uname(&system);
  return system.machine;
}

Row row_of(const Timing& timing, const RaceResult& result, const RaceRules& rules) {
  const Algorithm* algorithm = timing.contestant->algorithm;
  const bool is_built_in = algorithm != nullptr;
  const SimdLevel level = is_built_in && algorithm->uses_vectors ? rules.kernels->level : SimdLevel::kScalar;
  Row row = {Cell::text(timing.contestant->name),
             Cell::number(is_built_in ? rules.threads : 1),
             Cell::text(is_built_in ? name_of(level) : "-"),
             Cell::number(result.cases),
             Cell::number(result.elements),
             Cell::decimal(timing.nanoseconds.median, 3),
             Cell::decimal(timing.nanoseconds.spread(), 3),
             Cell::decimal(timing.nanoseconds.median / result.timings.front().nanoseconds.median, 2)};
  if (result.size != 0) row.insert(row.end(), {Cell::number(result.size), Cell::text(result.pattern)});
  return row;
}

}  // namespace

std::string machine_line(SimdLevel level) {
  return fmt::format("CPU {}, vector level {}, built by {}", escape(cpu_name()), name_of(level), kOwnCompiler);
}

std::vector<std::string> conditions_of(std::span<const Contestant> contestants, const RaceRules& rules) {
  std::vector<std::string> lines = {fmt::format("{}; {}, median of {} after a warm-up",
                                                machine_line(rules.kernels->level), plural(rules.threads, "thread"),
                                                plural(rules.rounds, "round"))};
  for (const Contestant& each : contestants) {
    if (is_source_file(each.file))
      lines.push_back(fmt::format("{} built by {}", escape(each.name), compiler_version(each.file)));
  }
  return lines;
}

std::string table_of(std::span<const RaceResult> results, const RaceRules& rules, PrintStyle style) {
  std::vector<std::string> fields = {"algorithm", "threads",        "simd",   "cases",
                                     "elements",  "ns_per_element", "spread", "ratio"};
  if (results.front().size != 0) fields.insert(fields.end(), {"size", "pattern"});
  std::vector<Row> rows;
  for (const RaceResult& result : results) {
    for (const Timing& timing : result.timings) rows.push_back(row_of(timing, result, rules));
  }
  return Table(style, std::move(fields)).whole(rows);
}

Chart chart_of(std::span<const RaceResult> results, std::span<const Contestant> contestants, std::string_view origin,
               const std::vector<std::string>& conditions) {
  Chart chart{.kind = results.front().size != 0 ? Chart::Kind::kLines : Chart::Kind::kBars,
              .title = "Counting inversions (lower is better)",
              .unit = "nanoseconds per element",
              .captions = conditions};
  for (const Contestant& contestant : contestants) chart.names.push_back(escape(contestant.name));
  for (const RaceResult& result : results) {
    const std::string_view title = result.size != 0 ? result.pattern : origin;
    if (chart.panels.empty() || chart.panels.back().title != title) chart.panels.push_back({std::string(title)});
    for (const Timing& timing : result.timings) {
      const auto name = static_cast<std::size_t>(timing.contestant - contestants.data());
      chart.panels.back().points.push_back({name, timing.nanoseconds, result.size});
    }
  }
  return chart;
}

}  // namespace loyd
