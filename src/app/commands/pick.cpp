#include <filesystem>

#include "commands/request.hpp"
#include "excerpt/excerpt.hpp"
#include "excerpt/selection.hpp"
#include "publish/staged_folder.hpp"
#include "publish/waiting_text.hpp"

namespace loyd {
namespace {

struct PickSettings : Settings {
  Selection selection;
  std::optional<bool> solvable;
  std::optional<WrittenFormat> format;  ///< of the output; empty if that gets the input's guessed format
  std::optional<Shape> only_shape;      ///< that the output takes
  bool needs_a_case = false;            ///< the output cannot be empty
};

void refuse_other_kind(const ReadOptions& input, const ReadOptions& output) {
  const auto kind = [](const ReadOptions& options) -> std::string_view {
    if (options.orders_per_case == 2) return options.reads_sequences() ? "pairs of sequences" : "pairs of boards";
    return options.reads_sequences() ? "sequences" : "single boards";
  };
  if (kind(input) != kind(output)) fail("the input holds {}, but --to asks for {}", kind(input), kind(output));
}

/// Whether the mark of the blank is also how a tile is written. Unlike `refuse_blank_among_tiles` it lets 00 and 1.5
/// pass, as the input may be written so.
bool blank_is_tile(const WrittenFormat& format, Shape shape) {
  const std::string_view mark = std::string_view(format.blank).substr(format.blank.starts_with('+') ? 1 : 0);
  const std::size_t tile = parse_as<std::size_t>(mark, format.is_one_word ? 16 : 10).value_or(0);
  return tile > 0 && tile < shape.cells();
}

/// What the output takes instead of a case of this shape, if it has no room for that. `first` is the shape of the
/// output's first case, if it has one already.
std::optional<std::string> why_no_room(const PickSettings& settings, const WrittenFormat& format,
                                       std::optional<Shape> first, Shape shape) {
  const std::optional<Shape> only_shape =
      format.has_bare_boards() && !settings.only_shape ? first : settings.only_shape;
  if (std::optional<std::string> taken = what_is_taken_instead(format, only_shape, shape)) return taken;
  if (blank_is_tile(format, shape)) return format.blank + " for the blank, and not for a tile";
  if (first && format.is_one_case()) return "only one case";
  return std::nullopt;
}

/// Writes the picked cases as one valid file. Nothing is written before the first, so an early error prints nothing.
struct PickedFile {
  /// A format that starts with the number of its cases makes them wait, unless that number is known.
  void start(const WrittenFormat& format, std::optional<std::uint64_t> expected_cases) {
    if (format.starts_with_count && !expected_cases) {
      const std::filesystem::path folder = std::filesystem::temp_directory_path();
      waiting.emplace(folder, folder / "picked cases");
    } else {
      opening = file_opening(format, expected_cases.value_or(0));
    }
  }

  void write_encoded(std::string_view bytes) {
    if (waiting) return waiting->write(bytes);
    output.write(std::exchange(opening, ""));
    output.write_encoded(bytes);
  }

  void commit(const WrittenFormat& format) {
    output.write(waiting ? file_opening(format, cases) : opening);
    if (waiting) waiting->drain(std::bind_front(&OutputFile::write_encoded, &output));
    output.write(file_closing(format));
    output.commit();
  }

  OutputFile output;
  std::string opening;
  std::optional<WaitingText> waiting;
  std::optional<Shape> first_shape;
  std::uint64_t cases = 0;
};

/// What the tasks share. The output is one file, or else a folder with a file for each input.
struct PickJob {
  [[nodiscard]] std::string_view output_for(const Cases& cases) const {
    const InputPath& input = settings.reading.inputs[cases.file_index()];
    return folder ? path_below(input.root, input.path) : settings.output_path;
  }

  const PickSettings& settings;
  Monitor& monitor;
  std::optional<StagedFolder> folder;
  std::optional<PickedFile> file;  ///< of the input that is written in its turn
  std::size_t faulty_inputs = 0;
  Status status = Status::kOk;
};

/// Prints each case once and in input order, and reads a file no further than its last.
class PickTask final : public Task {
 public:
  explicit PickTask(PickJob& job) : job_(job), settings_(job.settings) {}

