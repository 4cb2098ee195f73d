#include "diagnose/hints.hpp"

#include <algorithm>
#include <array>

#include "detect/head_text.hpp"
#include "detect/table.hpp"
#include "detect/title.hpp"
#include "diagnose/trial.hpp"

namespace loyd {
namespace {

/// The options under which a format fits the head, if any do.
std::optional<std::string> fitting_options(const InputFile& file, const Format& format) {
  const Format* assumed = file.layout.format != nullptr ? file.layout.format : file.options.format;
  const bool is_assumed = assumed != nullptr && assumed->name == format.name;
  const std::string name =
      fmt::format("{}--format {}", format.is_sequence && !file.options.could_be_list ? "loyd count " : "", format.name);
  ReadOptions options = file.options;
  options.format = &format;
  if (options.columns && (format.header != Format::Header::kNone || format.starts_with_count)) return std::nullopt;
  if (format.is_sequence) {
    // Any lines of numbers fit `lines`, a damaged board too.
    if (options.shape || options.boards_per_case != 1 || format.has_case_on_each_line) return std::nullopt;
  } else if (format.only_shape) {
    return std::nullopt;  // `bare` says the same.
  }
  if (!is_assumed && head_fits(file, options)) return name;
  if (format.is_sequence) return std::nullopt;

  if (format.header != Format::Header::kNone) {
    options.boards_per_case = 2;
    if (file.options.boards_per_case == 1 && head_fits(file, options))
      return is_assumed ? "--goal paired" : name + " --goal paired";
  } else if (!options.shape) {
    options.shape = stacked_shape(file, options);
    if (options.shape && head_fits(file, options))
      return fmt::format("{}--size {}", is_assumed ? "" : name + ' ', options.shape->text());
  }
  return std::nullopt;
}

/// A word as it must be typed in a shell.
std::string as_argument(std::string_view word) {
  const auto is_safe = [](char byte) {
    return is_digit(byte) || holds_letter({&byte, 1}) || byte == '_' || byte == '-' || byte == '.';
  };
  return std::ranges::all_of(word, is_safe) ? escape(word) : fmt::format("'{}'", escape(word));
}

/// A blank that has not been named is the first word that is no tile, or else the largest tile.
std::optional<std::string> fitting_blank(const InputFile& file) {
  if (!file.options.notation.blank.empty() || file.options.reads_sequences()) return std::nullopt;
  const std::string text = '\n' + file.head.substr(file.data_start);
  std::vector<Word> words = words_of(std::string_view(text).substr(1), file.dialect());
  if (!file.head_is_whole && !words.empty()) words.pop_back();
  if (words.empty()) return std::nullopt;
  auto blank = std::ranges::find_if(words, &Word::is_bad);
  if (blank == words.end()) blank = std::ranges::max_element(words, {}, &Word::value);
  ReadOptions options = file.options;
  options.notation.blank = blank->form == NumberForm::kWhole ? std::to_string(blank->value) : std::string(blank->text);
  if (blank->text.empty() || blank->kind == Word::Kind::kTooLong || !head_fits(file, options)) return std::nullopt;
  return "--blank " + as_argument(options.notation.blank);
}

/// Each column alone, and then the ranges that a board or its rows may fill.
std::vector<std::pair<std::size_t, std::size_t>> likely_columns(std::size_t width) {
  constexpr std::size_t kMostColumns = 40;
  std::vector<std::pair<std::size_t, std::size_t>> ranges;
  for (std::size_t first = 1; first <= std::min(width, kMostColumns); ++first) {
    ranges.emplace_back(first, first);
    for (const std::size_t cells : {9U, 16U, 25U}) {
      if (first + cells - 1 <= width && cells + 1 < width) ranges.emplace_back(first, first + cells - 1);
    }
  }
  if (width > 2) ranges.insert(ranges.end(), {{2, width}, {1, width - 1}});
  return ranges;
}

/// The options that pick the first few columns which fit.
std::vector<std::string> fitting_columns(const InputFile& file, const Format* format) {
  constexpr std::size_t kMostNamed = 3;
  const std::vector<std::string> names = column_names(file.head);
  std::vector<std::string> found;
  if (names.size() < 2) return found;
  for (const auto& [first, last] : likely_columns(names.size())) {
    ReadOptions options = file.options;
    options.format = format;
    options.could_be_list = false;
    options.columns = {{.number = first}, {.number = last}};
    const std::string& name = names[first - 1];
    const bool is_named =
        first == last && holds_letter(name) && !is_digit(name.front()) && std::ranges::count(names, name) == 1;
    const std::string numbers = first == last ? std::to_string(first) : fmt::format("{}-{}", first, last);
    // With no header, the two halves of 1,5 or 1,234 would pass for columns of values.
    if (found.size() == kMostNamed || (!is_named && options.reads_sequences())) continue;
    if (head_fits(file, options)) {
      found.push_back("--column " + numbers);
    } else if (!std::exchange(options.has_header, true) && head_fits(file, options)) {
      found.push_back("--column " + (is_named ? as_argument(name) : numbers + " --header"));
    }
  }
  return found;
}

/// Options that only the commands which forgive have.
std::vector<std::string> fitting_table_options(const InputFile& file) {
  const ReadOptions& given = file.options;
  if (!given.forgives()) return {};
  ReadOptions options = given;
  options.has_header = true;
  // Without its first row, many a board with a typo is a smaller one.
  const bool may_have_header = given.columns || file.starts_like_header || !file.warnings.empty();
  if (!given.has_header && may_have_header && head_fits(file, options)) return {"--header"};
  if (given.columns ||
      (given.format != nullptr && (given.format->header != Format::Header::kNone || given.format->starts_with_count)))
    return {};
  std::vector<std::string> found = fitting_columns(file, given.format);
  if (found.empty() && given.format == nullptr && given.could_be_list && file.data_start > 0) {
    found = fitting_columns(file, &find_format("list"));
    for (std::string& each : found) each.insert(0, "--format list ");
  }
  return found;
}

bool has_empty_cell_between_numbers(const InputFile& file) {
  const std::string_view head = file.head;
  return std::ranges::any_of(std::array{",,", ";;"}, [head](std::string_view gap) {
    const std::size_t at = head.find(gap);
    return at > 0 && at != std::string_view::npos && at + 2 < head.size() && is_digit(head[at - 1]) &&
           is_digit(head[at + 2]);
  });
}

std::vector<std::string> alternatives_for(const Fault& fault, const InputFile& file) {
  // The message names the option that settles it, and any other would give up data.
  if (fault.message.ends_with(kSkipMissingAdvice) || fault.message.ends_with("if it is data")) return {};
  if (const std::optional<std::string> blank = fitting_blank(file)) return {*blank};
  std::vector<std::string> alternatives = fitting_table_options(file);
  for (const Format& format : formats()) {
    const std::optional<std::string> options = fitting_options(file, format);
    if (options && fault.message.find(*options) == std::string::npos) alternatives.push_back(*options);
  }
  return alternatives;
}

}  // namespace

void add_format_hint(Fault& fault, const InputFile& file) {
  // A first case can fit the wrong format by chance, so an error in the second gets the alternatives too.
  if (fault.status() != Status::kBadData || fault.place.line == 0 || fault.place.case_number > 2 || file.head.empty())
    return;
  const std::vector<std::string> alternatives = alternatives_for(fault, file);

  const Layout& layout = file.layout;
  if (layout.format != nullptr && (fault.place.case_number == 1 || !alternatives.empty())) {
    const bool size_was_guessed = layout.shape && !file.options.shape && !layout.format->only_shape;
    if (layout.was_guessed || size_was_guessed || !alternatives.empty()) {
      fault.message += fmt::format("; {} format {}{}", layout.was_guessed ? "assumed" : "read as", layout.format->name,
                                   size_was_guessed ? " with " + layout.shape->text() + " boards" : "");
    }
  }
  if (!alternatives.empty()) fault.message += fmt::format("; the head of the file fits {}", one_of(alternatives));
  if (alternatives.empty() && layout.format != nullptr && !layout.format->is_sequence && !file.table &&
      file.options.forgives() && has_empty_cell_between_numbers(file))
    fault.message += "; an empty cell is the blank only if the first board has one, and no size above it";
}

}  // namespace loyd
