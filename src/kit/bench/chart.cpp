#include "bench/chart.hpp"

#include <fmt/ranges.h>

#include <bit>
#include <cmath>
#include <map>
#include <set>

#include "base/parallel.hpp"
#include "process/program.hpp"

namespace loyd {

struct ImageFormat {
  std::string_view suffix;
  std::string_view terminal;  ///< the settings of gnuplot, with places for the size in pixels and in inches
  std::string_view end_mark;  ///< which only a finished file has
  double marker_size;         ///< each terminal has its own unit
};

namespace {

constexpr auto kImageFormats = std::to_array<ImageFormat>({
    {".svg", "svg size {0},{1} font 'sans-serif,12'", "</svg>", 1},
    {".pdf", "pdfcairo size {2}in,{3}in font 'sans,12' fontscale 0.5 linewidth 1.4 dashlength 1.5", "%%EOF", 0.9},
    {".png", "pngcairo size {0},{1} font 'sans,12' fontscale 0.72 linewidth 1.1 dashlength 2", "IEND", 1.5},
});

const ImageFormat& image_format_of(const std::string& path) {
  for (const ImageFormat& format : kImageFormats) {
    if (path.ends_with(format.suffix)) return format;
  }
  fail("--chart takes a name that ends in .svg, .pdf or .png, not {}", quote(path));
}

/// The colours of Okabe and Ito and of Paul Tol, which colour-blind readers can tell apart, without the pale ones.
constexpr std::array<unsigned, 12> kColours = {0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0x332288, 0xC98A00,
                                               0x666666, 0x882255, 0x3399CC, 0x000000, 0x999933, 0xAA4499};
/// In grey a line is known by its marker and its dashes. The two lists have coprime lengths, so 65 lines differ.
/// The markers are gnuplot's numbers of shapes, filled and open in turn.
constexpr std::array<int, 13> kMarkers = {7, 4, 9, 12, 5, 6, 11, 8, 13, 2, 10, 3, 14};
constexpr std::array<std::string_view, 5> kDashes = {"solid", "(8,4)", "(2,4)", "(10,4,2,4)", "(18,5)"};

constexpr int kLineHeight = 18;
constexpr int kLetterWidth = 8;
constexpr int kSmallLetterWidth = 6;
constexpr int kBarHeight = 22;

/// A string that gnuplot neither expands nor runs, whatever it holds.
std::string gnuplot_string(std::string_view text) {
  // gnuplot copies these into an SVG file as they are, where XML forbids them or gives them a meaning.
  constexpr std::array kUnsafe = {Replacement{"]]>", R"(]]\x3e)"}, Replacement{"&#x", R"(\x26#x)"},
                                  Replacement{"\uFFFE", R"(\xef\xbf\xbe)"}, Replacement{"\uFFFF", R"(\xef\xbf\xbf)"}};
  // Octal escapes throughout: gnuplot 5.4 misreads doubled quotes, and runs what stands between backquotes.
  std::string escapes;
  for (const char byte : with_replacements(text, kUnsafe))
    escapes += fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
  return '"' + escapes + '"';
}

/// The label at each place of an axis, in gnuplot's enhanced text.
using Ticks = std::map<double, std::string>;

/// Plain numbers at the powers of ten. A short range may have none of those, so it gets their doubles and halves too.
Ticks figure_ticks(double least, double most) {
  Ticks ticks;
  for (int power = -4; power <= 10; ++power) {
    for (const double step : {1, 2, 5}) {
      const double place = step * std::pow(10, power);
      if (step == 1 || most / least < 50) ticks[place] = fmt::format("{:.{}f}", place, std::max(0, -power));
    }
  }
  return ticks;
}

/// Ticks in one style for the positive `numbers`: powers of two or of ten if those suit them, and else the numbers.
Ticks ticks_for(const std::set<std::uint64_t>& numbers) {
  constexpr std::uint64_t kMostPlain = 1024;
  Ticks ticks;
  const std::uint64_t base = std::ranges::all_of(numbers, std::has_single_bit<std::uint64_t>) ? 2 : 10;
  const std::uint64_t most = numbers.empty() ? 0 : *numbers.rbegin();
  for (std::uint64_t number = 1, power = 0; most > kMostPlain && number <= most; number *= base, ++power) {
    if (number >= *numbers.begin()) ticks[static_cast<double>(number)] = fmt::format("{}^{{{}}}", base, power);
  }
  if (ticks.size() >= 2) return ticks;
  ticks.clear();
  for (const std::uint64_t number : numbers) ticks.emplace(number, std::to_string(number));
  return ticks;
}

/// Lays the panels out in a grid below the title, in pixels from the top left corner.
class ScriptWriter {
 public:
  ScriptWriter(const Chart& chart, const ImageFormat& format)
      : chart_(chart), format_(format), has_lines_(chart.kind == Chart::Kind::kLines) {
    std::size_t most_bars = 0;
    std::map<std::size_t, double> ends;  // Of each name's line, in the first panel that has one.
    for (const Chart::Panel& panel : chart.panels) {
      most_bars = std::max(most_bars, panel.points.size());
      std::map<std::size_t, double> ends_in_panel;
      for (const Chart::Point& point : panel.points) {
        ends_in_panel[point.name] = point.figure.median;
        xs_.insert(point.x);
        least_ = std::min(least_, point.figure.least);
        most_ = std::max(most_, point.figure.most);
      }
      ends.merge(ends_in_panel);
    }
    int name_width = 0;
    for (const auto& [name, end] : ends) {
      names_.push_back(name);
      name_width = std::max(name_width, kLetterWidth * static_cast<int>(chart.names[name].size()));
    }
    std::ranges::sort(names_, std::greater(), [&](std::size_t name) { return ends[name]; });
    const std::size_t panels = chart.panels.size();
    columns_ = panels == 1 ? 1 : has_lines_ && panels != 2 && panels != 4 ? 3 : 2;
    header_height_ = 40 + kLineHeight * static_cast<int>(chart.captions.size());
    left_margin_ = has_lines_ ? 84 : name_width + 24;
    plot_width_ = columns_ == 1 ? 640 : columns_ == 2 ? 360 : 290;
    plot_height_ = has_lines_ ? plot_width_ * 2 / 3 + 30 : kBarHeight * static_cast<int>(most_bars) + 10;
    width_ = static_cast<int>(columns_) * cell_width() + (has_lines_ ? name_width + 96 : 10);
    for (const std::string& line : chart.captions)
      width_ = std::max(width_, kSmallLetterWidth * static_cast<int>(line.size()) + 40);
    height_ = header_height_ + std::max(static_cast<int>(divide_up(panels, columns_)) * cell_height(),
                                        kTopMargin + (has_lines_ ? 24 * static_cast<int>(names_.size()) : 0));
  }

