#include <deque>

#include "commands/request.hpp"
#include "judge/input_maker.hpp"
#include "judge/referee.hpp"
#include "judge/shrink.hpp"

namespace loyd {
namespace {

constexpr double kLeastSecondsToShrink = 30;

/// Where answers take a search, each board must be near enough to its goal for that, and for --max-moves.
Bounds bounds_for_stress(const GenerateOptions& options) {
  Bounds bounds = options.bounds_with_sizes();
  if (!options.answers.finds_shortest()) return bounds;
  Range& distance = bounds.distance.emplace(options.bounds.distance.value_or(Range{0, DistanceMaker::kMostMoves}));
  distance.most = static_cast<std::uint32_t>(
      std::min<std::uint64_t>(distance.most, options.answers.most_moves.value_or(distance.most)));
  if (distance.least > distance.most) fail("no board at that --distance can be solved within --max-moves");
  return bounds;
}

std::size_t most_cells_for(bool has_size, const GenerateOptions& options, const Bounds& bounds) {
  // The moves of the largest board that a format allows take gigabytes.
  constexpr std::size_t kUsualCellsForMoves = 400;
  const Shape smallest = options.sizes.smallest_shapes().front();
  if (!bounds.distance)
    return options.answers.finds_moves() && !has_size ? std::max(kUsualCellsForMoves, smallest.cells()) : kMaxCells;
  if (smallest.cells() > DistanceMaker::kMostCells)
    fail("stress searches for the shortest moves only up to {} cells, not on {}", DistanceMaker::kMostCells,
         smallest.text());
  return DistanceMaker::kMostCells;
}

/// Makes the inputs within one set of bounds: the problem's, or a subtask's.
struct InputSource {
  InputSource(const GenerateOptions& options, bool has_size, std::string which)
      : rules(options.format, options.target, bounds_for_stress(options)),
        maker(options, rules, most_cells_for(has_size, options, rules.bounds())),
        origin(std::move(which)) {}

  InputRules rules;
  InputMaker maker;
  std::string origin;  ///< " for subtask 2", or nothing
};

class StressJob {
 public:
  StressJob(const Request& request, double seconds, Console& console)
      : settings_(request.settings_for_found({}, console)),
        console_(console),
        name_(request.operands.front()),
        seconds_(seconds),
        options_(request.generate_options(settings_.reading.query.target)) {
    const bool has_size = request.bounds.sizes.has_value();
    sources_.emplace_back(options_, has_size, "");
    // A solution may have a branch for a subtask, such as for permutations, which the problem's own inputs seldom take.
    for (const GenerateOptions& subtask : options_.subtask_options)
      sources_.emplace_back(subtask, has_size, fmt::format(" for subtask {}", sources_.size()));
  }

  Status run() {
    ProtectedFiles files = settings_.protected_files;
    protect_solution(name_, files);
    Printer print(settings_.output_path, files, console_);
    solution_ = prepare_solution(name_, options_.limits, runner_.scratch);
    std::optional<TestInput> input = find_failure();
    if (!input) return Status::kOk;
    const bool is_smallest = shrink_failure(*input);
    print(*source_->rules.text_of(*input));
    print.commit();
    note(fmt::format("{}: {}", name_of(failure_.grade), failure_.detail));
    if (!is_smallest) note("the time for shrinking ran out; a longer --for may give a smaller input");
    return Status::kBadData;
  }

 private:
  void note(const std::string& text) { console_.remark(escape(name_) + ": " + text); }

  [[nodiscard]] std::string size_text(const TestInput& input) const {
    return fmt::format("{} with {}", plural(input.size(), "case"),
                       plural(cells_in(input), options_.format.is_sequence ? "value" : "cell"));
  }

  Judgement judge_text(const std::string& text) {
    const Descriptor file = runner_.scratch.create("input");
    file.write(text);
    return referee_.judge(solution_, referee_.prepare(file.name(), "the input", std::nullopt));
  }

  std::optional<TestInput> find_failure() {
    const double end = console_.seconds() + seconds_;
    std::uint64_t inputs = 0;
    std::uint64_t cases = 0;
    Shape largest;
    for (std::uint64_t number = 0; number == 0 || console_.seconds() < end; ++number) {
      source_ = &sources_[number % sources_.size()];
      TestInput input = source_->maker.make(number / sources_.size());
      if (input.empty()) continue;
      console_.show_progress([&] { return fmt::format("input {}: {}", inputs + 1, size_text(input)); });
      failure_ = judge_text(*source_->rules.text_of(input));
      ++inputs;
      if (!failure_.is_accepted()) {
        note(fmt::format("{} on input {} of seed {}, {}{}; shrinking it", name_of(failure_.grade), inputs,
                         options_.draw.seed, size_text(input), source_->origin));
        return input;
      }
      cases += input.size();
      for (const TestCase& each : input) largest = std::ranges::max(largest, each.shape, {}, &Shape::cells);
    }
    if (inputs == 0) fail("found no case within these bounds");
    note(fmt::format("no failure in {} with {}, up to size {}", plural(inputs, "input"), plural(cases, "case"),
                     options_.format.size_text(largest)));
    return std::nullopt;
  }

  bool shrink_failure(TestInput& input) {
    const double end = console_.seconds() + std::max(seconds_, kLeastSecondsToShrink);
    const auto shows_failure = [&](const std::string& text) {
      console_.show_progress([&] { return "shrunk to " + size_text(input); });
      Judgement judgement = judge_text(text);
      if (judgement.grade != failure_.grade) return false;
      failure_ = std::move(judgement);
      return true;
    };
    return shrink(input, source_->rules, shows_failure, [&] { return console_.seconds() > end; });
  }

  Runner runner_;
  Settings settings_;
  Console& console_;
  std::string name_;
  double seconds_;
  GenerateOptions options_;
  Referee referee_{runner_, options_, settings_.reading, console_};
  std::deque<InputSource> sources_;  ///< which take turns
  InputSource* source_ = nullptr;    ///< of the last input
  Solution solution_;
  Judgement failure_;
};

struct StressRequest final : Request {
  double seconds = 10;

  Command describe() override {
    const Options own = {value("for", "TIME", seconds, parse_seconds, "how long to look for a failure (default: 10s)"),
                         seed_option()};
    return {.operands = "SOLUTION",
            .summary = "Find a small input that a solution gets wrong",
            .details =
                "Tries valid inputs, small ones first. After a failure it prints the smallest input that it can "
                "find with the same verdict, and ends with status 1. " +
                std::string(kSolutionHelp),
            .options = {basic_options("write the failing input to FILE"), own, named_format(), exact_layout(),
                        bound_options("the most cases in an input"), question_options(), limit_options()},
            .examples = {"loyd stress --problem poj2893 --size 2..50x2..50 --for 1s -o small.in sol.cpp"}};
  }

  Status run(Console& console) override { return StressJob(*this, seconds, console).run(); }
};

}  // namespace

std::shared_ptr<Request> stress_request() { return std::make_shared<StressRequest>(); }

}  // namespace loyd
