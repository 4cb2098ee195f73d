// Standard error: messages, and the progress bar.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "base/fault.hpp"
#include "base/stopwatch.hpp"

namespace loyd {

class Console {
 public:
  /// `quiet` drops warnings, remarks, the summary and the bar.
  explicit Console(bool quiet);
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console() { hide_progress(); }

  /// Writes the text as it is, and takes no memory. A failure is ignored, as there is nowhere to report it.
  static void print(std::string_view text);

  void report(const Fault& fault);
  void warn(std::string message, std::string_view file = "") {
    report({Severity::kWarning, Place(file), std::move(message)});
  }
  [[nodiscard]] auto reporter() { return std::bind_front(&Console::report, this); }
  void note(std::string_view line);
  /// A note that --quiet drops.
  void remark(std::string_view line) {
    if (!quiet_) note(line);
  }
  /// Keeps a line for the end of the run, where no long report can push it out of sight.
  void add_to_summary(const std::string& line) { summary_ += line + '\n'; }
  /// Keeps such a line about files in a folder that the `rule` does not take.
  void tell_of_passed_over(std::size_t files, std::string_view example, std::string_view rule);
  void print_summary();

  /// Draws the bar if standard error is a terminal and half a second has passed. `total` is unknown for a pipe.
  void show_progress(std::uint64_t bytes, std::optional<std::uint64_t> total);
  /// Draws a line of the caller's in place of the bar. The line is made only if it is drawn.
  void show_progress(const std::function<std::string()>& make_line);
  void hide_progress();

  [[nodiscard]] double seconds() const { return watch_.seconds(); }

 private:
  bool quiet_;
  bool is_terminal_;
  Stopwatch watch_;
  double next_drawing_ = 0.5;
  bool bar_is_shown_ = false;
  std::string summary_;
};

/// "[#####---------------]  25%  1.20 GB/s  3 s left"
std::string progress_line(std::uint64_t bytes, std::optional<std::uint64_t> total, double seconds);

/// "1.20 GB"
std::string byte_count(double bytes);

}  // namespace loyd
