// A document that is described once, and written in LaTeX, HTML or Markdown.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace loyd {

enum class Markup : std::uint8_t { kLatex, kHtml, kMarkdown };

/// Marks a user's text, to be shown sign for sign in a typewriter font.
std::string typed(std::string_view text);

/// The prose that it takes may have $formulas$ in Unicode, *emphasis*, and what `typed` returns. The Markdown has no
/// title and no formula signs, since each judge shows the title itself and has its own signs.
class Document {
 public:
  Document(Markup markup, std::string_view title);

  /// Adds to the current paragraph, which any of the next calls ends.
  void sentence(std::string_view prose);
  void end_paragraph();
  void heading(std::string_view words);
  void list(std::span<const std::string> items);
  /// The first row is the head. Each other has two numbers and some prose.
  void table(std::span<const std::array<std::string, 3>> rows);
  /// Whole lines, as they are. In LaTeX they must not be a user's, which could end the environment.
  void verbatim(std::string_view lines);

  [[nodiscard]] std::string finish();

 private:
  void add_block(std::string_view block);

  Markup markup_;
  std::string title_;
  std::string text_;
  std::string paragraph_;
};

}  // namespace loyd
