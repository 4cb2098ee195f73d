// A chart in the language of gnuplot.
#pragma once

#include "bench/chart.hpp"

namespace loyd {

struct ChartScript {
  int width = 0;  ///< in the pixels of an SVG
  int height = 0;
  std::string commands;  ///< all but the terminal and the output
};

ChartScript script_of(const Chart& chart);

/// A string that gnuplot neither expands nor runs, whatever it holds.
std::string gnuplot_string(std::string_view text);

}  // namespace loyd
