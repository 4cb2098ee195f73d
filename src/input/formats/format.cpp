#include "formats/format.hpp"

#include <array>

#include "base/named_rows.hpp"

namespace loyd {
namespace {

using Header = Format::Header;
using EndMarker = Format::EndMarker;

constexpr auto kFormats = std::to_array<Format>({
    {.name = "poj2893", .header = Header::kRowsAndColumns, .end_marker = EndMarker::kExpected},
    {.name = "sgu139", .only_shape = Shape{4, 4}},
    {.name = "square", .header = Header::kSide, .end_marker = EndMarker::kOptional},
    {.name = "bare"},
    {.name = "counted", .starts_with_count = true},
    {.name = "digits", .is_one_word = true},
    {.name = "poj2299", .header = Header::kLength, .end_marker = EndMarker::kOptional, .is_sequence = true},
    {.name = "invcnt", .header = Header::kLength, .starts_with_count = true, .is_sequence = true},
    {.name = "list", .is_sequence = true},
    {.name = "lines", .is_sequence = true, .has_case_on_each_line = true},
});

constexpr auto formats_with(EndMarker end_marker) {
  auto changed = kFormats;
  for (Format& format : changed) format.end_marker = end_marker;
  return changed;
}

constexpr std::array kFormatsByEndMarker = {formats_with(EndMarker::kNone), formats_with(EndMarker::kOptional),
                                            formats_with(EndMarker::kExpected)};

}  // namespace

std::span<const Format> formats() { return kFormats; }

const Format& find_format(std::string_view name) { return find_row(kFormats, "format", name); }

const Format& with_end_marker(const Format& format, EndMarker end_marker) {
  return find_row(kFormatsByEndMarker.at(static_cast<std::size_t>(end_marker)), "format", format.name);
}

std::optional<std::string> what_is_taken_instead(const Format& format, std::optional<Shape> only_shape, Shape shape) {
  if (only_shape && shape != only_shape) return "only size " + format.size_text(*only_shape);
  if (format.header == Header::kSide && shape.rows != shape.columns) return "only square boards";
  if (format.is_one_word && shape.cells() > Format::kMostCellsInWord) return "only a digit for each tile";
  if (shape.cells() == 0 && !format.starts_with_count) return "no empty sequence";
  return std::nullopt;
}

}  // namespace loyd