  /// Returns the commands that make gnuplot draw the chart into the file `path`.
  std::string write(const std::string& path) {
    constexpr double kPixelsPerInch = 100;
    // Only the ticks of lines are enhanced text. Each text that a user can have chosen is marked `noenhanced`.
    add("set terminal {} enhanced background 'white'", fmt::format(fmt::runtime(format_.terminal), width_, height_,
                                                                   width_ / kPixelsPerInch, height_ / kPixelsPerInch));
    add("set output {}\nset encoding utf8", gnuplot_string(path));
    const std::string head = std::exchange(script_, "set multiplot\n");
    add("set tics nomirror out scale 0.5\nset border 3\nunset key\nset errorbars 0.6");
    write_header();
    has_lines_ ? write_line_axes() : write_bar_axes();
    for (std::size_t index = 0; index < chart_.panels.size(); ++index) {
      const Chart::Panel& panel = chart_.panels[index];
      place_panel(index);
      add("set title {} noenhanced offset 0,-0.6", gnuplot_string(panel.title));
      has_lines_ ? write_lines(panel, index == 0) : write_bars(panel);
      add("unset label\nunset key");
    }
    add("unset multiplot");
    return head + tables_ + script_;
  }

 private:
  static constexpr int kTopMargin = 34;
  static constexpr int kBottomMargin = 64;
  static constexpr int kRightMargin = 20;

  template <class... Arguments>
  void add(fmt::format_string<Arguments...> command, Arguments&&... arguments) {
    script_ += fmt::format(command, std::forward<Arguments>(arguments)...) + '\n';
  }

