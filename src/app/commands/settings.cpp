#include "commands/settings.hpp"

#include <unistd.h>

#include "commands/asking.hpp"
#include "commands/reading.hpp"
#include "commands/values.hpp"
#include "pipeline/load_target.hpp"
#include "problem/known_problems.hpp"

namespace loyd {
namespace {

Target target_for(const Arguments& arguments, const ReadOptions& options, Console& console) {
  if (arguments.goal && arguments.goal_file) fail("--goal and --goal-file contradict each other");
  return load_target(arguments.goal.value_or("last"), arguments.goal_file.value_or(""), options,
                     [&](const Fault& warning) { console.report(warning); });
}

OddSide odd_side_for(const Arguments& arguments) {
  if (arguments.odd && arguments.allow_even) fail("--odd and --allow-even contradict each other");
  if (arguments.odd) return OddSide::kNeeded;
  return arguments.allow_even ? OddSide::kNotNeeded : OddSide::kByFormat;
}

void refuse_misfit_bounds(const Arguments& arguments, const Format& format, const Bounds& bounds) {
  const auto refuse = [&](bool is_given, std::string_view option) {
    if (is_given)
      fail("format {} holds {}, to which {} does not apply", format.name, format.is_sequence ? "sequences" : "boards",
           option);
  };
  if (format.is_sequence) {
    refuse(bounds.distance.has_value(), "--distance");
    refuse(bounds.solvable.has_value(), "--solvable");
    refuse(arguments.odd, "--odd");
  } else {
    refuse(bounds.values.has_value(), "--values");
    refuse(bounds.is_distinct, "--distinct");
  }
  if (arguments.odd && !bounds.sizes) fail("--odd needs --size");
  if (bounds.distance && bounds.solvable == false) fail("an unsolvable board has no --distance");
}

Bounds bounds_for(const Arguments& arguments, const Format& format, const Target& target) {
  std::optional<Sizes> sizes = given_sizes(arguments, format);
  if (const GivenBoard* goal = given_board(target)) {
    if (sizes && !sizes->admits(goal->shape)) fail("the goal is {}, which contradicts --size", goal->shape.text());
    sizes = parse_sizes(goal->shape.text(), false);
  }
  const Bounds bounds{
      .sizes = sizes_for(format, sizes, odd_side_for(arguments)),
      .cases = parse_count(arguments.cases, "--cases"),
      .bytes = parse_bytes(arguments.bytes),
      .solvable = arguments.distance && !arguments.solvable ? std::optional(true) : parse_solvable(arguments.solvable),
      .distance = parse_distance(arguments.distance),
      .values = parse_values(arguments.values),
      .is_distinct = arguments.distinct};
  refuse_misfit_bounds(arguments, format, bounds);
  return bounds;
}

/// Commands that vouch for data print reports in the style of --print, and answers always as plain text.
AnswerStyle style_for(const Arguments& arguments, Stance stance, const ReadOptions& options) {
  const bool is_count = ask_for(arguments, options.reads_sequences()) == Ask::kCount;
  AnswerStyle style{stance >= Stance::kVouches ? PrintStyle::kText : parse_print(arguments.print),
                    parse_words(arguments.words), is_count, options.reads_sequences()};
  if (arguments.algorithm) style.counts_are_exact = algorithm_for(*arguments.algorithm, style).is_exact;
  if (arguments.explain && style.print != PrintStyle::kText) fail("--explain prints text, and contradicts --print");
  if (arguments.explain && !style.counts_are_exact)
    fail("algorithm {} finds only the parity of the inversions, and --explain needs their count", *arguments.algorithm);
  return style;
}

Query query_for(const Arguments& arguments, Stance stance, const ReadOptions& options, const AnswerStyle& style,
                Console& console) {
  constexpr std::uint64_t kUsualErrors = 20;
  Query query{target_for(arguments, options, console), arguments.explain ? Need::kCount : style.need(),
              &find_algorithm(arguments.algorithm.value_or("auto"))};
  if (arguments.cross_check) query.second_algorithm = &second_opinion(*query.algorithm, options.reads_sequences());
  if (stance == Stance::kValidates) {
    query.bounds = bounds_for(arguments, *options.format, query.target);
    if (arguments.problem && !query.algorithm->is_exact)
      fail("algorithm {} finds only the parity of the inversions, and the report on a problem needs their count",
           query.algorithm->name);
    if (arguments.problem) query.need = Need::kCount;
    query.most_errors = parse_count(arguments.max_errors, "--max-errors").value_or(kUsualErrors);
  }
  return query;
}

}  // namespace

ProtectedFiles files_named_by(const Arguments& arguments) {
  ProtectedFiles files;
  if (arguments.goal_file) files.add(*arguments.goal_file);
  if (arguments.to_problem && arguments.to_problem->goal_file) files.add(*arguments.to_problem->goal_file);
  for (const Arguments::Text& problem : {arguments.problem, arguments.to}) {
    if (problem && names_problem_file(*problem)) files.add(*problem);
  }
  return files;
}

Settings settings_for(const Arguments& arguments, Stance stance, const std::vector<std::string>& paths,
                      Console& console) {
  FoundFiles found = find_files(paths);
  tell_of_passed_over(found.passed_over({parse_suffix(arguments.extension), ".ans", ".out"}), arguments, console);
  Settings settings = settings_for_found(arguments, stance, std::move(found.inputs), console);
  if (paths.empty() && isatty(STDIN_FILENO) != 0 && !arguments.quiet)
    console.note("loyd: reading from the terminal; Ctrl-D ends the input");
  return settings;
}

Settings settings_for_found(const Arguments& arguments, Stance stance, std::vector<InputPath> inputs,
                            Console& console) {
  const unsigned threads = parse_threads(arguments.threads);
  ReadOptions options = read_options_for(arguments, stance);
  const AnswerStyle style = style_for(arguments, stance, options);
  const std::optional<MoveStyle> moves = move_style_for(arguments, ask_for(arguments, style.is_sequence), style.print);
  Query query = query_for(arguments, stance, options, style, console);

  ProtectedFiles protected_files = files_named_by(arguments);
  for (const InputPath& input : inputs) {
    if (input.path == kStandardStream && arguments.goal_file == kStandardStream)
      fail("standard input cannot hold both the goal and the cases");
    protected_files.add(input.path);
  }
  if (arguments.shard) inputs = take_shard(std::move(inputs), parse_shard(*arguments.shard));
  // These answers take many times as long as reading does, and many times the memory.
  if (moves || arguments.explain) options.chunk_bytes /= 8;
  const bool searches = (moves && moves->writes_shortest()) || query.bounds.distance;
  return {{std::move(inputs), options, std::move(query), threads, searches},
          style,
          arguments.output.value_or(std::string(kStandardStream)),
          std::move(protected_files),
          arguments.stats,
          moves,
          arguments.explain};
}

void tell_of_passed_over(const std::vector<std::string>& files, const Arguments& arguments, Console& console) {
  if (files.empty() || (arguments.shard && parse_shard(*arguments.shard).index > 1)) return;
  console.add_to_summary(fmt::format("loyd: passed over {}, {}{}; a folder stands for its *.in, *.in.gz and *.in.zst",
                                     plural(files.size(), "other file"), files.size() > 1 ? "such as " : "",
                                     escape(files.front())));
}

Bounds bounds_stated_by(const Arguments& arguments, const Reading& reading) {
  Bounds bounds = bounds_for(arguments, *reading.options.format, reading.query.target);
  if (!arguments.size) bounds.sizes.reset();
  return bounds;
}

Settings settings_for_one_input(const Arguments& arguments, Console& console, Stance stance) {
  const std::string& path = arguments.operands.front();
  Settings settings = settings_for(arguments, stance, {path}, console);
  if (settings.reading.inputs.size() > 1)
    fail("{} takes one file, but {} holds several", arguments.command, escape(path));
  return settings;
}

Problem bounded_problem(const Arguments& arguments, Console& console) {
  const ReadOptions options = read_options_for(arguments, Stance::kValidates);
  Target target = target_for(arguments, options, console);
  const Bounds bounds = bounds_for(arguments, *options.format, target);
  return {{*options.format, options.notation}, std::move(target), bounds};
}

const Algorithm& algorithm_for(std::string_view name, const AnswerStyle& style) {
  const Algorithm& algorithm = find_algorithm(name);
  if (!algorithm.is_exact && style.answer_is_count)
    fail("algorithm {} finds only the parity of the inversions, not their count", name);
  return algorithm;
}

const std::string& output_folder(const Arguments& arguments) {
  if (!arguments.output || arguments.output == kStandardStream) fail("name a folder for the files with -o");
  return *arguments.output;
}

Status print_results(const Settings& settings, Console& console, const std::function<Status(Printer&, Monitor&)>& job) {
  Printer print(settings.output_path, settings.protected_files, console);
  Monitor monitor(settings.reading, console);
  const Status status = job(print, monitor);
  print.commit();
  if (settings.wants_stats) monitor.print_stats();
  return status;
}

}  // namespace loyd
