// usage: whole_files CHART
// Times the program beside its peers on whole files from the page cache. Prints a table, and draws the chart.
#include <fmt/ranges.h>

#include <array>
#include <filesystem>

#include "bench/results.hpp"
#include "process/program.hpp"

namespace loyd::bench {
namespace {

constexpr std::array<std::string_view, 7> kFileSizes = {"3x3",   "4x4",           "2..9x2..9", "10x10",
                                                        "30x30", "2..999x2..999", "999x999"};
constexpr unsigned kRounds = 3;

struct Contender {
  std::string_view name;
  std::string_view command;  ///< for a shell, with the program as $1, the judge solution as $2 and the file as $3
  bool is_slow = false;      ///< then it reads a small file, as the large one would take minutes
};

constexpr auto kContenders = std::to_array<Contender>({
    {"wc -l", R"(wc -l "$3" >/dev/null)"},
    {"solve", R"("$1" solve -j2 -o /dev/null "$3")"},
    {"solve, to a file", R"("$1" solve -j2 "$3" >"$3.out")"},
    {"solve -j1", R"("$1" solve -j1 -o /dev/null "$3")"},
    {"validate", R"("$1" validate -j2 --allow-even "$3" >/dev/null)"},
    {"solve -a merge", R"("$1" solve -j2 -o /dev/null -a merge "$3")"},
    {"scanf and merge sort", R"("$2" <"$3" >/dev/null)", true},
});

void run_or_fail(const CommandWords& words) {
  const ProgramResult run = run_program(words);
  if (!run.is_success()) fail("{} failed: {}", fmt::join(words, " "), run.output);
}

double gigabytes_per_second(const Contender& contender, const std::string& path) {
  const Stopwatch watch;
  run_or_fail({"sh", "-c", std::string(contender.command), "sh", LOYD_PROGRAM, LOYD_SCANF_SOLUTION, path});
  const double seconds = watch.seconds();
  std::filesystem::remove(path + ".out");
  return static_cast<double>(std::filesystem::file_size(path)) / seconds / 1e9;
}

Chart::Panel time_contenders(std::string_view sizes) {
  const ScratchFolder folder;
  const auto file_of = [&](const char* bytes) {
    run_or_fail({LOYD_PROGRAM, "gen", "-q", "--allow-even", "--size", std::string(sizes), "--bytes", bytes, "-o",
                 folder.path(bytes)});
    gigabytes_per_second(kContenders.front(), folder.path(bytes));  // The warm-up.
    return folder.path(bytes);
  };
  const std::string large = file_of("512M");
  const std::string small = file_of("16M");
  std::array<std::vector<double>, kContenders.size()> speeds;
  for (unsigned round = 0; round < kRounds; ++round) {
    for (std::size_t index = 0; index < speeds.size(); ++index)
      speeds.at(index).push_back(
          gigabytes_per_second(kContenders.at(index), kContenders.at(index).is_slow ? small : large));
  }
  Chart::Panel panel{std::string(sizes)};
  for (std::size_t index = 0; index < speeds.size(); ++index)
    panel.points.push_back({index, Figure::of(speeds.at(index))});
  return panel;
}

void time_whole_files(const std::string& chart_path) {
  ChartFile file(chart_path, {});
  Chart chart{.kind = Chart::Kind::kBars,
              .title = "Whole files from the page cache (higher is better)",
              .unit = "GB/s",
              .captions = {fmt::format("{}; median of {} rounds", machine_line(active_level()), kRounds)}};
  for (const Contender& contender : kContenders) chart.names.emplace_back(contender.name);
  std::vector<Row> rows;
  for (const std::string_view sizes : kFileSizes) {
    rows.push_back({Cell::text(sizes)});
    for (const Chart::Point& point : chart.panels.emplace_back(time_contenders(sizes)).points)
      rows.back().push_back(Cell::decimal(point.figure.median, 3));
  }
  std::vector<std::string> fields = chart.names;
  fields.insert(fields.begin(), chart.unit);
  fmt::print("{}", Table(PrintStyle::kText, fields).whole(rows));
  file.draw(chart);
}

}  // namespace
}  // namespace loyd::bench

int main(int argc, char** argv) {
  try {
    if (argc != 2) loyd::fail("usage: whole_files CHART");
    loyd::bench::time_whole_files(argv[1]);
  } catch (const std::exception& error) {
    loyd::Console(false).note(error.what());
    return 2;
  }
}
