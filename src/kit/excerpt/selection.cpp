#include "excerpt/selection.hpp"

#include <algorithm>

#include "questions/answer_reader.hpp"

namespace loyd {
namespace {

std::string bad_item_message(std::string_view item) {
  return "the cases must be numbers from 1 and rising ranges, such as 17,40-45,90-, not " + quote(item);
}

}  // namespace

Selection::Selection(const std::string& list) {
  spans_.clear();
  if (list.starts_with('@')) {
    add_from_file(list.substr(1));
  } else {
    for (const std::string_view item : split_at(list, ",")) {
      if (!add(item)) fail("{}", bad_item_message(item));
    }
  }
  join_overlaps();
}

bool Selection::add(std::string_view item) {
  const auto ends = split_at(item, "-");
  const bool is_open = ends.size() == 2 && ends.back().empty();
  const Span span{parse_unsigned(ends.front()).value_or(0),
                  is_open ? kOpenEnd : parse_unsigned(ends.back()).value_or(0)};
  if (ends.size() > 2 || span.first == 0 || span.first > span.second) return false;
  spans_.push_back(span);
  last_named_ = std::max(last_named_, is_open ? span.first : span.second);
  return true;
}

/// In a file, white space parts the items too.
void Selection::add_from_file(const std::string& path) {
  AnswerReader reader(path);
  std::string word;
  for (std::string_view piece = reader.next(); !piece.empty(); piece = reader.next()) {
    word += piece;
    // A long word comes in several pieces, and its last item may go on in the next.
    const bool goes_on = !reader.is_at_gap();
    const std::size_t whole = goes_on && word.find(',') != std::string::npos ? word.rfind(',') : word.size();
    for (const std::string_view item : split_at(std::string_view(word).substr(0, whole), ",")) {
      if (!item.empty() && !add(item)) throw FaultError({Severity::kFailure, reader.place(), bad_item_message(item)});
    }
    word.erase(0, whole);
  }
}

void Selection::join_overlaps() {
  std::ranges::sort(spans_);
  std::vector<Span> joined;
  for (const Span& span : spans_) {
    if (joined.empty() || span.first > joined.back().second) joined.push_back(span);
    joined.back().second = std::max(joined.back().second, span.second);
  }
  spans_ = std::move(joined);
}

void Selection::mark(std::uint64_t before, std::span<std::uint8_t> marks) const {
  const std::uint64_t last = before + marks.size();
  auto span = std::ranges::lower_bound(spans_, before + 1, {}, &Span::second);
  for (; span != spans_.end() && span->first <= last; ++span) {
    const std::uint64_t skipped = std::max(span->first - 1, before);
    std::ranges::fill(marks.subspan(skipped - before, std::min(span->second, last) - skipped), 1);
  }
}

std::optional<std::uint64_t> Selection::size() const {
  if (!spans_.empty() && spans_.back().second > last_named_) return std::nullopt;
  std::uint64_t count = 0;
  for (const auto& [first, last] : spans_) count += last - first + 1;
  return count;
}

}  // namespace loyd
