#include "pipeline/compared_values.hpp"

#include <algorithm>
#include <array>

#include "base/parallel.hpp"
#include "count/few_values.hpp"

namespace loyd {
namespace {

void copy_values(const Numbers& numbers, Value* out) { JoinedNumbers(numbers).copy(0, size_of(numbers), out); }

/// The values of one sequence, or of one of two columns, among the chunks of a batch.
class ValueColumn {
 public:
  /// The values become keys if they have a decimal, or if `wants_keys`.
  ValueColumn(const Batch& batch, const Case& which, unsigned column, bool wants_keys)
      : are_keys(wants_keys), batch_(batch), case_(which), column_(column) {
    for_each_part(
        [this](const Part& part) { are_keys = are_keys || part.keys || std::ranges::any_of(part.forms, is_decimal); });
  }

  /// Copies all the values to `out`. With `places`, it copies only those that must change, and lists where all lie.
  void write(Value* out, std::vector<Numbers>* places = nullptr) {
    for_each_part([&](const Part& part) {
      const Numbers values = read(part, out);
      const bool is_copy = are_keys && (!part.keys || is_numbered(part));
      if (places != nullptr) places->push_back(values);
      if (!is_copy && places == nullptr) copy_values(values, out);
      if (is_copy || places == nullptr) out += size_of(values);
    });
  }

  /// Writes the rank of each key among the different ones, which takes a quarter of the room. False if many differ.
  bool write_ranks(std::uint16_t* out, bool parallel) {
    std::vector<NumberedPiece> pieces;
    Buffer room;
    bool are_few = true;
    for_each_part([&](const Part& part) {
      if (!are_few) return;
      NumberedPiece& piece = pieces.emplace_back(NumberedPiece{{out, size_of(part.numbers)}});
      out += piece.numbers.size();
      if (is_numbered(part)) {
        origins_.add(*part.keys, part.first_token);
        std::ranges::copy(std::get<std::span<const std::uint16_t>>(part.numbers), piece.numbers.begin());
        piece.dictionary = part.keys->dictionary;
      } else {
        are_few = piece.number(JoinedNumbers(read(part, room.reserve<Value>(piece.numbers.size()))));
      }
    });
    return are_few && rank_pieces(pieces, kFewValues, parallel);
  }

  /// Refuses the first written value that a key may not stand for.
  void report(Diagnosis& diagnosis) const {
    const bool doubts_points = origins_.has_integer && !origins_.has_sure_point && !batch_.file->options.as_is;
    const std::uint64_t token =
        std::min(origins_.first_inexact, doubts_points ? origins_.first_point : KeyOrigins::kNone);
    if (token == KeyOrigins::kNone) return;
    Locator of_second(batch_.chunks, 1);
    Locator& locator = column_ == 0 ? diagnosis.locator : of_second;
    const std::string_view why = token == origins_.first_inexact
                                     ? "is compared with decimals, but a double cannot hold it exactly"
                                     : "stands among plain integers, so its point may group thousands; remove it, or "
                                       "give --as-is if it is a decimal point";
    diagnosis.add(Fault{Severity::kError, locator.place(token).in_case(case_.number),
                        fmt::format("{} {}", quote(locator.word(token).text), why), false});
  }

  bool are_keys;

 private:
  /// What one chunk holds of the column.
  struct Part {
    std::uint64_t first_token;
    Numbers numbers;
    std::span<const NumberForm> forms;
    const std::optional<KeyOrigins>& keys;
  };

  static bool is_numbered(const Part& part) { return part.keys && !part.keys->dictionary.empty(); }

  /// The values or keys of a part: where they lie, or else written to `room`.
  Numbers read(const Part& part, Value* room) {
    if (!are_keys) return part.numbers;
    if (part.keys) origins_.add(*part.keys, part.first_token);
    if (!part.keys) origins_.add(write_keys(part.numbers, part.forms, room), part.first_token);
    if (is_numbered(part)) {
      std::ranges::transform(std::get<std::span<const std::uint16_t>>(part.numbers), room,
                             [&](std::uint16_t number) { return part.keys->dictionary[number]; });
    } else if (part.keys) {
      return part.numbers;
    }
    return std::span<const Value>(room, size_of(part.numbers));
  }

  void for_each_part(const auto& visit) const {
    std::uint64_t token = case_.first_tile;
    const auto is_passed = [token](const auto& chunk) { return chunk->end_token() <= token; };
    for (auto chunk = std::ranges::partition_point(batch_.chunks, is_passed); token < case_.end_token; ++chunk) {
      const TokenColumn& column = column_ == 0 ? (*chunk)->tokens : (*chunk)->tokens.by;
      const std::size_t first = token - (*chunk)->start.token;
      const std::size_t count = std::min(case_.end_token, (*chunk)->end_token()) - token;
      const std::span<const NumberForm> forms = column.forms;
      visit(Part{token, slice(column.numbers, first, count), forms.empty() ? forms : forms.subspan(first, count),
                 column.keys});
      token += count;
    }
  }

