#include <numeric>

#include "commands/request.hpp"
#include "excerpt/excerpt.hpp"
#include "publish/numbered_files.hpp"
#include "publish/waiting_text.hpp"

namespace loyd {
namespace {

/// Shares cases among parts that keep to the limits, as far as single cases allow.
class Parts {
 public:
  Parts(const WrittenFormat& format, const Bounds& limits, const std::string& folder, const NamePattern& name)
      : format_(format),
        name_(name),
        empty_room_(format, limits.cases, limits.bytes),
        room_(empty_room_),
        files_(folder, 4) {}

  /// Counts cases of so many bytes in all into the open part, if it has room for all of them.
  bool admit(std::uint64_t bytes, std::uint64_t cases = 1) {
    const bool fits = !is_overfull_ && room_.add_all(bytes, cases);
    cases_ += fits ? cases : 0;
    return fits;
  }

  /// Puts a case first in a part. False if it alone exceeds the limit.
  bool start_with(std::uint64_t bytes) {
    if (cases_ > 0) finish_part();
    room_ = empty_room_;
    cases_ = 1;
    is_overfull_ = room_.add(bytes) == 0;
    return !is_overfull_;
  }

  void write(std::string_view text) {
    if (text.empty()) return;
    if (!format_.starts_with_count) return part().write(text);
    // The cases wait until their number is known.
    if (!waiting_) waiting_.emplace(files_.hidden_folder(), part().name());
    waiting_->write(text);
  }

  void commit() {
    finish_part();
    files_.commit();
  }

 private:
  OutputFile& part() {
    if (part_ == nullptr) part_ = &files_.add(++parts_, name_);
    return *part_;
  }

  void finish_part() {
    part().write(file_opening(format_, cases_));
    if (waiting_) waiting_->drain([this](std::string_view piece) { part().write(piece); });
    waiting_.reset();
    part().write(file_closing(format_));
    part_ = nullptr;
  }

  const WrittenFormat& format_;
  const NamePattern& name_;
  const FileRoom empty_room_;
  FileRoom room_;
  NumberedFiles files_;
  std::uint64_t parts_ = 0;
  // The state of the open part.
  OutputFile* part_ = nullptr;
  std::optional<WaitingText> waiting_;
  std::uint64_t cases_ = 0;
  bool is_overfull_ = false;
};

class SplitTask final : public Task {
 public:
  SplitTask(const ReadOptions& options, const WrittenFormat& format, Parts& parts, Monitor& monitor)
      : options_(options), format_(format), parts_(parts), monitor_(monitor) {}

  void process(Cases& cases, Claim& claim) override {
    sizes_.clear();
    cases.for_each([&](const Case& each) {
      sizes_.push_back(format_.is_sequence ? sequence_bytes(format_, each.shape, cases.numbers_of(each))
                                           : case_bytes(format_, each.shape, options_.orders_per_case));
    });
    bytes_ = std::accumulate(sizes_.begin(), sizes_.end(), std::uint64_t{0});
    text_.fill(excerpt_writer(cases, format_, [](std::uint64_t /*number*/) { return true; }), claim);
  }

  Flow commit(Cases& cases) override {
    cases.throw_first_error(monitor_.warning_sink());
    if (parts_.admit(bytes_, sizes_.size())) {
      text_.drain([this](std::string_view piece) { parts_.write(piece); });
      return Flow::kGoOn;
    }
    std::size_t next = 0;
    std::uint64_t due = 0;  // The bytes of the open part that have not been written yet.
    text_.drain([&](std::string_view piece) {
      while (!piece.empty()) {
        if (due == 0 && !parts_.admit(sizes_[next]) && !parts_.start_with(sizes_[next])) warn_of_size(cases, next);
        if (due == 0) due = sizes_[next++];
        while (next < sizes_.size() && parts_.admit(sizes_[next])) due += sizes_[next++];
        const std::string_view text = piece.substr(0, due);
        parts_.write(text);
        piece.remove_prefix(text.size());
        due -= text.size();
      }
    });
    return Flow::kGoOn;
  }

 private:
  void warn_of_size(const Cases& cases, std::size_t index) const {
    monitor_.console().warn(
        fmt::format("case {} alone exceeds --bytes, and so does its part", cases.before() + index + 1),
        cases.file_name());
  }

  const ReadOptions& options_;
  const WrittenFormat& format_;
  Parts& parts_;
  Monitor& monitor_;
  std::vector<std::uint64_t> sizes_;  ///< of each case's text
  std::uint64_t bytes_ = 0;
  Spool text_;
};

struct SplitRequest final : Request {
  Bounds part;

  Command describe() override {
    // A problem's keys of these names are bounds on whole files, and say nothing about parts.
    const Options own = {
        value("cases", "N", part.cases, parse_count, "the most cases in a part").with(InFile::kIgnored),
        value("bytes", "SIZE", part.bytes, parse_bytes, "the most bytes in a part, such as 100M (powers of 1024)")
            .with(InFile::kIgnored),
        names_option(), no_mmap_option()};
    return {.operands = "FILE",
            .summary = "Cut a case file into valid smaller ones",
            .details = "Writes DIR/0001.in and so on; it needs -o, and --bytes or --cases.",
            .options = {basic_options("the folder for the parts", "DIR"), own, named_format(), exact_size(),
                        exact_layout()},
            .examples = {"loyd split big.in --bytes 20M -o parts"}};
  }

  Status run(Console& console) override {
    if (!part.cases && !part.bytes) fail("split needs --bytes or --cases");
    const Settings settings = settings_for_one_input(console);
    const WrittenFormat format = written_format();
    Parts parts(format, part, output_folder(), names.input());
    Monitor monitor(settings.reading, console);
    run_tasks<SplitTask>(settings.reading, monitor.progress_sink(), settings.reading.options, format, parts, monitor);
    parts.commit();
    return Status::kOk;
  }
};

}  // namespace

std::shared_ptr<Request> split_request() { return std::make_shared<SplitRequest>(); }

}  // namespace loyd