  void process(Cases& cases, Claim& claim) override {
    const Format* found = cases.framing().format;
    format_ = settings_.format ? *settings_.format
                               : WrittenFormat{found != nullptr ? *found : Format{}, settings_.reading.options.layout};
    choose(cases);
    const auto is_picked = [this, before = cases.before()](std::uint64_t number) {
      return is_picked_[number - before - 1] != 0;
    };
    text_.encode = std::bind_front(compress, compression_for(job_.output_for(cases)));
    text_.fill(excerpt_writer(cases, format_, is_picked), claim);

    is_written_ =
        job_.folder && cases.starts_file() && cases.ends_file() && cases.faults().empty() && picked_count_ > 0;
    failure_.reset();
    if (!is_written_) return;
    failure_ = fault_of([&] {
      PickedFile file{job_.folder->create(job_.output_for(cases))};
      write(cases, file);
      file.commit(format_);
    });
    cases.forget_cases();
  }

  Flow commit(Cases& cases) override {
    throw_if_any(failure_);
    if (is_written_) return Flow::kGoOn;
    Console& console = job_.monitor.console();
    const std::uint64_t count = cases.before() + cases.size();
    const bool is_done = settings_.selection.size() && count >= settings_.selection.last_named();
    const Fault* error = cases.first_error(console.reporter());
    if (error != nullptr && (!is_done || count == 0)) {
      if (!job_.folder) throw FaultError(*error);
      console.report(*error);
      ++job_.faulty_inputs;
      job_.status = std::max(job_.status, error->status());
      return Flow::kNextFile;
    }
    if (job_.folder && cases.starts_file()) job_.file.emplace(PickedFile{job_.folder->create(job_.output_for(cases))});
    PickedFile& file = *job_.file;
    if (file.output.is_terminal()) console.hide_progress();
    write(cases, file);
    if (!is_done && !cases.ends_file()) return Flow::kGoOn;
    if (file.cases == 0 && settings_.needs_a_case)
      fail_with(Status::kFailure, cases.file_name(), "no case was picked, and the output takes at least one");
    file.commit(format_);
    if (file.cases == 0) console.warn("no case was picked", cases.file_name());
    return job_.folder ? Flow::kNextFile : Flow::kStop;
  }

 private:
  struct Picked {
    std::uint64_t number;
    Shape shape;
  };

  void choose(const Cases& cases) {
    const std::span<const bool> solvable = cases.solvable();
    is_picked_.assign(cases.size(), 0);
    settings_.selection.mark(cases.before(), is_picked_);
    if (const std::optional<bool> wanted = settings_.solvable) {
      std::ranges::transform(
          is_picked_, solvable, is_picked_.begin(),
          [wanted = *wanted](std::uint8_t is_picked, bool answer) { return is_picked & (answer == wanted ? 1 : 0); });
    }
    picked_count_ = static_cast<std::uint64_t>(std::ranges::count(is_picked_, 1));

    may_be_refused_.clear();
    cases.for_each_run([&](Shape shape, std::size_t index, std::size_t end) {
      for (; index < end && may_be_refused_.size() < 2; ++index) {
        if (is_picked_[index] == 0) continue;
        if (!may_be_refused_.empty() && !why_no_room(settings_, format_, may_be_refused_.front().shape, shape)) return;
        may_be_refused_.push_back({cases.before() + index + 1, shape});
      }
    });
  }

  void write(Cases& cases, PickedFile& file) {
    const std::uint64_t count = cases.before() + cases.size();
    if (const std::uint64_t last = settings_.selection.last_named(); cases.ends_file() && count < last) {
      fail_with(Status::kFailure, cases.file_name(),
                fmt::format("there is no case {}; the file has {}", last, plural(count, "case")));
    }
    if (cases.starts_file()) file.start(format_, settings_.solvable ? std::nullopt : settings_.selection.size());
    for (const auto& [number, shape] : may_be_refused_) {
      if (const std::optional<std::string> taken = why_no_room(settings_, format_, file.first_shape, shape)) {
        throw FaultError(
            {Severity::kFailure, *cases.place_of(number),
             fmt::format("cannot write a case of size {}: the output takes {}", format_.size_text(shape), *taken)});
      }
      if (!file.first_shape) file.first_shape = shape;
    }
    file.cases += picked_count_;
    text_.drain([&](std::string_view piece) { file.write_encoded(piece); });
  }