  const Batch& batch_;
  const Case& case_;
  unsigned column_;
  KeyOrigins origins_;
};

/// The goal's integers as keys, to be compared with decimals.
std::vector<Value> keys_of(const GivenOrder& goal) {
  std::vector<Value> keys(goal.values.size());
  if (write_keys(std::span(goal.values), {}, keys.data()).first_inexact != KeyOrigins::kNone)
    fail_with(Status::kBadData, goal.file,
              "the goal is compared with decimals, but has an integer that a double cannot hold");
  return keys;
}

/// Writes the discordant pairs of two columns as the inversions of `ranks`. `out` has room for the columns.
Ties order_pairs(const Case& which, std::array<Value*, 2> out, Tile* ranks, Counter& counter, Diagnosis& diagnosis) {
  std::array columns = {ValueColumn(diagnosis.batch, which, 0, false), ValueColumn(diagnosis.batch, which, 1, false)};
  std::array<std::vector<Numbers>, 2> places;
  for_each_index(counter.is_parallel(), 2,
                 [&](std::size_t index) { columns.at(index).write(out.at(index), &places.at(index)); });
  for (const ValueColumn& column : columns) column.report(diagnosis);
  if (diagnosis.batch.file->table->is_swapped) std::swap(places[0], places[1]);
  return counter.order_by(places[0], places[1], ranks);
}

}  // namespace

void number_keys(Tokens& tokens) {
  if (!tokens.keys || size_of(tokens.by.numbers) > 0 || !tokens.bad_words.empty()) return;
  const auto keys = std::get<std::span<const Value>>(tokens.numbers);
  Buffer room;
  NumberedPiece piece{{room.reserve<std::uint16_t>(keys.size()), keys.size()}};
  if (!piece.number(JoinedNumbers(tokens.numbers))) return;
  // The keys lie in the chunk's own memory.
  void* const place = const_cast<Value*>(keys.data());
  std::memcpy(place, piece.numbers.data(), piece.numbers.size_bytes());
  tokens.numbers = std::span(static_cast<const std::uint16_t*>(place), keys.size());
  tokens.keys->dictionary = std::move(piece.dictionary);
}

/// Replaces each value by its place in the goal. False if they are not the goal's values.
bool ComparedValues::rank_by_goal(std::span<Value> values, std::uint64_t first_token, const GivenOrder& goal,
                                  Counter& counter, Diagnosis& diagnosis) {
  const std::vector<Value> converted = are_keys_ && !goal.are_keys ? keys_of(goal) : std::vector<Value>();
  const std::vector<Value>& wanted = converted.empty() ? goal.values : converted;
  Tile* const places = second_column_.reserve<Tile>(values.size());
  if (const auto stray = matcher_.match(std::span<const Value>(values), std::span(wanted), places, counter)) {
    const bool is_known = std::ranges::find(wanted, values[*stray]) != wanted.end();
    diagnosis.refuse(first_token + *stray,
                     fmt::format("{} {} the goal, {}", quote(diagnosis.locator.word(first_token + *stray).text),
                                 is_known ? "appears more often than in" : "is not in", escape(goal.file)));
    return false;
  }
  std::copy_n(places, values.size(), values.begin());
  if (values.size() < wanted.size()) {
    diagnosis.refuse(first_token + values.size() - 1,
                     fmt::format("the list ends after {}, but the goal, {}, has {}", plural(values.size(), "value"),
                                 escape(goal.file), wanted.size()));
  }
  return values.size() == wanted.size();
}

void ComparedValues::prepare(const Query& query, Counter& counter, Diagnosis& diagnosis) {
  const Batch& batch = diagnosis.batch;
  const bool has_pairs = batch.file->has_pair_of_columns();
  const auto has_points = [](const auto& chunk) { return chunk->tokens.keys || !chunk->tokens.forms.empty(); };
  is_in_use_ = batch.case_count > 0 && (has_pairs || query.order || std::ranges::any_of(batch.chunks, has_points));
  if (!is_in_use_) return;

  const Chunk& last = batch.last_chunk();
  // Short cases are counted side by side, in loads that also take in what lies between them and after the last.
  if (!batch.runs.empty())
    copy_values(last.tokens.numbers, last_chunk_.reserve<Value>(last.token_count() + kCaseListSlack));
  seam_.clear();
  batch.for_each_case([&](const Case& each) {
    const std::size_t length = each.end_token - each.first_tile;
    const bool is_seam = each.first_token < last.start.token;
    Value* out =
        is_seam ? seam_copy_.reserve<Value>(length) : last_chunk_.data<Value>() + (each.first_tile - last.start.token);
    if (has_pairs) {
      auto* const by = second_column_.reserve<Value>(length);
      auto* const ranks = second_column_.data<Tile>();
      ties_ = order_pairs(each, {out, by}, ranks, counter, diagnosis);
      seam_.emplace_back(std::span<const Tile>(ranks, length));
      if (!is_seam) std::copy_n(ranks, length, out);
      return false;
    }
    if (is_seam && query.order) seam_.emplace_back(std::span<const Value>(out, length));
    ValueColumn column(batch, each, 0, query.order && query.order->are_keys);
    const std::span ranks(reinterpret_cast<std::uint16_t*>(out), length);
    const bool stays_in_place = is_seam && !query.order;
    if (stays_in_place && column.are_keys && !query.needs_values && length > kFewValues &&
        column.write_ranks(ranks.data(), counter.is_parallel())) {
      seam_.emplace_back(std::span<const std::uint16_t>(ranks));
    } else {
      column.write(out, stays_in_place ? &seam_ : nullptr);
    }
    column.report(diagnosis);
    are_keys_ = column.are_keys;
    return !query.order || rank_by_goal({out, length}, each.first_tile, *query.order, counter, diagnosis);
  });
}

Fragments ComparedValues::of_case(const Batch& batch, const Case& which, std::vector<Numbers>& room) const {
  if (!is_in_use_) return batch.fragments(which.first_tile, which.end_token, room);
  const std::uint64_t start = batch.last_chunk().start.token;
  if (which.first_token < start) return seam_;
  room.assign(1, slice(of_last_chunk(batch), which.first_tile - start, which.end_token - which.first_tile));
  return room;
}

Numbers ComparedValues::of_last_chunk(const Batch& batch) const {
  const Chunk& last = batch.last_chunk();
  return is_in_use_ ? std::span<const Value>(last_chunk_.data<Value>(), last.token_count()) : last.tokens.numbers;
}

}  // namespace loyd
