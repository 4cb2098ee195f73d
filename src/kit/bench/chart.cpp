#include "bench/chart.hpp"

#include <fstream>
#include <sstream>

#include "base/fault.hpp"
#include "bench/chart_script.hpp"
#include "files/temporary.hpp"
#include "process/program.hpp"

namespace loyd {

struct ImageFormat {
  std::string_view suffix;
  std::string_view terminal;  ///< the settings of gnuplot, with places for the size in pixels and in inches
  std::string_view end_mark;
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
  constexpr double kPixelsPerInch = 100;
  const ChartScript script = script_of(chart);
  const ScratchFolder folder;
  OutputFile commands(folder.path("script"), {});
  commands.write(fmt::format("set terminal {} noenhanced background 'white'\nset output {}\n{}",
                             fmt::format(fmt::runtime(format_.terminal), script.width, script.height,
                                         script.width / kPixelsPerInch, script.height / kPixelsPerInch),
                             gnuplot_string(folder.path("chart")), script.commands));
  commands.commit();
  run_gnuplot(folder.path("script"), file_.name());
  std::ostringstream drawn;
  drawn << std::ifstream(folder.path("chart")).rdbuf();
  // gnuplot ends with status 0 even if it could not write.
  if (drawn.view().rfind(format_.end_mark) == std::string_view::npos)
    fail_with(Status::kFailure, file_.name(), "gnuplot did not finish the chart; the temporary folder may be full");
  file_.write(drawn.view());
  file_.commit();
}

}  // namespace loyd
