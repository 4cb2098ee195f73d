#include "commands/reading.hpp"

#include <algorithm>

#include "commands/values.hpp"
#include "formats/case_text.hpp"
#include "pipeline/load_target.hpp"
#include "text/scanner.hpp"

namespace loyd {
namespace {

const Format& named_format(const Arguments& arguments) {
  if (arguments.format == "auto")
    fail("{} vouches for data, and so never guesses a format; name one", arguments.command);
  const Format& format = find_format(arguments.format.value_or("poj2893"));
  if (!arguments.end_marker) return format;
  const bool is_wanted =
      parse_choice(arguments.end_marker, "--end-marker", std::array<std::string_view, 2>{"yes", "no"}) == 0;
  if (format.end_marker != Format::EndMarker::kNone)
    return with_end_marker(format, is_wanted ? Format::EndMarker::kExpected : Format::EndMarker::kNone);
  if (is_wanted) fail("format {} has no end marker, which contradicts --end-marker", format.name);
  return format;
}

std::string parse_blank(const std::string& mark, const Format* format) {
  if (format != nullptr && format->is_sequence) fail("format {} holds sequences, which have no --blank", format->name);
  const auto ends_word = [&](const char& byte) {
    return static_cast<unsigned char>(byte) < ' ' || byte == '#' ||
           separator_length({&byte, mark.data() + mark.size()}) > 0;
  };
  if (mark.size() > kLongestNumber || std::ranges::any_of(mark, ends_word))
    fail("--blank must be one word, such as x or 16, not {}", quote(mark));
  if (format != nullptr && format->is_one_word && mark.size() > 1)
    fail("format {} has one character for each cell, which contradicts --blank", format->name);
  return mark == "0" ? "" : mark;
}

Notation notation_for(const Arguments& arguments, const Format* format) {
  Notation notation{.line = static_cast<Notation::Line>(parse_choice(arguments.line, "--line", kLineNames)),
                    .empty_lines = static_cast<Notation::EmptyLines>(
                        parse_choice(arguments.empty_lines, "--empty-lines", kEmptyLineNames)),
                    .allows_padding = arguments.padded,
                    .blank = arguments.blank ? parse_blank(*arguments.blank, format) : ""};
  const bool has_lines = format != nullptr && (format->is_one_word || format->has_case_on_each_line);
  if (has_lines && !arguments.line) notation.line = Notation::Line::kCase;
  if (format == nullptr || !arguments.line) return notation;
  if (format->is_sequence && notation.line == Notation::Line::kRow)
    fail("a sequence has no rows; choose --line case or value");
  if (has_lines && notation.line != Notation::Line::kCase)
    fail("format {} has a {} on each line, which contradicts --line", format->name,
         format->is_sequence ? "sequence" : "board");
  return notation;
}

ColumnName parse_column(std::string_view text, std::string_view option) {
  const std::optional<std::uint64_t> number = parse_unsigned(text);
  if (text.empty() || number == 0) fail("{} must be a name, or a number from 1, not {}", option, quote(text));
  return number ? ColumnName{.number = *number} : ColumnName{std::string(text)};
}

ColumnChoice parse_columns(const std::string& text) {
  const std::vector<std::string_view> ends = split_at(text, "-");
  if (ends.size() != 2 || !parse_unsigned(ends[0]) || !parse_unsigned(ends[1]))
    return {parse_column(text, "--column"), parse_column(text, "--column")};
  ColumnChoice range{parse_column(ends[0], "--column"), parse_column(ends[1], "--column")};
  if (range.first.number > range.last.number)
    fail("the range of --column must rise, as 2-10 does, not {}", quote(text));
  return range;
}

std::optional<ColumnChoice> columns_for(const Arguments& arguments, const Format* format) {
  if (arguments.by && !arguments.column) fail("--by needs --column");
  if (!arguments.column) return std::nullopt;
  if (format != nullptr && (format->header != Format::Header::kNone || format->starts_with_count))
    fail("format {} has counts or sizes of its own, which contradicts --column", format->name);
  const ColumnChoice choice = parse_columns(*arguments.column);
  if (!arguments.by) return choice;
  if (format == nullptr || !format->is_one_case()) fail("--by compares two columns of values, and needs --format list");
  if (choice.first.number != choice.last.number) fail("--by needs one --column, not a range");
  return ColumnChoice{choice.first, parse_column(*arguments.by, "--by"), true};
}

}  // namespace

std::optional<Sizes> given_sizes(const Arguments& arguments, const Format& format) {
  return arguments.size ? std::optional(parse_sizes(*arguments.size, format.is_sequence)) : std::nullopt;
}

ReadOptions read_options_for(const Arguments& arguments, Stance stance) {
  ReadOptions options;
  if (stance >= Stance::kVouches) {
    options.format = &named_format(arguments);
    options.strictness = Strictness::kNoWarnings;
  } else if (arguments.format && arguments.format != "auto") {
    options.format = &named_format(arguments);
  } else if (arguments.was_typed(arguments.end_marker, "end-marker")) {
    fail("--end-marker needs --format");
  } else if (arguments.by) {
    options.format = &find_format("list");
  }
  options.notation = notation_for(arguments, options.format);
  options.columns = columns_for(arguments, options.format);
  options.has_header = arguments.header;
  options.as_is = arguments.as_is;
  options.skips_missing = arguments.skip_missing;
  if (stance == Stance::kValidates) {
    if (const std::optional<Sizes> sizes = given_sizes(arguments, *options.format)) {
      options.shape = sizes->only_shape();
      refuse_blank_among_tiles({*options.format, options.notation},
                               std::size_t{sizes->rows.most} * sizes->columns.most);
    }
    if (!arguments.lenient) options.strictness = Strictness::kExactLayout;
    options.read_past_bad_words = true;
    options.watched_byte = parse_bytes(arguments.bytes);
  } else if (arguments.size) {
    options.shape = parse_shape(*arguments.size, options.format);
  }
  options.could_be_list = stance == Stance::kCounts;
  options.boards_per_case = arguments.goal == kGoalNames.back() ? 2 : 1;
  if (arguments.no_mmap) options.map_from_bytes.reset();
  return options;
}

WrittenFormat written_format_for(const Arguments& arguments) {
  const Format& format = named_format(arguments);
  return {format, notation_for(arguments, &format)};
}

}  // namespace loyd
