#include "report/printer.hpp"

namespace loyd {

namespace {

/// Empty if an input is no plain file.
std::optional<std::uint64_t> total_bytes_of(const std::vector<InputPath>& inputs) {
  std::uint64_t total = 0;
  for (const InputPath& input : inputs) {
    const std::optional<std::uint64_t> size = input.failure ? 0 : regular_file_size(input.path);
    if (!size) return std::nullopt;
    total += *size;
  }
  return total;
}

}  // namespace

WarningSink Monitor::warning_sink() const {
  return [this](const Fault& warning) { console_.report(warning); };
}

ProgressSink Monitor::progress_sink() {
  return [this](const Totals& totals) {
    totals_ = totals;
    console_.show_progress([this] {
      if (!std::exchange(has_total_bytes_, true)) total_bytes_ = total_bytes_of(reading_.inputs);
      return progress_line(totals_.bytes, total_bytes_, console_.seconds());
    });
  };
}

void Monitor::print_stats() const {
  const std::string answers = fmt::format(" ({} YES, {} NO)", totals_.solvable, totals_.cases - totals_.solvable);
  const double seconds = console_.seconds();
  const SimdLevel level = reading_.options.kernels->level;
  console_.note(fmt::format("loyd: {}{}, {} bytes in {:.3f} s, {}/s; algorithm {}, vector level {}, {}",
                            plural(totals_.cases, "case"), reading_.options.reads_sequences() ? "" : answers,
                            totals_.bytes, seconds, byte_count(static_cast<double>(totals_.bytes) / seconds),
                            method_name(*reading_.query.algorithm, reading_.query.need, level, totals_.most_cells),
                            name_of(level), plural(reading_.threads, "thread")));
}

}  // namespace loyd
