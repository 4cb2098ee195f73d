#include "package/markup.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace loyd {
namespace {

/// A control byte, which no text has after `printable`.
constexpr char kTypedMark = '\x01';

/// Signs that LaTeX would take for commands, or would set as other signs.
constexpr auto kLatexSigns = std::to_array<Replacement>({
    {"\\", "\\textbackslash{}"},
    {"{", "\\{"},
    {"}", "\\}"},
    {"$", "\\$"},
    {"&", "\\&"},
    {"#", "\\#"},
    {"%", "\\%"},
    {"_", "\\_"},
    {"~", "\\textasciitilde{}"},
    {"^", "\\textasciicircum{}"},
    {"<", "\\textless{}"},
    {">", "\\textgreater{}"},
    {"|", "\\textbar{}"},
    {"\"", "\\textquotedbl{}"},
    {"`", "{`}"},
    {"'", "{'}"},
});
constexpr auto kLatexFormulaSigns = std::to_array<Replacement>({
    {"≤", "\\le"},
    {"×", "\\times"},
    {"·", "\\cdot"},
    {"…", "\\ldots"},
    {"₁", "_1"},
    {"ₙ", "_n"},
    {"ᵢ", "_i"},
    {"ⱼ", "_j"},
});
constexpr auto kHtmlSigns = std::to_array<Replacement>({{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}});

/// The format strings for LaTeX, HTML and Markdown.
using ByMarkup = std::array<std::string_view, 3>;

std::string marked_up(Markup markup, const ByMarkup& formats, const auto&... arguments) {
  return fmt::format(fmt::runtime(formats.at(static_cast<std::size_t>(markup))), arguments...);
}

std::string latex_text(std::string_view text) {
  std::string result;
  for (const char byte : with_replacements(text, kLatexSigns)) {
    // Two hyphens would join to a dash, and two commas to a quote.
    if ((byte == '-' || byte == ',') && result.ends_with(byte)) result += "{}";
    result += byte;
  }
  return result;
}

std::string html_text(std::string_view text) { return with_replacements(text, kHtmlSigns); }

/// At least `least` backticks, and more than stand together in the text.
std::string fence_for(std::string_view text, std::size_t least) {
  std::string fence(least, '`');
  while (text.find(fence) != std::string_view::npos) fence += '`';
  return fence;
}

/// Writes the text that stood between two equal marks.
std::string span_text(Markup markup, char mark, std::string_view text) {
  if (mark == '*') return marked_up(markup, {"\\emph{{{}}}", "<em>{}</em>", "*{}*"}, text);
  if (mark == '$' && markup == Markup::kLatex) return fmt::format("${}$", with_replacements(text, kLatexFormulaSigns));
  if (mark == '$') return markup == Markup::kHtml ? html_text(text) : std::string(text);
  if (markup == Markup::kLatex) return fmt::format("\\texttt{{{}}}", latex_text(text));
  if (markup == Markup::kHtml) return fmt::format("<code>{}</code>", html_text(text));
  const std::string fence = fence_for(text, 1);
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", text);
}

std::string with_spans(Markup markup, std::string_view prose) {
  const std::size_t start = prose.find_first_of(std::string{kTypedMark, '$', '*'});
  if (start == std::string_view::npos) return std::string(prose);
  const std::size_t end = prose.find(prose[start], start + 1);
  return std::string(prose.substr(0, start)) +
         span_text(markup, prose[start], prose.substr(start + 1, end - start - 1)) +
         with_spans(markup, prose.substr(end + 1));
}

}  // namespace

std::string typed(std::string_view text) { return fmt::format("{0}{1}{0}", kTypedMark, printable(text)); }

Document::Document(Markup markup, std::string_view title) : markup_(markup), title_(printable(title)) {
  if (markup == Markup::kLatex) add_block(fmt::format("\\problemname{{{}}}", latex_text(title_)));
  if (markup != Markup::kHtml) return;
  add_block(fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<title>{0}</title>
</head>
<body>
<h1>{0}</h1>)",
                        html_text(title_)));
}

void Document::sentence(std::string_view prose) {
  if (!paragraph_.empty()) paragraph_ += ' ';
  paragraph_ += with_spans(markup_, prose);
}

void Document::end_paragraph() {
  if (!paragraph_.empty()) add_block(marked_up(markup_, {"{}", "<p>{}</p>", "{}"}, std::exchange(paragraph_, "")));
}

void Document::heading(std::string_view words) {
  add_block(marked_up(markup_, {"\\section*{{{}}}", "<h2>{}</h2>", "## {}"}, words));
}

void Document::list(std::span<const std::string> items) {
  const std::string gap = marked_up(markup_, {"\n\\item ", "</li>\n<li>", "\n- "});
  add_block(marked_up(markup_, {"\\begin{{itemize}}\n\\item {}\n\\end{{itemize}}", "<ul>\n<li>{}</li>\n</ul>", "- {}"},
                      with_spans(markup_, fmt::to_string(fmt::join(items, gap)))));
}

void Document::table(std::span<const std::array<std::string, 3>> rows) {
  constexpr ByMarkup kHead = {"{} & {} & {} \\\\\n\\hline\n", "<tr><th>{}</th><th>{}</th><th>{}</th></tr>\n",
                              "| {} | {} | {} |\n|---:|---:|---|"};
  constexpr ByMarkup kRow = {"{} & {} & {} \\\\\n", "<tr><td>{}</td><td>{}</td><td>{}</td></tr>\n",
                             "\n| {} | {} | {} |"};
  constexpr ByMarkup kWhole = {"\\begin{{tabular}}{{rrp{{10cm}}}}\n{}\\end{{tabular}}",
                               "<table border=\"1\">\n{}</table>", "{}"};
  std::string text;
  for (const auto& [first, second, prose] : rows)
    text += marked_up(markup_, text.empty() ? kHead : kRow, first, second, with_spans(markup_, prose));
  add_block(marked_up(markup_, kWhole, text));
}

void Document::verbatim(std::string_view lines) {
  if (markup_ == Markup::kLatex) add_block(fmt::format("\\begin{{verbatim}}\n{}\\end{{verbatim}}", lines));
  // A browser drops the line end after the tag, and would else drop an empty first line.
  if (markup_ == Markup::kHtml) add_block(fmt::format("<pre>\n{}</pre>", html_text(lines)));
  if (markup_ == Markup::kMarkdown) add_block(fmt::format("{0}\n{1}{0}", fence_for(lines, 3), lines));
}

std::string Document::finish() {
  end_paragraph();
  // Kattis lists a problem under the title in this comment, and else under the LaTeX source of its title.
  if (markup_ == Markup::kLatex && !title_.empty()) add_block("%% plainproblemname: " + title_);
  if (markup_ == Markup::kHtml) add_block("</body>\n</html>");
  return std::move(text_);
}

void Document::add_block(std::string_view block) {
  end_paragraph();
  text_ += fmt::format("{}{}\n", text_.empty() ? "" : "\n", block);
}

}  // namespace loyd