  /// Returns the name by which a plot reads the rows.
  std::string add_table(const std::string& rows) {
    std::string name = fmt::format("$table{}", tables_.size());
    tables_ += fmt::format("{} << END\n{}END\n", name, rows);
    return name;
  }

  [[nodiscard]] int cell_width() const { return left_margin_ + plot_width_ + kRightMargin; }
  [[nodiscard]] int cell_height() const { return kTopMargin + plot_height_ + kBottomMargin; }
  [[nodiscard]] double across(int pixels) const { return static_cast<double>(pixels) / width_; }
  [[nodiscard]] double down(int pixels) const { return 1 - static_cast<double>(pixels) / height_; }

  void write_header() {
    add("set label {} noenhanced at screen 0.5,{} center font ',15'", gnuplot_string(chart_.title), down(20));
    int line = 24;
    for (const std::string& caption : chart_.captions)
      add("set label {} noenhanced at screen 0.5,{} center font ',10' textcolor '#555555'", gnuplot_string(caption),
          down(line += kLineHeight));
  }

  void place_panel(std::size_t index) {
    const int left = static_cast<int>(index % columns_) * cell_width() + left_margin_;
    const int top = header_height_ + static_cast<int>(index / columns_) * cell_height() + kTopMargin;
    add("set margins at screen {}, at screen {}, at screen {}, at screen {}", across(left), across(left + plot_width_),
        down(top + plot_height_), down(top));
  }

  void write_line_axes() {
    add("set logscale xy\nset grid lt 1 lc '#e2e2e2'\nset xlabel {} offset 0,0.4\nset ylabel {} offset 0.6,0",
        gnuplot_string(chart_.x_label), gnuplot_string(chart_.unit));
    add("set yrange [{}:{}]", least_ / 1.6, most_ * 1.6);
    write_ticks('y', figure_ticks(least_, most_));
    write_x_axis();
    add("set key noenhanced at screen {},{} left top Left reverse samplen 5 spacing 1.3",
        across(static_cast<int>(columns_) * cell_width() - 10), down(header_height_ + kTopMargin));
  }

  void write_x_axis() {
    std::set<std::uint64_t> numbers = xs_;
    const bool has_zero = numbers.erase(0) > 0;
    Ticks ticks = ticks_for(numbers);
    double left = numbers.empty() ? 1 : static_cast<double>(*numbers.begin());
    const double right = numbers.empty() ? 1 : static_cast<double>(*numbers.rbegin());
    if (has_zero) {
      place_of_zero_ = left /= std::max(2.0, std::pow(right / left, 0.25));
      ticks[left] = "0";
    }
    const double margin = std::max(1.05, std::pow(right / left, 0.05));
    add("set xrange [{:e}:{:e}]", left / margin, right * margin);
    // A tick that would touch the one before it is dropped.
    const double pixels_per_log = plot_width_ / std::log(right / left * margin * margin);
    Ticks kept;
    for (const auto& [place, label] : ticks) {
      const double width = label.ends_with('}') ? 40 : 10 * static_cast<double>(label.size()) + 6;
      if (kept.empty() || std::log(place / kept.rbegin()->first) * pixels_per_log >= width) kept[place] = label;
    }
    write_ticks('x', kept);
  }

  void write_ticks(char axis, const Ticks& ticks) {
    add("set {}tics ()", axis);
    for (const auto& [place, label] : ticks) add("set {}tics add ('{}' {:e})", axis, label, place);
  }

  /// The first panel has the key, and so gets a line for every name, even one without a point in that panel.
  void write_lines(const Chart::Panel& panel, bool has_key) {
    std::vector<std::string> plots;
    for (const std::size_t name : names_) {
      const std::string colour = fmt::format("lc '#{:06X}'", kColours.at(name % kColours.size()));
      const std::string style =
          fmt::format("with linespoints lw 1.5 dt {} pt {} ps {} {}", kDashes.at(name % kDashes.size()),
                      kMarkers.at(name % kMarkers.size()), format_.marker_size, colour);
      if (has_key) plots.push_back(fmt::format("NaN {} title {}", style, gnuplot_string(chart_.names[name])));
      std::string rows;
      for (const auto& [owner, figure, x] : panel.points) {
        const double place = x == 0 ? place_of_zero_ : static_cast<double>(x);
        if (owner == name) rows += fmt::format("{} {} {} {}\n", place, figure.median, figure.least, figure.most);
      }
      if (!rows.empty())
        plots.push_back(
            fmt::format("{0} with yerrorbars pt -1 {1} notitle, {0} {2} notitle", add_table(rows), colour, style));
    }
    add("plot {}", fmt::join(plots, ", "));
  }

