#include "commands/request.hpp"

#include <unistd.h>

#include "files/resources.hpp"

namespace loyd {
namespace {

std::string parse_suffix(const OptionText& given) {
  std::string suffix = given.text.starts_with('.') ? given.text : '.' + given.text;
  if (suffix == "." || TestNames().role_of(suffix) == TestNames::Role::kInput || suffix.find('/') != std::string::npos)
    fail("--ext must be an extension such as out, and not that of the inputs");
  return suffix;
}

Shard parse_shard(const OptionText& given) {
  constexpr std::uint64_t kMostShards = 1'000'000'000;
  const auto parts = split_at(given.text, "/");
  const Shard shard{parse_unsigned(parts.front()).value_or(0), parse_unsigned(parts.back()).value_or(0)};
  if (parts.size() != 2 || shard.index == 0 || shard.index > shard.count || shard.count > kMostShards)
    given.must_be("K/N with K from 1 to N");
  return shard;
}

ColumnChoice parse_columns(const OptionText& given, const Format* format) {
  if (format != nullptr && (format->header != Format::Header::kNone || format->starts_with_count))
    fail("format {} has counts or sizes of its own, which contradicts --column", format->name);
  std::vector<std::string_view> ends = split_at(given.text, "-");
  if (ends.size() != 2 || !parse_unsigned(ends[0]) || !parse_unsigned(ends[1])) ends = {given.text};
  ColumnChoice range{parse_column(ends.front(), given.option), parse_column(ends.back(), given.option)};
  if (range.first.number > range.last.number)
    fail("the range of --column must rise, as 2-10 does, not {}", quote(given.text));
  return range;
}

}  // namespace

ColumnName parse_column(std::string_view text, std::string_view option) {
  const std::optional<std::uint64_t> number = parse_unsigned(text);
  if (number == 0) fail("--{} must be a name, or a number from 1, not {}", option, quote(text));
  return number ? ColumnName{.number = *number} : ColumnName{std::string(text)};
}

Option Request::output_option(std::string_view help, std::string_view value_name) {
  return value("output", value_name, output_path, parse_text, help).with('o').with(InFile::kRefused);
}

Option Request::quiet_option() { return flag("quiet", is_quiet, "no warnings and no progress bar").with('q'); }

Options Request::basic_options(std::string_view output_help, std::string_view value_name) {
  return {output_option(output_help, value_name),
          value("threads", "N", threads, parse_number<1U, 1024U>,
                "threads to use (default: the CPUs that this process may use)")
              .with('j'),
          quiet_option()};
}

Option Request::print_option(PrintStyle& field) {
  return choice("print", "STYLE", field, Choices{"text", "tsv", "jsonl"}, "the style of the output (default: text)");
}

Option Request::seed_option() {
  return value("seed", "S", seed, parse_number<0U, ~std::uint64_t{0}>, "the seed (default: 1)");
}

Option Request::names_option() {
  const auto add = [this](const OptionText& given) {
    if (!names.add(given.text))
      given.must_be("INPUT:ANSWER, two different names below the folder with one % in each, such as %.in:out/%.out");
  };
  return Option{"names", "IN:ANS",
                "how tests are named, with % for the part that varies (default: %.in:%.ans); repeatable", &names, add}
      .repeated()
      .yields_to(&answer_suffix);
}

Option Request::extension_option() {
  const auto parse = [this](const OptionText& given) {
    if (was_given(names)) fail("--ext and --names contradict each other");
    names = TestNames(parse_suffix(given));
    return names.answer().after;
  };
  return value("ext", "EXT", answer_suffix, parse, "short for --names %.in:%.EXT").yields_to(&names);
}

Options Request::shard_options(std::string_view list_help) {
  return {value("shard", "K/N", shard, parse_shard, "take the K-th of N parts of the sorted files"),
          flag("list", only_lists, list_help).with(InFile::kIgnored)};
}

Option Request::no_mmap_option() {
  return value(
      "no-mmap", "", reading.map_from_bytes, [](const OptionText&) { return std::nullopt; },
      "read files instead of mapping them");
}

Options Request::table_options() {
  const auto parse = [this](const OptionText& given) { return parse_columns(given, reading.format); };
  return under(
      Topic::kTables,
      {value("column", "WHICH", reading.columns, parse,
             "read a CSV or TSV table, and take this column: a name, a number, or a range such as 2-10"),
       flag("header", reading.has_header, "the first row of a table is no data"),
       flag("as-is", reading.as_is, "take the numbers as they come where they could mean two things"),
       flag("skip-missing", reading.skips_missing, "leave out empty cells, NA, NaN and the like from a list")});
}

Options Request::counting_options() {
  const auto parse = [](const OptionText& given) { return &find_algorithm(given.text); };
  return under(Topic::kCounting,
               {value("algorithm", "NAME", algorithm, parse, "how to count (default: auto, the fastest)",
                      choices_from(algorithms()))
                    .with('a'),
                flag("cross-check", answers.cross_checks, "count again by another algorithm, and stop if they differ"),
                no_mmap_option(), flag("stats", wants_stats, "print cases, bytes and speed to standard error")});
}

Settings Request::settings_for(const std::vector<std::string>& paths, Console& console) const {
  FoundFiles found = find_files(paths, names);
  found.others.insert(found.others.end(), found.orphans.begin(), found.orphans.end());
  tell_of_passed_over(found.others, console);
  Settings settings = settings_for_found(std::move(found.inputs), console);
  if (paths.empty() && isatty(STDIN_FILENO) != 0)
    console.remark("loyd: reading from the terminal; Ctrl-D ends the input");
  return settings;
}

Settings Request::settings_for_found(std::vector<InputPath> inputs, Console& console) const {
  Settings settings{.style = answer_style(), .output_path = output_path, .wants_stats = wants_stats};
  AnswerStyle& style = settings.style;
  if (style.question->need == Need::kCount) require_exact(*algorithm);
  style.counts_are_exact = algorithm->is_exact;
  Query query{read_target(console), style.need(), algorithm};
  if (style.cross_checks) query.second_algorithm = &second_opinion(*algorithm, style.is_sequence);

  protect_files_of(*this, settings.protected_files);
  for (const InputPath& input : inputs) {
    if (input.path == kStandardStream && goal_file == kStandardStream)
      fail("standard input cannot hold both the goal and the cases");
    settings.protected_files.add(input.path);
  }
  if (shard) inputs = take_shard(std::move(inputs), *shard);
  settings.reading = {std::move(inputs), reading, std::move(query), threads_to_use(), style.finds_shortest()};
  // Answers that are made from the tiles take many times as long as reading does, and many times the memory.
  if (style.question->needs_tiles) settings.reading.options.chunk_bytes /= 8;
  return settings;
}

Settings Request::settings_for_one_input(Console& console) const {
  Settings settings = settings_for({operands.front()}, console);
  if (settings.reading.inputs.size() > 1)
    fail("{} takes one file, but {} holds several", command_name, escape(operands.front()));
  return settings;
}

void Request::tell_of_passed_over(const std::vector<std::string>& files, Console& console) const {
  if (files.empty() || (shard && shard->index > 1)) return;
  console.tell_of_passed_over(files.size(), std::ranges::min(files),
                              "a folder stands for its " + names.inputs_text("and"));
}

unsigned Request::threads_to_use() const { return affordable_threads(threads.value_or(usable_cpus())); }

const std::string& Request::output_folder() const {
  if (output_path == kStandardStream) fail("name a folder for the files with -o");
  return output_path;
}

void protect_files_of(const ProblemOptions& problem, ProtectedFiles& files) {
  if (!problem.goal_file.empty()) files.add(problem.goal_file);
  if (problem.problem_file && !problem.problem_file->path.empty()) files.add(problem.problem_file->path);
}

void hold_to(const Bounds& bounds, Reading& reading) {
  reading.query.bounds = bounds;
  reading.options.watched_byte = bounds.bytes;
  if (bounds.distance) reading.has_long_work = true;
}

void require_exact(const Algorithm& algorithm, std::string_view complaint) {
  if (!algorithm.is_exact) fail("algorithm {} finds only the parity of the inversions, {}", algorithm.name, complaint);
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
