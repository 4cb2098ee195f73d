#include "detect/detect.hpp"

#include <algorithm>
#include <cmath>

#include "detect/grid.hpp"
#include "detect/head_lines.hpp"
#include "detect/head_text.hpp"
#include "detect/opening.hpp"
#include "detect/table.hpp"
#include "detect/title.hpp"

namespace loyd {
namespace {

[[noreturn]] void ask(const HeadLines& lines, std::string question) {
  throw FaultError(lines.fault(std::move(question)));
}

void require_answer(const HeadLines& lines, std::string_view what, std::string_view option) {
  if (lines.ran_out()) ask(lines, fmt::format("the first 16 MiB do not tell the {}; give {}", what, option));
}

std::optional<Shape> square_of(std::size_t cells) {
  const auto side = static_cast<std::uint32_t>(std::lround(std::sqrt(static_cast<double>(cells))));
  return std::size_t{side} * side == cells ? std::optional(Shape{side, side}) : std::nullopt;
}

bool is_bare_two_by_two(const HeadLine& first, HeadLines& lines) {
  const auto bit = [](Tile tile) { return tile < 4 ? 1U << tile : 0U; };
  const std::optional<HeadLine> second = lines.next(3);
  return second && second->numbers == 2 &&
         (bit(first.first[0]) | bit(first.first[1]) | bit(second->first[0]) | bit(second->first[1])) == 0b1111 &&
         !lines.next(1);
}

void refuse_single_column(HeadLines& lines) {
  std::size_t count = 1;
  while (const std::optional<HeadLine> line = lines.next(2)) {
    if (line->numbers > 1) return;
    ++count;
  }
  if (count > 1) ask(lines, "one number a line could be a board or a list; give --size RxC or --format list");
}

std::string_view guess_format(Reader& reader, const InputFile& file) {
  HeadLines lines(reader, file);
  const std::optional<HeadLine> first = lines.next();
  require_answer(lines, "format", "--format");
  if (!first) return "poj2893";
  if (first->numbers == 1) {
    if (file.options.could_be_list) refuse_single_column(lines);
    return "square";
  }
  if (first->numbers == 2) return is_bare_two_by_two(*first, lines) ? "bare" : "poj2893";
  return first->last[0] == 0 && first->last[1] == 0 ? "poj2893" : "bare";
}

/// Whether each line is a running number and then a board.
bool have_running_numbers(const HeadLine& first, const std::optional<HeadLine>& second) {
  const auto holds_board = [](const HeadLine& line) { return line.blanks > (line.first[0] == 0 ? 1U : 0U); };
  return second && second->numbers == first.numbers && first.first[0] < kHugeToken &&
         second->first[0] == first.first[0] + 1 && holds_board(first) && holds_board(*second);
}

/// Whether the numbers also make whole boards if none of them is left out. A running number would move on by one cell
/// with each such board, so one board more than there are cells shows it in every cell.
bool fits_without_running_numbers(Reader& reader, const InputFile& file) {
  HeadLines lines(reader, file);
  if (file.layout.format->starts_with_count) lines.next(1);
  const std::size_t cells = file.layout.shape->cells();
  for (std::size_t board = 0; board <= cells; ++board) {
    std::vector<bool> is_present(cells);
    for (std::size_t cell = 0; cell < cells; ++cell) {
      const std::optional<HeadLine> number = lines.next(1);
      if (!number) return cell == 0;
      if (number->first[0] >= cells || is_present[number->first[0]]) return false;
      is_present[number->first[0]] = true;
    }
  }
  return true;
}

/// For lines that are the rows of one rectangle, or else of boards whose end shows, or else of squares.
Shape shape_of_rows(const HeadLine& first, const HeadLine& second, std::size_t cells_of_first, HeadLines& lines) {
  if (first.numbers == 1 && cells_of_first <= 1)
    ask(lines, "one number a line does not tell the size of a board; give --size RxC");
  const auto width = static_cast<std::uint32_t>(first.numbers);
  std::uint32_t rows = 2;
  std::size_t blanks = first.blanks + second.blanks;
  for (std::optional<HeadLine> line; blanks <= 1 && (line = lines.next()); ++rows) blanks += line->blanks;
  if (blanks <= 1) require_answer(lines, "size", "--size RxC");
  const bool end_shows = cells_of_first > width && cells_of_first % width == 0;
  if (blanks != 1) rows = end_shows ? static_cast<std::uint32_t>(cells_of_first / width) : width;
  const Shape shape{rows, width};
  if (shape.cells() > kMaxCells)
    ask(lines, fmt::format("lines of {} numbers make too large a board; give --size RxC", width));
  return shape;
}

bool may_have_running_numbers(const InputFile& file) {
  const bool has_columns = file.options.columns.has_value();
  return file.layout.boards_per_case == 1 && !file.options.wants_exact_layout() && !file.layout.format->is_one_word &&
         !has_columns;
}

void detect_lines_of_given_size(Reader& reader, InputFile& file, HeadLines& lines) {
  Layout& layout = file.layout;
  const std::size_t cells = layout.shape->cells();
  const std::optional<HeadLine> first = lines.next(cells + 2);
  if (!first) return;
  // A word or a cell that is too short must not be filled up from the next.
  if (layout.format->is_one_word || file.options.columns) {
    const std::size_t length = first->numbers;
    const bool is_part = length == layout.shape->columns || length == cells * layout.boards_per_case ||
                         (length == 1 && !layout.format->is_one_word);
    layout.line_length = is_part && file.options.forgives() ? length : cells;
  }
  if (!may_have_running_numbers(file) || first->numbers != cells + 1 ||
      !have_running_numbers(*first, lines.next(cells + 2)))
    return;
  if (!fits_without_running_numbers(reader, file)) {
    layout.first_label = first->first[0];
    layout.line_length = cells + 1;
  } else if (!file.options.as_is) {
    const std::string remedy = fmt::format("give --column 2-{} if it is one, or else --as-is", cells + 1);
    ask(lines, fmt::format("the first number of each line could be a running number or a tile; {}",
                           file.options.forgives() ? remedy : "put one board on each line"));
  }
}

/// Whether two lines are boards, and not rows. The second may have lost its blank.
bool hold_boards(const HeadLine& first, const HeadLine& second) {
  constexpr std::size_t kFewestCells = 9;
  const bool lacks_only_blank =
      first.numbers >= kFewestCells && square_of(first.numbers) && second.numbers + 1 == first.numbers;
  return first.blanks > 0 && (second.blanks > 0 || lacks_only_blank);
}

Shape shape_of_line(const HeadLine& line, const InputFile& file, const HeadLines& lines) {
  if (const std::optional<Shape> square = square_of(line.numbers)) return *square;
  if (!file.layout.format->is_one_word)
    ask(lines, fmt::format("a line of {} numbers is no square board; give --size RxC", line.numbers));
  const bool may_lack_zero = line.blanks == 0 && square_of(line.numbers + 1);
  ask(lines, fmt::format("a word of {} is no square board; {}", plural(line.numbers, "digit"),
                         may_lack_zero ? "if a spreadsheet has dropped a leading 0, save the column as text"
                                       : "give --size RxC"));
}

/// Unlike rows, a line that holds a whole board fits other shapes too, and those have other answers.
void doubt_boards_on_one_line(const InputFile& file, const HeadLines& lines) {
  const Layout& layout = file.layout;
  if (layout.line_length < layout.shape->cells() || layout.shape->cells() == 1) return;
  if (!file.options.forgives())
    ask(lines,
        fmt::format("each line could be a {} board or one of another shape; give --size RxC", layout.shape->text()));
  if (!layout.was_guessed || !file.options.could_be_list) return;
  const bool is_cell = file.options.columns && file.table->first == file.table->last;
  const std::string_view sequences = layout.format->is_one_word ? " or --format list"
                                     : is_cell                  ? ""
                                                                : " or --format lines";
  ask(lines, fmt::format("each line could be a {} board, whose 0 is not counted, or hold values; give --format {}{}",
                         layout.shape->text(), layout.format->name, sequences));
}

void detect_size(InputFile& file, std::size_t cells_of_first, bool is_matrix, HeadLines& lines) {
  Layout& layout = file.layout;
  const std::optional<HeadLine> first = lines.next();
  const std::optional<HeadLine> second = lines.next();
  require_answer(lines, "size", "--size RxC");
  if (!first) {
    layout.shape = Shape{1, 1};  // Any size will do for a file with no board.
    return;
  }
  layout.line_length = first->numbers;
  const bool is_long_word = layout.format->is_one_word && first->numbers >= 8;
  if (may_have_running_numbers(file) && first->numbers > 2 && square_of(first->numbers - 1) &&
      have_running_numbers(*first, second)) {
    layout.first_label = first->first[0];
    layout.shape = square_of(first->numbers - 1);
  } else if (is_matrix && cells_of_first == first->numbers && cells_of_first > 1) {
    ask(lines, "a nested list of one row could be that row or a board on one line; give --size RxC");
  } else if (!second && layout.was_guessed && file.options.could_be_list && !is_long_word) {
    ask(lines, "one line of numbers could be a board or a list; give --size RxC or --format list");
  } else if (!second || hold_boards(*first, *second) || is_long_word) {
    layout.shape = shape_of_line(*first, file, lines);
  } else {
    layout.shape = shape_of_rows(*first, *second, cells_of_first, lines);
  }
  doubt_boards_on_one_line(file, lines);
}

/// The text from the first board on, as far as the head has it. Of a table it is the first cell.
class Opening {
 public:
  Opening(Reader& reader, const InputFile& file, std::string_view data)
      : reader_(reader), is_cell_(file.options.columns.has_value()) {
    if (is_cell_) {
      cell_ += HeadLines(reader, file).first_cell();
    } else if (!file.table) {
      const std::optional<Word> word = Scanner(data, file.dialect(), false).next();
      start_ = start_of_board({data.begin(), word ? word->text.begin() : data.end()});
      end_ = data.size();
    }
  }