  void write_bar_axes() {
    add("set grid xtics lt 1 lc '#e2e2e2'\nset style fill solid noborder\nset ytics scale 0 noenhanced");
    add("set xlabel {} offset 0,0.4\nset xrange [0:{}]", gnuplot_string(chart_.unit), most_ * 1.15);
  }

  void write_bars(const Chart::Panel& panel) {
    std::vector<std::string> tics;
    std::string data;
    for (const auto& [name, figure, x] : panel.points) {
      const std::size_t place = tics.size();
      // The label of a tic is a format, as for printf.
      tics.push_back(
          fmt::format("{} {}", gnuplot_string(with_replacements(chart_.names[name], {{{"%", "%%"}}})), place));
      add("set label '{:.{}f}' at {},{} left offset 0.6,0 font ',10' front", figure.median, figure.median < 10 ? 2 : 1,
          figure.most, place);
      data += fmt::format("{} {} {} {} {}\n", figure.median, place, figure.least, figure.most,
                          kColours.at(name % kColours.size()));
    }
    add("set ytics ({})\nset yrange [{}:-0.6]", fmt::join(tics, ", "), static_cast<double>(tics.size()) - 0.4);
    add("plot {0} using 1:2:(0):1:($2-0.36):($2+0.36):5 with boxxyerror lc rgb variable, "
        "{0} using 1:2:3:4 with xerrorbars pt 0 lc '#333333'",
        add_table(data));
  }

  const Chart& chart_;
  const ImageFormat& format_;
  bool has_lines_;
  std::vector<std::size_t> names_;  ///< that have a point, in the order of the key
  std::set<std::uint64_t> xs_;
  double least_ = HUGE_VAL;  ///< of all figures
  double most_ = 0;
  std::size_t columns_ = 0;
  int header_height_ = 0;
  int left_margin_ = 0;
  int plot_width_ = 0;
  int plot_height_ = 0;
  int width_ = 0;
  int height_ = 0;
  double place_of_zero_ = 0;  ///< a logarithmic axis has none, so it stands a step before the least other number
  std::string tables_;
  std::string script_;
};

}  // namespace

std::size_t Chart::index_of(const std::string& name) {
  if (std::ranges::count(names, name) == 0) names.push_back(name);
  return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
}

Chart::Panel& Chart::panel_named(const std::string& name) {
  const auto found = std::ranges::find(panels, name, &Panel::title);
  return found != panels.end() ? *found : panels.emplace_back(Panel{name});
}

ChartFile::ChartFile(const std::string& path, const ProtectedFiles& inputs)
    : format_(image_format_of(path)), file_(path, inputs) {}

void ChartFile::draw(const Chart& chart) {
  const ScratchFolder folder;
  Descriptor script = folder.create("script");
  script.write(ScriptWriter(chart, format_).write(folder.path("chart")));
  script.close();
  const auto refuse = [&](const std::string& reason) { fail_with(Status::kFailure, file_.name(), reason); };
  // With -d, gnuplot passes over the user's own settings.
  const ProgramResult run = run_program({"gnuplot", "-d", script.name()});
  if (run.start_error != 0) {
    refuse(fmt::format("cannot run gnuplot, which draws the chart: {}; install the package gnuplot-nox, or gnuplot",
                       std::generic_category().message(run.start_error)));
  }
  if (!run.is_success()) refuse(fmt::format("gnuplot ended with {}: {}", run.ending.text(), escape(run.output)));
  const std::string drawn = text_of_file(folder.path("chart"));
  // gnuplot ends with status 0 even if it could not write.
  if (drawn.rfind(format_.end_mark) == std::string_view::npos)
    refuse("gnuplot did not finish the chart; the temporary folder may be full");
  file_.write(drawn);
  file_.commit();
}

}  // namespace loyd
