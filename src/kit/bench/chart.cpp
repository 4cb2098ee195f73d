#include "bench/chart.hpp"

#include <fmt/ranges.h>

#include <cmath>
#include <fstream>
#include <set>
#include <sstream>

#include "base/parallel.hpp"
#include "process/program.hpp"

namespace loyd {

struct ImageFormat {
  std::string_view suffix;
  std::string_view terminal;  ///< the settings of gnuplot, with places for the size in pixels and in inches
  std::string_view end_mark;  ///< which only a finished file has
};

namespace {

constexpr auto kImageFormats = std::to_array<ImageFormat>({
    {".svg", "svg size {0},{1} font 'sans-serif,12'", "</svg>"},
    {".pdf", "pdfcairo size {2}in,{3}in font 'sans,12' fontscale 0.5 linewidth 1.4", "%%EOF"},
    {".png", "pngcairo size {0},{1} font 'sans,12' fontscale 0.72", "IEND"},
});

const ImageFormat& image_format_of(const std::string& path) {
  for (const ImageFormat& format : kImageFormats) {
    if (path.ends_with(format.suffix)) return format;
  }
  fail("--chart takes a name that ends in .svg, .pdf or .png, not {}", quote(path));
}

/// The colours of Okabe and Ito, which colour-blind readers can tell apart, with grey and wine for yellow and black.
constexpr std::array<unsigned, 8> kColours = {0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7,
                                              0xE69F00, 0x56B4E9, 0x777777, 0x882255};
/// gnuplot's numbers of filled and open shapes, for print in grey.
constexpr std::array<int, 9> kMarkers = {7, 5, 9, 13, 11, 6, 4, 8, 12};

constexpr int kLineHeight = 18;
constexpr int kLetterWidth = 8;
constexpr int kSmallLetterWidth = 6;
constexpr int kBarHeight = 22;

std::string with_each_replaced(std::string_view text, std::string_view old_part, std::string_view new_part) {
  return fmt::format("{}", fmt::join(split_at(text, old_part), new_part));
}

/// A string that gnuplot neither expands nor runs, whatever it holds.
std::string gnuplot_string(std::string_view text) {
  // gnuplot copies these into an SVG file as they are, where XML forbids them or gives them a meaning.
  using Replacement = std::pair<std::string_view, std::string_view>;
  constexpr std::array kUnsafe = {Replacement{"]]>", R"(]]\x3e)"}, Replacement{"&#x", R"(\x26#x)"},
                                  Replacement{"\uFFFE", R"(\xef\xbf\xbe)"}, Replacement{"\uFFFF", R"(\xef\xbf\xbf)"}};
  std::string safe(text);
  for (const auto& [unsafe, shown] : kUnsafe) safe = with_each_replaced(safe, unsafe, shown);
  // Octal escapes throughout: gnuplot 5.4 misreads doubled quotes, and runs what stands between backquotes.
  std::string escapes;
  for (const char byte : safe) escapes += fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
  return '"' + escapes + '"';
}

/// Lays the panels out in a grid below the title, in pixels from the top left corner.
class ScriptWriter {
 public:
  explicit ScriptWriter(const Chart& chart) : chart_(chart), has_lines_(chart.kind == Chart::Kind::kLines) {
    std::size_t most_bars = 0;
    for (const Chart::Panel& panel : chart.panels) {
      most_bars = std::max(most_bars, panel.points.size());
      points_.insert(points_.end(), panel.points.begin(), panel.points.end());
    }
    int name_width = 0;
    for (const Chart::Point& point : points_) {
      names_.insert(point.name);
      name_width = std::max(name_width, kLetterWidth * static_cast<int>(chart.names[point.name].size()));
    }
    const std::size_t panels = chart.panels.size();
    columns_ = panels == 1 ? 1 : has_lines_ && panels != 2 && panels != 4 ? 3 : 2;
    header_height_ = 40 + kLineHeight * static_cast<int>(chart.captions.size());
    left_margin_ = has_lines_ ? 84 : name_width + 24;
    plot_width_ = columns_ == 1 ? 640 : columns_ == 2 ? 360 : 290;
    plot_height_ = has_lines_ ? plot_width_ * 2 / 3 + 30 : kBarHeight * static_cast<int>(most_bars) + 10;
    width_ = static_cast<int>(columns_) * cell_width() + (has_lines_ ? name_width + 70 : 10);
    for (const std::string& line : chart.captions)
      width_ = std::max(width_, kSmallLetterWidth * static_cast<int>(line.size()) + 40);
    height_ = header_height_ + std::max(static_cast<int>(divide_up(panels, columns_)) * cell_height(),
                                        kTopMargin + (has_lines_ ? 24 * static_cast<int>(names_.size()) : 0));
  }

