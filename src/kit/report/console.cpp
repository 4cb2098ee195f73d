#include "report/console.hpp"

#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "files/descriptor.hpp"

namespace loyd {
namespace {

constexpr std::string_view kEraseLine = "\r\x1B[K";

}  // namespace

void Console::print(std::string_view text) { write_all(STDERR_FILENO, text); }

Console::Console(bool quiet)
    : quiet_(quiet), is_terminal_(isatty(STDERR_FILENO) != 0 && environment_variable("TERM") != "dumb") {}

void Console::report(const Fault& fault) {
  const bool is_warning = fault.is_warning();
  if (is_warning && quiet_) return;
  std::string text = fault.text();
  if (is_terminal_ && environment_variable("NO_COLOR").empty()) {
    const std::string_view label = is_warning ? " warning:" : " error:";
    text.replace(text.find(label), label.size(), fmt::format("\x1B[1;{}m{}\x1B[0m", is_warning ? 33 : 31, label));
  }
  note(text);
}

void Console::note(std::string_view line) {
  hide_progress();
  print(std::string(line) + '\n');
}

void Console::tell_of_passed_over(std::size_t files, std::string_view example, std::string_view rule) {
  add_to_summary(fmt::format("loyd: passed over {}, {}{}; {}", plural(files, "other file"), files > 1 ? "such as " : "",
                             escape(example), rule));
}

void Console::print_summary() {
  hide_progress();
  if (!quiet_) print(summary_);
}

void Console::show_progress(std::uint64_t bytes, std::optional<std::uint64_t> total) {
  if (is_terminal_) show_progress([&] { return progress_line(bytes, total, seconds()); });
}

void Console::show_progress(const std::function<std::string()>& make_line) {
  constexpr double kSecondsBetweenDrawings = 0.1;
  if (quiet_ || !is_terminal_ || seconds() < next_drawing_) return;
  next_drawing_ = seconds() + kSecondsBetweenDrawings;
  print(std::string(kEraseLine) + make_line());
  bar_is_shown_ = true;
}

void Console::hide_progress() {
  if (std::exchange(bar_is_shown_, false)) print(kEraseLine);
}

std::string progress_line(std::uint64_t bytes, std::optional<std::uint64_t> total, double seconds) {
  constexpr std::size_t kWidth = 20;
  const auto done = static_cast<double>(bytes);
  const std::string speed = byte_count(done / seconds) + "/s";
  if (!total || *total == 0 || bytes == 0) return fmt::format("{}  {}", byte_count(done), speed);
  const double share = std::min(1.0, done / static_cast<double>(*total));
  return fmt::format("[{:-<{}}] {:3.0f}%  {}  {:.0f} s left",
                     std::string(static_cast<std::size_t>(share * kWidth), '#'), kWidth, std::floor(share * 100), speed,
                     std::ceil(seconds * (1 - share) / share));
}

std::string byte_count(double bytes) {
  if (bytes >= 1e9) return fmt::format("{:.2f} GB", bytes / 1e9);
  return bytes >= 1e6 ? fmt::format("{:.1f} MB", bytes / 1e6) : fmt::format("{:.1f} kB", bytes / 1e3);
}

}  // namespace loyd
