#include "commands/bench.hpp"

#include <algorithm>

#include "bench/results.hpp"
#include "commands/options.hpp"
#include "commands/values.hpp"

namespace loyd {
namespace {

constexpr std::string_view kUsualSizes = "1e2..1e6";

/// What only the other way of running takes must not be dropped in silence.
void refuse_misfit_options(const Arguments& arguments, bool is_sweep) {
  using Named = std::pair<const Arguments::Text&, std::string_view>;
  const std::initializer_list<Named> for_files = {{arguments.format, "format"}, {arguments.size, "size"},
                                                  {arguments.goal, "goal"},     {arguments.goal_file, "goal-file"},
                                                  {arguments.blank, "blank"},   {arguments.column, "column"}};
  const std::initializer_list<Named> for_sweeps = {{arguments.sizes, "sizes"},
                                                   {arguments.pattern, "pattern"},
                                                   {arguments.values, "values"},
                                                   {arguments.seed, "seed"}};
  for (const auto& [value, name] : is_sweep ? for_files : for_sweeps) {
    if (!arguments.was_typed(value, name)) continue;
    if (is_sweep) fail("--{} describes a FILE, but none is given; a sweep takes --sizes and --pattern", name);
    fail("--{} describes a sweep over generated sequences, which takes no FILE", name);
  }
}

Settings sweep_output(const Arguments& arguments) {
  if (!arguments.sizes && !arguments.pattern && !arguments.chart && arguments.with.empty())
    fail("bench takes FILE, but got 0 arguments; for generated sequences give --sizes {}", kUsualSizes);
  return {.style = {.print = parse_print(arguments.print), .answer_is_count = true, .is_sequence = true},
          .output_path = arguments.output.value_or(std::string(kStandardStream)),
          .protected_files = files_named_by(arguments)};
}

Sweep sweep_for(const Arguments& arguments) {
  return {parse_sweep_sizes(arguments.sizes.value_or(std::string(kUsualSizes))),
          parse_sweep_patterns(arguments.pattern.value_or("random")),
          {.seed = parse_seed(arguments.seed), .values = parse_values(arguments.values)}};
}

RaceRules race_rules_for(const Arguments& arguments) {
  constexpr std::uint64_t kMostRounds = 1000;
  RaceRules rules;
  if (arguments.threads) rules.threads = parse_threads(arguments.threads);
  rules.rounds =
      static_cast<unsigned>(parse_number(arguments.rounds, "--rounds", 1, kMostRounds).value_or(rules.rounds));
  rules.give_up_seconds = parse_seconds(arguments.give_up, "--give-up").value_or(rules.give_up_seconds);
  return rules;
}

BenchSettings bench_settings(Arguments arguments, Console& console) {
  const bool is_sweep = arguments.operands.empty();
  // Here -a lists those to time, and a file is read with the default.
  const Arguments::Text names = std::exchange(arguments.algorithm, std::nullopt);
  BenchSettings settings{is_sweep ? sweep_output(arguments)
                                  : settings_for(arguments, Stance::kCounts, arguments.operands, console)};
  refuse_misfit_options(arguments, is_sweep);
  if (is_sweep) settings.sweep = sweep_for(arguments);
  for (const std::string_view name : names ? split_at(*names, ",") : std::vector<std::string_view>())
    settings.algorithms.push_back(&algorithm_for(name, settings.style));
  settings.function_files = arguments.with;
  for (const std::string& file : arguments.with) settings.protected_files.add(file);
  settings.rules = race_rules_for(arguments);
  settings.chart_path = arguments.chart;
  if (arguments.chart && is_same_output(*arguments.chart, settings.output_path))
    fail("the table and the chart cannot both go to {}", escape(*arguments.chart));
  settings.states_conditions = !arguments.quiet;
  return settings;
}

Status run_bench(const Arguments& arguments, Console& console) {
  return run_benchmark(bench_settings(arguments, console), console);
}

}  // namespace

Status run_benchmark(const BenchSettings& settings, Console& console) {
  // Whatever can fail at once does so before minutes of timing.
  Printer print(settings.output_path, settings.protected_files, console);
  std::optional<ChartFile> chart_file;
  if (settings.chart_path) chart_file.emplace(*settings.chart_path, settings.protected_files);
  const bool for_sequences = settings.sweep || settings.reading.options.reads_sequences();
  const Contestants contestants(settings.algorithms, for_sequences, settings.function_files);
  Monitor monitor(settings.reading, console);
  const Sample sample = settings.sweep ? Sample() : read_sample(settings.reading, monitor);

  const std::vector<std::string> conditions = conditions_of(contestants.all(), settings.rules);
  for (const std::string& line : conditions) {
    if (settings.states_conditions) console.note("loyd: " + line);
  }
  const std::vector<RaceResult> results =
      settings.sweep ? time_sweep(contestants.all(), *settings.sweep, settings.rules, console)
                     : std::vector{time_sample(contestants.all(), sample, settings.rules, console)};
  if (std::ranges::all_of(results, [](const RaceResult& result) { return result.timings.empty(); }))
    fail("nothing was timed, as every algorithm was left out");

  print(table_of(results, settings.rules, settings.style.print));
  print.commit();
  if (chart_file) chart_file->draw(chart_of(results, contestants.all(), sample.origin, conditions));
  return Status::kOk;
}

Command bench_command() {
  using namespace option;
  const Options contest = {
      list("with", "FILE", &Arguments::with, "also time count_inversions from this .cpp, .c or .so file"),
      algorithm("NAMES", "those to time, parted by commas (default: all that are feasible)"),
      value("rounds", '\0', "N", &Arguments::rounds, "how often each is timed (default: 3)"),
      value("give-up", '\0', "TIME", &Arguments::give_up, "leave out one whose count takes longer (default: 5s)"),
      threads("1")};
  const Options sweep = {
      value("sizes", '\0', "LIST", &Arguments::sizes,
            fmt::format("with no FILE: as 100,5000 (default: {})", kUsualSizes)),
      value("pattern", '\0', "NAMES", &Arguments::pattern,
            "with no FILE: as for gen, parted by commas (default: random)"),
      value("values", '\0', "RANGE", &Arguments::values, "with no FILE: the values lie in LOW..HIGH"), seed()};
  const Options results = {output("write the table to FILE"), print(),
                           value("chart", '\0', "FILE", &Arguments::chart, "draw a .svg, .pdf or .png with gnuplot")};
  return {.name = "bench",
          .operands = "[FILE]",
          .fewest_operands = 0,
          .most_operands = 1,
          .summary = "Time the algorithms and your own, on a file or on generated input",
          .details =
              "Times the counting alone, as the median of interleaved rounds, and stops if a count is wrong. "
              "Your function is extern \"C\" uint64_t count_inversions(int64_t* values, size_t n).",
          .options = join({contest,
                           sweep,
                           results,
                           {guessed_format(), exact_size()},
                           marks(),
                           tables(),
                           goals(),
                           {no_mmap(), quiet()}}),
          .examples = {"loyd bench big.in", "loyd bench -j2 -a merge,fenwick --print tsv big.in",
                       "loyd bench --with mine.cpp --sizes 1e2..1e4 --pattern ties --chart out.svg"},
          .run = run_bench};
}

}  // namespace loyd