  /// Returns the commands that make gnuplot draw the chart into the file `path`.
  std::string write(const ImageFormat& format, const std::string& path) {
    constexpr double kPixelsPerInch = 100;
    add("set terminal {} noenhanced background 'white'",
        fmt::format(fmt::runtime(format.terminal), width_, height_, width_ / kPixelsPerInch, height_ / kPixelsPerInch));
    add("set output {}\nset encoding utf8\nset multiplot", gnuplot_string(path));
    add("set tics nomirror out scale 0.5\nset border 3\nunset key\nset errorbars 0.6");
    write_header();
    has_lines_ ? write_line_axes() : write_bar_axes();
    for (std::size_t index = 0; index < chart_.panels.size(); ++index) {
      const Chart::Panel& panel = chart_.panels[index];
      place_panel(index);
      add("set title {} offset 0,-0.6", gnuplot_string(panel.title));
      has_lines_ ? write_lines(panel, index == 0) : write_bars(panel);
      add("unset label\nunset key");
    }
    add("unset multiplot");
    return script_;
  }

 private:
  static constexpr int kTopMargin = 34;
  static constexpr int kBottomMargin = 64;
  static constexpr int kRightMargin = 20;

  template <class... Arguments>
  void add(fmt::format_string<Arguments...> command, Arguments&&... arguments) {
    script_ += fmt::format(command, std::forward<Arguments>(arguments)...) + '\n';
  }

  [[nodiscard]] int cell_width() const { return left_margin_ + plot_width_ + kRightMargin; }
  [[nodiscard]] int cell_height() const { return kTopMargin + plot_height_ + kBottomMargin; }
  [[nodiscard]] double across(int pixels) const { return static_cast<double>(pixels) / width_; }
  [[nodiscard]] double down(int pixels) const { return 1 - static_cast<double>(pixels) / height_; }

  template <class Field>
  [[nodiscard]] std::pair<double, double> range_of(Field field) const {
    const auto [least, most] = std::ranges::minmax(points_, {}, field);
    return {std::invoke(field, least), std::invoke(field, most)};
  }

  void write_header() {
    add("set label {} at screen 0.5,{} center font ',15'", gnuplot_string(chart_.title), down(20));
    int line = 24;
    for (const std::string& caption : chart_.captions)
      add("set label {} at screen 0.5,{} center font ',10' textcolor '#555555'", gnuplot_string(caption),
          down(line += kLineHeight));
  }

  void place_panel(std::size_t index) {
    const int left = static_cast<int>(index % columns_) * cell_width() + left_margin_;
    const int top = header_height_ + static_cast<int>(index / columns_) * cell_height() + kTopMargin;
    add("set margins at screen {}, at screen {}, at screen {}, at screen {}", across(left), across(left + plot_width_),
        down(top + plot_height_), down(top));
  }

  void write_line_axes() {
    const auto [smallest, largest] = range_of(&Chart::Point::size);
    const double least = range_of([](const Chart::Point& point) { return point.figure.least; }).first;
    const double most = range_of([](const Chart::Point& point) { return point.figure.most; }).second;
    add("set logscale xy\nset grid lt 1 lc '#e2e2e2'\nset xlabel 'size' offset 0,0.4\nset ylabel {} offset 0.6,0",
        gnuplot_string(chart_.unit));
    add("set xrange [{}:{}]\nset yrange [{}:{}]", smallest / 1.5, largest * 1.5, least / 1.5, most * 1.5);
    write_log_tics('x', smallest, largest);
    write_log_tics('y', least, most);
    add("set key at screen {},{} left top Left reverse samplen 2 spacing 1.3",
        across(static_cast<int>(columns_) * cell_width() - 10), down(header_height_ + kTopMargin));
  }

  /// The tics are powers of ten. A short range may have none of those, so it gets their doubles and halves too.
  void write_log_tics(char axis, double least, double most) {
    const std::vector<double> steps = most / least < 50 ? std::vector<double>{1, 2, 5} : std::vector<double>{1};
    std::vector<std::string> tics;
    for (int power = -4; power <= 10; ++power) {
      for (const double step : steps) {
        const double value = step * std::pow(10, power);
        const std::string label = value < 1e4 ? fmt::format("{:g}", value) : fmt::format("{:g}e{}", step, power);
        tics.push_back(fmt::format("'{}' {:e}", label, value));
      }
    }
    add("set {}tics ({})", axis, fmt::join(tics, ", "));
  }

