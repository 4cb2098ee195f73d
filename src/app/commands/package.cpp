#include "package/package.hpp"
#include "commands/jobs.hpp"

namespace loyd {
namespace {

struct PackageRequest final : Request {
  std::size_t system = 0;  ///< among the judge systems
  std::string title;
  std::optional<std::string> data_folder;
  std::optional<std::string> sample_file;

  Command describe() override {
    const Options own = {
        choice("for", "SYSTEM", system, choices_from(judge_systems()), "the judge system"),
        value("title", "TEXT", title, parse_line, "the name of the problem, for its statement"),
        value("data", "DIR", data_folder, parse_text, "add the tests under DIR to the suite").with(InFile::kPath),
        names_option(),
        value("sample", "FILE", sample_file, parse_text, "the input of the statement's sample").with(InFile::kPath),
        seed_option()};
    return {.summary = "Write a problem that a judge system can run without loyd",
            .details =
                "Writes the suite, its answers, a validator, a checker and an accepted solution. The programs are "
                "C++14 files that need no library. kattis is the legacy problem package format, kattis-2025 is for "
                "BAPCtools, and testlib is for Polygon. Your own tests are validated, and get fresh answers.",
            .options = {own, basic_options("a new or empty folder, or a new file that ends in .zip", "PATH"),
                        named_format(), exact_layout(), bound_options(), question_options(), limit_options()},
            .examples = {"loyd package --problem sgu139 --for kattis -o helpneeded",
                         "loyd package --problem poj1077 --for hydro -o eight.zip"}};
  }

  Status run(Console& console) override {
    if (!was_given(system)) fail("name the judge system with --for {}", one_of(choices_from(judge_systems())));
    if (output_path == kStandardStream) fail("name a folder or a zip for the package with -o");
    if (judge_systems()[system].refuses_padding) reading.layout.allows_padding = false;
    reading.strictness = Strictness::kExactLayout;
    reading.read_past_bad_words = true;
    if (data_folder) require_shareable(data_folder, *data_folder);
    Settings settings = data_folder ? settings_for({*data_folder}, console) : settings_for_found({}, console);
    // Only the faults of the user's tests are of interest, and not the report on what they cover.
    settings.output_path = "/dev/null";
    if (title.empty()) title = settings.style.question->takes_sequences ? "Counting Inversions" : "Sliding Tiles";
    const GenerateOptions data = generate_options(settings.reading.query.target);
    std::vector<std::vector<InputPath>> tests = grouped(settings.reading.inputs, data.subtasks.size());

    Status status = Status::kOk;
    const auto validated = [&](std::vector<InputPath> inputs, const GenerateOptions& problem) {
      hold_to(problem.bounds_with_sizes(), settings.reading);
      settings.reading.inputs = std::move(inputs);
      if (!settings.reading.inputs.empty()) status = std::max(status, validate(settings, {}, console));
      return settings.reading;
    };
    const Reading sample = validated(find_sample(), data);
    std::vector<Reading> own_tests;
    own_tests.reserve(tests.size());
    for (std::size_t index = 0; index < tests.size(); ++index)
      own_tests.push_back(validated(std::move(tests[index]), groups_of(data)[index]));
    if (status == Status::kOk)
      write_package({judge_systems()[system], title, data, own_tests, sample}, output_path, console);
    return status;
  }

  [[nodiscard]] std::vector<InputPath> find_sample() const {
    if (!sample_file) return {};
    require_shareable(sample_file, *sample_file);
    require_regular_file(*sample_file);
    return {{*sample_file}};
  }

  /// The tests of each subtask, or else one list of all.
  [[nodiscard]] std::vector<std::vector<InputPath>> grouped(const std::vector<InputPath>& tests,
                                                            std::size_t subtask_count) const {
    std::vector<std::vector<InputPath>> groups(std::max<std::size_t>(subtask_count, 1));
    for (const InputPath& test : tests) {
      throw_if_any(test.failure);
      require_shareable(data_folder, test.path);
      require_regular_file(test.path);
      const std::optional<std::size_t> group = subtask_count == 0 ? 0 : subtask_of(test, subtask_count);
      if (!group) {
        fail_with(Status::kFailure, test.path,
                  fmt::format("this test is in no subtask; put it in a folder from 1 to {}", subtask_count));
      }
      groups[*group].push_back(test);
    }
    return groups;
  }

  /// A package is made to be handed out, so somebody else's problem file must not choose which of the user's files it
  /// holds.
  void require_shareable(const std::optional<std::string>& option, const std::string& path) const {
    namespace fs = std::filesystem;
    if (was_typed(option) || !problem_file) return;
    std::error_code error;
    const fs::path home = fs::canonical(fs::path(problem_file->path).parent_path() / ".", error);
    const fs::path below = fs::canonical(path, error).lexically_relative(home);
    if (error) fail_system(path, "open", error.value());
    if (below.empty() || *below.begin() == "..")
      refuse(option,
             fmt::format("{} leads out of the problem file's folder; name it on the command line", escape(path)));
  }

  /// A test is read three times: to be validated, answered and copied.
  static void require_regular_file(const std::string& path) {
    std::error_code error;
    const bool is_regular = path != kStandardStream && std::filesystem::is_regular_file(path, error);
    if (error) fail_system(path, "open", error.value());
    if (!is_regular) fail_with(Status::kFailure, input_name(path), "a test in a package must be a regular file");
  }
};

}  // namespace

std::shared_ptr<Request> package_request() { return std::make_shared<PackageRequest>(); }

}  // namespace loyd
