#include "judge/scoreboard.hpp"

#include <algorithm>

#include "base/fault.hpp"

namespace loyd {
namespace {

std::string verdict_text(const Judgement& judgement) {
  return fmt::format("{} {}", name_of(judgement.grade), judgement.cause);
}

std::string without_trailing_spaces(std::string_view text) {
  std::string trimmed;
  for (const char byte : text) {
    while (byte == '\n' && trimmed.ends_with(' ')) trimmed.pop_back();
    trimmed += byte;
  }
  return trimmed;
}

}  // namespace

Scoreboard::Scoreboard(PrintStyle style, std::vector<std::string> solutions)
    : style_(style),
      solutions_(std::move(solutions)),
      records_(style, {"solution", "file", "verdict", "case", "seconds", "kilobytes"}),
      totals_(solutions_.size()) {}

std::string Scoreboard::add(const std::string& file, std::vector<Judgement> judgements) {
  std::string text;
  for (std::size_t index = 0; index < judgements.size(); ++index) {
    const Judgement& each = judgements[index];
    Judgement& total = totals_[index];
    if (total.is_accepted()) {
      total.grade = each.grade;
      total.detail =
          fmt::format("{}: {} on {}: {}", escape(solutions_[index]), name_of(each.grade), escape(file), each.detail);
    }
    total.seconds = std::max(total.seconds, each.seconds);
    total.peak_bytes = std::max(total.peak_bytes, each.peak_bytes);
    if (style_ == PrintStyle::kText) continue;
    text += records_.line({Cell::text(solutions_[index]), Cell::text(file), Cell::text(name_of(each.grade)),
                           each.wrong_case != 0 ? Cell::number(each.wrong_case) : Cell(),
                           Cell::decimal(each.seconds, 3), Cell::number(each.peak_bytes >> 10)});
  }
  if (!judgements.empty()) results_.push_back({file, std::move(judgements)});
  return text;
}

std::string Scoreboard::closing() const {
  if (style_ != PrintStyle::kText || results_.empty()) return "";
  std::vector<FileResults> lines = results_;
  if (lines.size() > 1) lines.push_back({fmt::format("all {}", results_.size()), totals_});
  std::vector<std::string> fields = {"file"};
  std::vector<Row> rows;
  rows.reserve(lines.size());
  for (const FileResults& line : lines) rows.push_back({Cell::text(line.file)});
  for (std::size_t solution = 0; solution < solutions_.size(); ++solution) {
    fields.push_back(escape(solutions_[solution]));
    std::size_t width = 0;
    for (const FileResults& line : lines) width = std::max(width, verdict_text(line.judgements[solution]).size());
    for (std::size_t index = 0; index < lines.size(); ++index) {
      const Judgement& each = lines[index].judgements[solution];
      rows[index].push_back(Cell::text(fmt::format("{:<{}}{:6.2f}s {:5.1f}M ", verdict_text(each), width, each.seconds,
                                                   static_cast<double>(each.peak_bytes) / (1 << 20))));
    }
  }
  return without_trailing_spaces(Table(style_, fields).whole(rows));
}

std::vector<std::string> Scoreboard::first_failures() const {
  std::vector<std::string> lines;
  for (const Judgement& total : totals_) {
    if (!total.is_accepted()) lines.push_back(total.detail);
  }
  return lines;
}

}  // namespace loyd