  /// The first panel has the key, and so gets a line for every name, even one without a point in that panel.
  void write_lines(const Chart::Panel& panel, bool has_key) {
    std::vector<std::string> plots = {"NaN notitle"};
    std::string data;
    for (const std::size_t name : names_) {
      const std::string style = fmt::format("lw 1.6 ps 0.6 pt {} lc '#{:06X}'", kMarkers.at(name % kMarkers.size()),
                                            kColours.at(name % kColours.size()));
      if (has_key)
        plots.push_back(fmt::format("NaN with linespoints {} title {}", style, gnuplot_string(chart_.names[name])));
      if (std::ranges::count(panel.points, name, &Chart::Point::name) == 0) continue;
      plots.push_back(fmt::format("'-' with yerrorlines {} notitle", style));
      for (const auto& [owner, figure, size] : panel.points) {
        if (owner == name) data += fmt::format("{} {} {} {}\n", size, figure.median, figure.least, figure.most);
      }
      data += "e\n";
    }
    add("plot {}\n{}", fmt::join(plots, ", "), data);
  }

  void write_bar_axes() {
    const double most = range_of([](const Chart::Point& point) { return point.figure.most; }).second;
    add("set grid xtics lt 1 lc '#e2e2e2'\nset style fill solid noborder\nset ytics scale 0");
    add("set xlabel {} offset 0,0.4\nset xrange [0:{}]", gnuplot_string(chart_.unit), most * 1.15);
  }

  void write_bars(const Chart::Panel& panel) {
    std::vector<std::string> tics;
    std::string data;
    for (const auto& [name, figure, size] : panel.points) {
      const std::size_t place = tics.size();
      // The label of a tic is a format, as for printf.
      tics.push_back(fmt::format("{} {}", gnuplot_string(with_each_replaced(chart_.names[name], "%", "%%")), place));
      add("set label '{:.{}f}' at {},{} left offset 0.6,0 font ',10' front", figure.median, figure.median < 10 ? 2 : 1,
          figure.most, place);
      data += fmt::format("{} {} {} {} {}\n", figure.median, place, figure.least, figure.most,
                          kColours.at(name % kColours.size()));
    }
    add("set ytics ({})\nset yrange [{}:-0.6]", fmt::join(tics, ", "), static_cast<double>(tics.size()) - 0.4);
    add("plot '-' using 1:2:(0):1:($2-0.36):($2+0.36):5 with boxxyerror lc rgb variable, "
        "'-' using 1:2:3:4 with xerrorbars pt 0 lc '#333333'\n{0}e\n{0}e",
        data);
  }

  const Chart& chart_;
  bool has_lines_;
  std::vector<Chart::Point> points_;  ///< of all panels
  std::set<std::size_t> names_;       ///< that have a point
  std::size_t columns_ = 0;
  int header_height_ = 0;
  int left_margin_ = 0;
  int plot_width_ = 0;
  int plot_height_ = 0;
  int width_ = 0;
  int height_ = 0;
  std::string script_;
};

void run_gnuplot(const std::string& script, const std::string& chart_path) {
  // With -d, gnuplot passes over the user's own settings.
  const ProgramResult run = run_program({"gnuplot", "-d", script});
  if (run.start_error != 0) {
    fail_with(Status::kFailure, chart_path,
              fmt::format("cannot run gnuplot, which draws the chart: {}; install the package gnuplot-nox, or gnuplot",
                          std::generic_category().message(run.start_error)));
  }
  if (!run.is_success()) {
    fail_with(Status::kFailure, chart_path,
              fmt::format("gnuplot ended with {}: {}", run.ending.text(), escape(run.output)));
  }
}

}  // namespace

ChartFile::ChartFile(const std::string& path, const ProtectedFiles& inputs)
    : format_(image_format_of(path)), file_(path, inputs) {}

void ChartFile::draw(const Chart& chart) {
  const ScratchFolder folder;
  Descriptor script = folder.create("script");
  script.write(ScriptWriter(chart).write(format_, folder.path("chart")));
  script.close();
  run_gnuplot(script.name(), file_.name());
  std::ostringstream drawn;
  drawn << std::ifstream(folder.path("chart")).rdbuf();
  // gnuplot ends with status 0 even if it could not write.
  if (drawn.view().rfind(format_.end_mark) == std::string_view::npos)
    fail_with(Status::kFailure, file_.name(), "gnuplot did not finish the chart; the temporary folder may be full");
  file_.write(drawn.view());
  file_.commit();
}

}  // namespace loyd
