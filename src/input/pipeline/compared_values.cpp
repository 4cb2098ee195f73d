#include "pipeline/compared_values.hpp"

#include <algorithm>
#include <array>

#include "base/parallel.hpp"
#include "count/rankings.hpp"

namespace loyd {
namespace {

/// The numbers have been read well, so no other format is to be suggested.
void refuse_value(Diagnosis& diagnosis, std::uint64_t token, std::string message) {
  Fault fault = diagnosis.fault_at(Severity::kError, token, std::move(message));
  fault.is_in_content = false;
  diagnosis.add(std::move(fault));
}

bool fits_double(Value integer) {
  const auto nearest = static_cast<double>(integer);
  return nearest < 0x1p63 && static_cast<Value>(nearest) == integer;
}

/// The values of one sequence, or of one of two columns, among the tokens of a batch.
class ValueColumn {
 public:
  ValueColumn(const Batch& batch, const Case& which, unsigned column)
      : chunks_(batch.chunks),
        first_(which.first_tile + column),
        end_(which.end_token),
        step_(batch.layout().boards_per_case),
        trusts_points_(batch.file->options.as_is) {}

  /// Returns whether it has written doubles, by `ordered_value`. It does if there are decimals, here or `elsewhere`.
  bool write(Value* out, bool elsewhere) {
    std::array<bool, 4> is_used{};
    for_each([&](std::uint64_t, Value, NumberForm form) { is_used[static_cast<std::size_t>(form)] = true; });
    const auto [has_integer, has_whole, has_decimal, has_thousands] = is_used;
    if (!has_decimal && !has_thousands && !elsewhere) {
      for_each([&](std::uint64_t, Value value, NumberForm) { *out++ = value; });
      return false;
    }
    const bool doubts_points = has_integer && !has_whole && !has_decimal && !trusts_points_;
    for_each([&](std::uint64_t token, Value value, NumberForm form) {
      *out++ = ordered_value(form >= NumberForm::kDecimal ? decimal_of_token(value) : static_cast<double>(value));
      const bool is_unfit = form == NumberForm::kInteger ? !fits_double(value) : doubts_points;
      if (is_unfit && !first_unfit_) first_unfit_ = token;
    });
    return true;
  }

  void report(Diagnosis& diagnosis) const {
    if (!first_unfit_) return;
    const Word word = diagnosis.locator.word(*first_unfit_);
    const std::string_view why = word.is_decimal() ? "stands among plain integers, so its point may group thousands; "
                                                     "remove it, or give --as-is if it is a decimal point"
                                                   : "is compared with decimals, but a double cannot hold it exactly";
    refuse_value(diagnosis, *first_unfit_, fmt::format("{} {}", quote(word.text), why));
  }

 private:
  template <class Visit>
  void for_each(Visit visit) const {
    std::uint64_t token = first_;
    auto chunk =
        std::ranges::partition_point(chunks_, [token](const auto& each) { return each->end_token() <= token; });
    for (; token < end_; ++chunk) {
      const std::uint64_t start = (*chunk)->start.token;
      const std::uint64_t end = std::min(end_, (*chunk)->end_token());
      const std::span<const NumberForm> forms = (*chunk)->tokens.forms;
      const auto visit_all = [&](auto numbers) {
        std::uint64_t at = token;
        for (const std::uint64_t step = step_; at < end; at += step)
          visit(at, Value{numbers[at - start]}, forms.empty() ? NumberForm::kInteger : forms[at - start]);
        return at;
      };
      token = std::visit(visit_all, (*chunk)->tokens.numbers);
    }
  }