  /// Valid until the reader is used again.
  [[nodiscard]] std::string_view text() const {
    return end_ == 0 ? std::string_view(cell_).substr(1) : reader_.peek(end_, end_).text.substr(start_);
  }

  [[nodiscard]] bool is_digits(const InputFile& file) const {
    const std::optional<Word> word = Scanner(text(), {.is_lenient = true}, true).next();
    return word && is_digit_string(word->text, file.options);
  }

  /// 0 if its end does not show.
  [[nodiscard]] std::size_t cells_of_first_board(const InputFile& file) const {
    const std::optional<std::string_view> board = is_cell_ ? text() : first_board_of(text());
    return board && (is_cell_ || file.row_end != '\0') ? words_of(*board, file.dialect()).size() : 0;
  }

 private:
  /// The line of the first word, with the lines of opening brackets above it.
  static std::size_t start_of_board(std::string_view before) {
    const std::size_t gap = before.find_last_not_of("[({ \t\r\n") + 1;
    const std::size_t next_line = gap == 0 ? 0 : before.find_first_of("\r\n", gap);
    const std::string_view above = before.substr(0, before.find_first_of("[({", next_line));
    return above.size() - last_line_of(above).size();
  }

  Reader& reader_;
  bool is_cell_;
  std::size_t start_ = 0;
  std::size_t end_ = 0;
  std::string cell_ = "\n";  ///< a scanner reads the byte before its text
};

/// Whether the first line repeats a given square size. No board starts with a tile twice, so that is a header.
bool starts_with_given_size(Reader& reader, const InputFile& file) {
  const std::optional<Shape>& shape = file.options.shape;
  if (!shape || shape->rows != shape->columns || file.table) return false;
  HeadLines lines(reader, file);
  const std::optional<HeadLine> first = lines.next(3);
  return first && first->numbers == 2 && first->first == std::array{shape->rows, shape->columns};
}

const Format& format_of(Reader& reader, const InputFile& file, const Opening& opening) {
  if (file.options.format != nullptr) return *file.options.format;
  if (opening.is_digits(file)) return find_format("digits");
  if (file.options.columns && file.options.could_be_list && !file.options.shape) {
    HeadLines lines(reader, file);
    if (const std::optional<HeadLine> first = lines.next(2); first && first->numbers == 1)
      throw FaultError({Severity::kFatal, lines.first_place(),
                        "one number a row could be a board or a list; give --size RxC or --format list"});
  }
  const bool has_rows = opens_nested_list(opening.text()) || has_rows_between_slashes(opening.text());
  if (!has_rows && starts_with_given_size(reader, file)) return find_format("poj2893");
  return find_format(has_rows || file.table || file.options.shape ? "bare" : guess_format(reader, file));
}

/// Leaves the reader at the data, and says whether that stands in cells. Returns how many columns its first line
/// numbers, if that could be a header.
std::size_t find_data(Reader& reader, InputFile& file) {
  const ReadOptions& options = file.options;
  skip_byte_order_marks(reader, options);
  if (options.columns) {
    detect_table(reader, file);
  } else {
    skip_title(reader, file);
  }
  if (!options.forgives()) return 0;
  const std::size_t numbered = numbered_columns(reader, file);
  file.starts_like_header = numbered > 0;
  const Format* format = options.format;
  if (!file.table && (format == nullptr || (format->has_bare_boards() && !format->starts_with_count)))
    file.table = detect_grid(reader, file);
  return numbered;
}

void detect_format_and_size(Reader& reader, InputFile& file) {
  const ReadOptions& options = file.options;
  Layout& layout = file.layout;
  const std::string_view data = keep_head(reader, file);
  layout.boards_per_case = options.boards_per_case;
  layout.was_guessed = options.format == nullptr;
  if (!layout.was_guessed && !options.format->has_bare_boards()) {
    layout.format = options.format;
    layout.shape = options.shape;
    return;
  }

  const Opening opening(reader, file, data);
  layout.format = &format_of(reader, file, opening);
  layout.shape = layout.format->only_shape ? layout.format->only_shape : options.shape;
  if (!layout.format->has_bare_boards()) return;

  file.row_end = row_end_of(opening.text(), options.forgives());
  if (!layout.shape) layout.shape = options.bare_shape;
  HeadLines lines(reader, file);
  if (layout.format->starts_with_count) lines.next(1);
  if (layout.shape) {
    detect_lines_of_given_size(reader, file, lines);
  } else {
    detect_size(file, opening.cells_of_first_board(file), opens_matrix(opening.text()), lines);
    if (options.forgives() && !options.columns && layout.line_length < layout.shape->cells())
      refuse_error_values(reader, file);
  }
}

}  // namespace

void detect_layout(Reader& reader, InputFile& file) {
  const std::size_t numbered = find_data(reader, file);
  detect_format_and_size(reader, file);
  if (numbered == 0 || file.options.as_is) return;
  // A header that is shorter than a board leaves the last board incomplete, and so cannot pass for data.
  const Layout& layout = file.layout;
  if (file.options.columns || layout.format->is_list() || (layout.shape && numbered >= layout.shape->cells())) {
    throw FaultError({Severity::kFatal, Place(file.name, file.first_line, 1),
                      "the first line may number the columns, as pandas does; give --header if so, or --as-is if it "
                      "is data"});
  }
}

}  // namespace loyd
