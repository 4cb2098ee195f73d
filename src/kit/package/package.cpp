#include "package/package.hpp"

#include <algorithm>
#include <set>

#include "package/constants.hpp"
#include "package/own_tests.hpp"
#include "package/program_text.hpp"
#include "package/zip.hpp"
#include "questions/answer_reader.hpp"

namespace loyd {
namespace {

namespace fs = std::filesystem;

/// Only the shortest solution is sure to stay within a bound on the moves.
std::string_view solution_for(const GenerateOptions& data) {
  if (data.answers.finds_moves()) return data.answers.finds_shortest() ? "ida_star.cpp" : "line_by_line.cpp";
  return data.answers.need() == Need::kCount ? "merge_sort.cpp" : "swap_parity.cpp";
}

void require_searchable(const GenerateOptions& data) {
  if (!data.answers.finds_shortest()) return;
  const Shape largest = data.sizes.extreme_shapes().back();
  if (!largest.is_line() && largest.cells() > standalone::kMostCellsToSearch) {
    fail("a package finds the shortest moves on boards of up to {} cells, not {}", standalone::kMostCellsToSearch,
         largest.text());
  }
}

/// The sample is small, but not trivial where the bounds leave a choice. A bound on the distance may be out of a small
/// board's reach.
Shape sample_shape(const GenerateOptions& data) {
  constexpr std::size_t kTellingCells = 5;
  if (data.bounds.distance) return data.sizes.extreme_shapes().back();
  const std::vector<Shape> shapes = data.sizes.smallest_shapes();
  const auto found = std::ranges::find_if(shapes, [&](Shape shape) {
    return shape.cells() >= kTellingCells && (data.format.is_sequence || !shape.is_line());
  });
  return found != shapes.end() ? *found : shapes.back();
}

/// Two cases if the bounds allow, and of boards one of each answer.
void write_sample(const GenerateOptions& data, const std::string& stem, Console& console) {
  const Shape shape = sample_shape(data);
  const bool is_graded = data.distances && shape.cells() <= DistanceMaker::kMostCells;
  const auto recipe = [&](std::uint64_t index) {
    const bool solvable = data.bounds.solvable.value_or(index == 0 || !can_answer(shape, Pattern::kRandom, false));
    return Recipe{shape, is_graded && solvable ? Pattern::kDistance : Pattern::kRandom, solvable, index};
  };
  OutputFile cases(stem + ".in", {});
  OutputFile answers(stem + ".ans", {});
  const std::uint64_t count = data.how_many_fit(shape, data.format.is_one_case() ? 1 : 2);
  write_plan(data, {recipe, count}, cases, {&answers, finder_for(data, console).get()}, console);
  cases.commit(&answers);
}

/// Empty if the sample is too long to be shown in a statement.
std::optional<SampleText> sample_to_show(const std::string& stem) {
  constexpr std::uint64_t kMostBytes = 1 << 13;
  if (fs::file_size(stem + ".in") + fs::file_size(stem + ".ans") > kMostBytes) return {};
  return SampleText{text_of_file(stem + ".in"), text_of_file(stem + ".ans")};
}

/// Adds the tests in `place` to the last group, and takes them out of that folder unless the system `keeps_folder`.
void list_tests(const fs::path& place, bool keeps_folder, Package& package) {
  TestGroup& group = package.groups.back();
  const bool is_moved = !group.name.empty() && !keeps_folder;
  const std::string prefix = group.name.empty() ? "" : group.name + (is_moved ? '-' : '/');
  std::vector<fs::path> files = entries_of(place, package.path);
  std::ranges::sort(files);
  for (const fs::path& file : files) {
    if (file.extension() == ".ans") {
      group.tests.push_back(prefix + file.stem().native());
      package.longest_answer = std::max<std::uint64_t>(package.longest_answer, fs::file_size(file));
    }
    const fs::path moved = place.parent_path() / (prefix + file.filename().native());
    if (is_moved && with_clean_up_delayed([&] { return std::rename(file.c_str(), moved.c_str()); }) != 0)
      fail_system(package.path, "write");
  }
  if (is_moved) fs::remove(place);
}

void write_group(const PackageOptions& options, std::size_t index, Package& package) {
  const GenerateOptions& data = options.data;
  TestGroup& group = package.groups.emplace_back();
  // The groups are judged in the order of their names.
  if (!data.subtasks.empty())
    group = {fmt::format("{:0{}}", index + 1, std::to_string(data.subtasks.size()).size()),
             data.subtasks[index].points};
  const fs::path place = fs::path(options.system.tests) / group.name;
  generate_suite(groups_of(data)[index], package.folder.path(place.native()), package.console);
  const Reading& own = options.own_tests[index];
  write_own_tests(own, data.answers, own_test_stems(place, own.inputs), package.folder, package.console);
  list_tests(package.folder.path(place.native()), options.system.has_group_folders, package);
}

void write_programs(const PackageOptions& options, std::string_view constants, Package& package) {
  const JudgeSystem& system = options.system;
  const std::string protocol = system.uses_testlib ? "testlib" : "kattis";
  package.folder.write(system.validator, program_text(protocol + "_validator.cpp", constants));
  // The Kattis format's own output validator compares words as `loyd check` does.
  package.has_checker = system.uses_testlib || options.data.answers.shows_moves();
  if (package.has_checker) package.folder.write(system.checker, program_text(protocol + "_checker.cpp", constants));
  const std::string letters = folded(options.data.answers.letters.text());
  package.is_case_sensitive = std::set(letters.begin(), letters.end()).size() < letters.size();
  package.solution = program_text(solution_for(options.data), constants);
  package.folder.write(fmt::format(fmt::runtime(system.solution), solution_for(options.data)), package.solution);
}

/// Writes the parts of a package where the judge system wants them.
void fill_package(const PackageOptions& options, Package package) {
  const JudgeSystem& system = options.system;
  const Constants constants = constants_of(options.data);
  package.title = options.title;
  package.limits = options.data.limits;
  const std::string sample(system.sample);
  if (!options.sample.inputs.empty()) {
    write_own_tests(options.sample, options.data.answers, {sample}, package.folder, package.console);
  } else if (!system.statement.empty()) {
    write_sample(options.data, package.folder.path(sample), package.console);
  }
  for (std::size_t index = 0; index < groups_of(options.data).size(); ++index) write_group(options, index, package);
  if (!system.statement.empty()) {
    // The tools that take LaTeX add the sample themselves.
    const auto shown = system.markup == Markup::kLatex ? std::nullopt : sample_to_show(package.folder.path(sample));
    package.folder.write(system.statement, statement_of(constants.problem, system.markup, options.title, shown));
  }
  write_programs(options, constants.header, package);
  system.write_settings(package);
}

void write_zipped(const PackageOptions& options, const fs::path& path, Console& console) {
  const std::string short_name = path.stem();
  if (short_name.starts_with('.'))
    fail_with(Status::kFailure, path.native(), "the name of a zip is the problem's, and may not start with a dot");
  const auto refuse_old_zip = [&](const std::string& old) {
    if (old == path.filename())
      fail_with(Status::kFailure, path.native(), "the file exists; remove it, or choose another name");
  };
  if (std::error_code ignored; fs::exists(fs::symlink_status(path, ignored))) refuse_old_zip(path.filename());
  StagedFolder parent(path.has_parent_path() ? path.parent_path() : ".", refuse_old_zip);
  {
    // This folder is never committed, and goes once it is zipped.
    const StagedFolder unzipped(path);
    fill_package(options, {unzipped, console, path, short_name});
    write_zip(unzipped.path(""), fmt::format(fmt::runtime(options.system.zip_folder), short_name),
              create_file(parent.path(path.filename().native()), 0666, path));
  }
  parent.commit();
}

}  // namespace

void write_package(const PackageOptions& options, const std::string& path, Console& console) {
  require_searchable(options.data);
  if (path.ends_with(".zip")) return write_zipped(options, path, console);
  StagedFolder folder(path);
  fill_package(options, {folder, console, path, folder.last_name()});
  folder.commit();
}

}  // namespace loyd