  const Chunks& chunks_;
  std::uint64_t first_;
  std::uint64_t end_;
  unsigned step_;
  bool trusts_points_;
  std::optional<std::uint64_t> first_unfit_;
};

/// The goal's integers as doubles, to be compared with decimals.
std::vector<Value> as_decimals(const GivenOrder& goal) {
  if (!std::ranges::all_of(goal.values, fits_double))
    fail_with(Status::kBadData, goal.file,
              "the goal is compared with decimals, but has an integer that a double cannot hold");
  std::vector<Value> values;
  values.reserve(goal.values.size());
  for (const Value value : goal.values) values.push_back(ordered_value(static_cast<double>(value)));
  return values;
}

/// Replaces each value by its place in the goal. Equal values take their places in order, which gives the fewest
/// inversions. Returns the first value that finds no place.
std::optional<std::size_t> replace_by_places(std::span<Value> values, std::span<const Value> goal,
                                             Workspace& workspace) {
  const std::span<const Tile> goal_order = workspace.counter.sorting_order(goal);
  const std::vector<Tile> places(goal_order.begin(), goal_order.end());
  std::optional<std::size_t> stray;
  auto place = places.begin();
  for (const Tile index : workspace.counter.sorting_order(values)) {
    while (place != places.end() && goal[*place] < values[index]) ++place;
    if (place != places.end() && goal[*place] == values[index]) {
      values[index] = *place++;
    } else if (!stray || index < *stray) {
      stray = index;
    }
  }
  return stray;
}

/// False if they are not the goal's values.
bool rank_by_goal(std::span<Value> values, std::uint64_t first_token, bool are_decimal, const GivenOrder& goal,
                  Workspace& workspace, Diagnosis& diagnosis) {
  const std::vector<Value> converted = are_decimal && !goal.are_decimal ? as_decimals(goal) : std::vector<Value>();
  const std::vector<Value>& wanted = converted.empty() ? goal.values : converted;
  if (const std::optional<std::size_t> stray = replace_by_places(values, wanted, workspace)) {
    const bool is_known = std::ranges::find(wanted, values[*stray]) != wanted.end();
    refuse_value(diagnosis, first_token + *stray,
                 fmt::format("{} {} the goal, {}", quote(diagnosis.locator.word(first_token + *stray).text),
                             is_known ? "appears more often than in" : "is not in", escape(goal.file)));
    return false;
  }
  if (values.size() < wanted.size()) {
    refuse_value(diagnosis, first_token + values.size() - 1,
                 fmt::format("the list ends after {}, but the goal, {}, has {}", plural(values.size(), "value"),
                             escape(goal.file), wanted.size()));
  }
  return values.size() == wanted.size();
}

/// Writes the discordant pairs of two columns as the inversions of one.
void order_pairs(const Case& which, Value* out, Workspace& workspace, Diagnosis& diagnosis) {
  const std::size_t rows = which.shape.cells();
  std::array columns = {ValueColumn(diagnosis.batch, which, 0), ValueColumn(diagnosis.batch, which, 1)};
  for_each_index(workspace.counter.is_parallel(), 2,
                 [&](std::size_t index) { columns.at(index).write(out + index * rows, false); });
  for (const ValueColumn& column : columns) column.report(diagnosis);
  workspace.counter.order_by({out, rows}, {out + rows, rows}, out);
}

}  // namespace

void ComparedValues::prepare(const Query& query, Workspace& workspace, Diagnosis& diagnosis) {
  const Batch& batch = diagnosis.batch;
  is_in_use_ = are_decimal_ = false;
  if (!batch.layout().format->is_sequence || batch.case_count == 0) return;
  const bool has_pairs = batch.layout().boards_per_case == 2;
  const auto has_points = [](const auto& chunk) { return !chunk->tokens.forms.empty(); };
  is_in_use_ = has_pairs || query.order || std::ranges::any_of(batch.chunks, has_points);
  if (!is_in_use_) return;

  first_token_ = std::min(batch.first_token, batch.last_chunk().start.token);
  values_.reserve<Value>(batch.last_chunk().end_token() - first_token_ + kCaseListSlack / sizeof(Value));
  if (!batch.runs.empty()) {
    // Short cases are counted side by side, in loads that also take in what lies between them.
    Value* out = at(batch.last_chunk().start.token);
    for_each_number({&batch.last_chunk().tokens.numbers, 1}, [&](Value token) { *out++ = token; });
  }
  batch.for_each_case([&](const Case& each) {
    if (has_pairs) {
      order_pairs(each, at(each.first_tile), workspace, diagnosis);
      return false;
    }
    ValueColumn column(batch, each, 0);
    are_decimal_ = column.write(at(each.first_tile), query.order && query.order->are_decimal);
    column.report(diagnosis);
    return !query.order || rank_by_goal({at(each.first_tile), each.shape.cells()}, each.first_tile, are_decimal_,
                                        *query.order, workspace, diagnosis);
  });
}

Fragments ComparedValues::fragments(const Batch& batch, std::uint64_t first, std::uint64_t end,
                                    std::vector<Numbers>& room) const {
  if (!is_in_use_) return batch.fragments(first, end, room);
  room.assign(1, std::span<const Value>(at(first), end - first));
  return room;
}

Numbers ComparedValues::of_last_chunk(const Batch& batch) const {
  const Chunk& last = batch.last_chunk();
  return is_in_use_ ? std::span<const Value>(at(last.start.token), last.token_count()) : last.tokens.numbers;
}

}  // namespace loyd
