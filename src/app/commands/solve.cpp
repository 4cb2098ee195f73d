// `solve`, `moves` and `count`, which differ in their question.
#include "commands/jobs.hpp"
#include "pipeline/load_target.hpp"
#include "questions/answering.hpp"

namespace loyd {
namespace {

struct AnsweringRequest : Request {
  /// `own` are read after the format, and before the options that depend on the format or the question.
  Command command_with(const Options& own, std::string_view summary, std::vector<std::string> examples) {
    return {.operands = "[FILE...]",
            .summary = summary,
            .details = std::string(kInputsHelp),
            .options = {basic_options("write to FILE, whole or not at all"), names_option(),
                        print_option(answers.print), guessed_format(), own, exact_size(), any_layout(), table_options(),
                        wording_options(), counting_options()},
            .examples = std::move(examples)};
  }

  Status answer_boards(Console& console) const {
    if (reading.reads_sequences())
      fail("format {} holds sequences, which cannot be solved; use loyd count", reading.format->name);
    return print_answers(settings_for(operands, console), console);
  }
};

struct SolveRequest final : AnsweringRequest {
  bool explains = false;

  Command describe() override {
    return command_with(under(Topic::kAnswers, flag("explain", explains, "follow each answer with its reason")),
                        "Print YES or NO for each case, in input order",
                        {"loyd solve big.in -o big.ans", "loyd solve --format square --goal snail puzzle.txt",
                         "echo 1 2 3 0 5 4 | loyd solve --size 3x2"});
  }

  Status run(Console& console) override {
    if (explains) {
      if (answers.print != PrintStyle::kText) refuse(explains, "--explain prints text, and contradicts --print");
      require_exact(*algorithm, "and --explain needs their count");
      answers.question = &kAskExplanation;
    }
    return answer_boards(console);
  }
};

struct MovesRequest final : AnsweringRequest {
  bool is_shortest = false;
  bool is_length = false;

  Command describe() override {
    answers.question = &kAskMoves;
    const Options own = {
        flag("shortest", is_shortest, "the fewest moves; of several, the first in the order down, left, right, up"),
        flag("length", is_length, "print the number of moves in place of the letters")};
    Command command = command_with({own, move_options()}, "Print the moves that solve each board, or NO",
                                   {"loyd moves big.in | loyd check --ask moves big.in -",
                                    "echo 1 2 3 0 4 6 7 5 8 | loyd moves --size 3x3 --shortest"});
    command.details.insert(
        0, "Each move is a letter for the way that the blank goes. --cross-check also replays every line. ");
    return command;
  }

  Status run(Console& console) override {
    if (is_shortest || question_of_problem() == &kAskShortest) {
      answers.question = is_length ? &kAskDistance : &kAskShortest;
    } else if (is_length) {
      answers.question = &kAskLength;
    }
    return answer_boards(console);
  }
};

struct CountRequest final : AnsweringRequest {
  std::optional<ColumnName> by;
  bool is_tau = false;

  Command describe() override {
    answers.question = &kAskCount;
    reading.could_be_list = true;
    const auto parse_by = [this](const OptionText& given) {
      if (reading.format == nullptr) reading.format = &find_format("list");
      return parse_column(given.text, given.option);
    };
    return command_with(
        under(Topic::kTables, {value("by", "WHICH", by, parse_by,
                                     "count the pairs of rows that --column and this column order oppositely"),
                               flag("tau", is_tau, "with --by, print Kendall's tau-b in place of that count")}),
        "Print the exact inversion count of each case",
        {"loyd count --print tsv big.in", "echo 5 4 3 2 1 | loyd count --format list",
         "loyd count --column x --by y table.csv"});
  }

  Status run(Console& console) override {
    if (is_tau && !by) refuse(is_tau, "--tau needs --by");
    if (is_tau) answers.question = &kAskTau;
    if (by) pair_columns();
    if (goal_file.empty() || reading.format == nullptr || !reading.format->is_list())
      return print_answers(settings_for(operands, console), console);

    // The goal of a list is no board, but another order of its values.
    const std::string order_file = std::exchange(goal_file, "");
    Settings settings = settings_for(operands, console);
    if (order_file == kStandardStream && std::ranges::count(settings.reading.inputs, order_file, &InputPath::path) > 0)
      fail("standard input cannot hold both the goal and the cases");
    settings.protected_files.add(order_file);
    settings.reading.query.order = load_order(order_file, reading, console.reporter());
    return print_answers(settings, console);
  }

  void pair_columns() {
    const std::optional<ColumnChoice>& columns = reading.columns;
    if (!goal_file.empty()) refuse(by, "--by and --goal-file contradict each other");
    if (!columns) refuse(by, "--by needs --column");
    if (!reading.format->is_one_case()) refuse(by, "--by compares two columns of values, and needs --format list");
    if (columns->first.number != columns->last.number) refuse(by, "--by needs one --column, not a range");
    reading.columns = ColumnChoice{columns->first, *by, true};
  }
};

}  // namespace

Status print_answers(const Settings& settings, Console& console) {
  return print_results(settings, console, [&](Printer& print, Monitor& monitor) {
    print(settings.style.table().header());
    Answering answering(settings.reading, settings.style, console);
    answering.encode = std::bind_front(&Printer::encode, &print);
    const auto sinks = [&](const Cases& /*cases*/) {
      return AnswerSinks{std::bind_front(&Printer::write_encoded, &print)};
    };
    write_answers(settings.reading, answering, sinks, monitor.warning_sink(), monitor.progress_sink());
    return Status::kOk;
  });
}

std::shared_ptr<Request> solve_request() { return std::make_shared<SolveRequest>(); }
std::shared_ptr<Request> moves_request() { return std::make_shared<MovesRequest>(); }
std::shared_ptr<Request> count_request() { return std::make_shared<CountRequest>(); }

}  // namespace loyd
