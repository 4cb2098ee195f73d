#include "commands/asking.hpp"

#include <algorithm>

#include "commands/values.hpp"

namespace loyd {
namespace {

std::string parse_unsolvable(const std::string& text) {
  if (folded(text).empty() || std::ranges::any_of(text, [](unsigned char byte) { return byte < ' '; }))
    fail("--unsolvable must be one line of text, not {}", quote(text));
  return text;
}

void refuse_move_options(const Arguments& arguments) {
  const auto refuse = [](const Arguments::Text& value, std::string_view option) {
    if (value) fail("{} needs --ask moves, shortest or distance", option);
  };
  refuse(arguments.letters, "--letters");
  refuse(arguments.unsolvable, "--unsolvable");
  refuse(arguments.max_moves, "--max-moves");
  if (arguments.spaced_answers) fail("--spaced-answers needs --ask moves, shortest or distance");
  if (!arguments.distance && arguments.was_typed(arguments.search_limit, "search-limit"))
    refuse(arguments.search_limit, "--search-limit");
}

}  // namespace

Ask ask_for(const Arguments& arguments, bool is_sequence) {
  if (arguments.command == "moves") return arguments.shortest ? Ask::kShortest : Ask::kAnyMoves;
  if (!arguments.ask) return is_sequence || arguments.command == "count" ? Ask::kCount : Ask::kSolvable;
  const auto ask = static_cast<Ask>(parse_choice(arguments.ask, "--ask", kAskNames));
  if (is_sequence && ask != Ask::kCount) fail("--ask {} needs boards, but the format holds sequences", *arguments.ask);
  return ask;
}

std::optional<MoveStyle> move_style_for(const Arguments& arguments, Ask ask, PrintStyle print) {
  if (ask < Ask::kAnyMoves) {
    refuse_move_options(arguments);
    return std::nullopt;
  }
  MoveStyle style{.print = print,
                  .words = parse_words(arguments.words),
                  .letters = arguments.letters ? parse_letters(*arguments.letters) : Letters(),
                  .must_be_shortest = ask != Ask::kAnyMoves,
                  .is_length = ask == Ask::kDistance || arguments.length,
                  .cross_checks = arguments.cross_check,
                  .is_spaced = arguments.spaced_answers && print == PrintStyle::kText,
                  .most_moves = parse_number(arguments.max_moves, "--max-moves", 0, kLargestCount),
                  .search_limit = parse_count(arguments.search_limit, "--search-limit")};
  if (arguments.unsolvable) style.words[0] = parse_unsolvable(*arguments.unsolvable);
  const bool spells_moves = folded(style.words[0]).find_first_not_of(folded(style.letters.text())) == std::string::npos;
  if (spells_moves && !style.is_length && print == PrintStyle::kText) {
    fail("{} could be moves in the letters {}; choose another text with --unsolvable", quote(style.words[0]),
         style.letters.text());
  }
  return style;
}

}  // namespace loyd