  PickJob& job_;
  const PickSettings& settings_;
  WrittenFormat format_;
  std::vector<std::uint8_t> is_picked_;
  std::uint64_t picked_count_ = 0;
  /// The first picked case, and the first that cannot follow it. A file that has room for these has room for all.
  std::vector<Picked> may_be_refused_;
  Spool text_;
  // A small file of a folder is written ahead of its turn, and only a failure waits for that.
  bool is_written_ = false;
  std::optional<Fault> failure_;
};

struct PickRequest final : Request {
  std::optional<bool> solvable;
  std::unique_ptr<ProblemOptions> to;

  Command describe() override {
    const auto parse_to = [this](const OptionText& given) { return layout_named(given.text); };
    const Options own = {
        value("solvable", "WHICH", solvable, parse_solvable, "only the boards with this answer", {"yes", "no"})
            .with(InFile::kIgnored),
        value("to", "NAME", to, parse_to, "write in the layout of this format or problem"), names_option(),
        no_mmap_option()};
    return {.operands = "FILE|DIR [CASES]",
            .summary = "Print some cases of a file, in its own layout or another",
            .details =
                "CASES is a list such as 17,40-45,90-, or @FILE for a file that holds one. Without it, all cases "
                "are taken. They come in input order. With -o, each input of DIR is written under the same name in "
                "that new folder.",
            .options = {basic_options("write to this file or folder, whole or not at all", "PATH"), named_format(true),
                        exact_size(), exact_layout(), own},
            .examples = {"loyd pick big.in 2,5-7 -o few.in", "loyd pick big.in --solvable no --to poj2893",
                         "loyd pick data -o tidy"}};
  }

  Status run(Console& console) override {
    const bool writes_folder =
        output_path != kStandardStream && operands[0] != kStandardStream && is_folder(operands[0]);
    const PickSettings settings = pick_settings(console);
    if (!writes_folder && settings.reading.inputs.size() > 1)
      fail("{} holds several inputs; name a new folder for them with -o", escape(operands[0]));
    Monitor monitor(settings.reading, console);
    PickJob job{settings, monitor};
    if (writes_folder) {
      job.folder.emplace(output_path);
    } else {
      job.file.emplace(PickedFile{OutputFile(output_path, settings.protected_files)});
    }
    run_tasks<PickTask>(settings.reading, monitor.progress_sink(), job);
    if (job.faulty_inputs > 0)
      fail_with(job.status, output_path, "nothing is written, because of " + plural(job.faulty_inputs, "faulty input"));
    if (job.folder) job.folder->commit();
    return Status::kOk;
  }

  /// The layout of a format or of a problem.
  [[nodiscard]] std::unique_ptr<ProblemOptions> layout_named(const std::string& name) const {
    auto layout = std::make_unique<ProblemOptions>();
    layout->command_name = command_name;
    TypedValues typed;
    if (std::ranges::count(formats(), name, &Format::name) == 0) {
      layout->problem_file = checked_problem(name);
    } else {
      typed["format"] = {name};
      // The pairs of one problem say nothing about another layout, whose readers would take them for single boards.
      if (was_typed(goal)) typed["goal"] = {std::string(goal)};
    }
    layout->read({layout->named_format(), layout->exact_size(), layout->exact_layout()}, typed);
    return layout;
  }

  PickSettings pick_settings(Console& console) const {
    PickSettings settings{settings_for({operands[0]}, console), {}, solvable};
    if (operands.size() > 1) {
      const std::string& list = operands[1];
      if (list == "@-" && operands[0] == kStandardStream)
        fail("standard input cannot hold both the cases and their list");
      if (list.starts_with('@')) settings.protected_files.add(list.substr(1));
      settings.selection = Selection(list);
    }
    if (solvable && reading.reads_sequences()) fail("--solvable needs boards, but the format holds sequences");
    const ProblemOptions& output = to ? *to : static_cast<const ProblemOptions&>(*this);
    if (output.reading.format == nullptr) return settings;

    refuse_other_kind(reading, output.reading);
    protect_files_of(output, settings.protected_files);
    settings.format = output.written_format();
    settings.only_shape = output.reading.shape ? output.reading.shape : settings.format->only_shape;
    settings.needs_a_case =
        to && !settings.format->starts_with_count && settings.format->end_marker == Format::EndMarker::kNone;
    if (to && !to->goal_file.empty()) {
      const Target target = to->read_target(console);
      settings.only_shape = to->all_bounds(target).sizes->only_shape();
    }
    return settings;
  }
};

}  // namespace

std::shared_ptr<Request> pick_request() { return std::make_shared<PickRequest>(); }

}  // namespace loyd
