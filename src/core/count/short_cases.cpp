// Prepares the cases of a list for the kernels that count one in each lane.
//
// The loops here run once for each case or run, with no branch that depends on its size: in a file of mixed sizes
// each would be mispredicted, and cost more than the count.
#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "count/counter.hpp"
#include "count/value_range.hpp"

namespace loyd {
namespace {

/// Stands for the size of any case that is too long for a lane.
constexpr std::size_t kTooLong = kMostInLane + 1;

/// The memory of a ShortCases.
struct Places {
  std::uint32_t* starts;
  std::uint8_t* sizes;

  [[nodiscard]] ShortCases first(std::size_t count) const {
    std::fill_n(starts + count, kTallySlack, 0);
    std::fill_n(sizes + count, kTallySlack, 0);
    return {starts, sizes, count};
  }
};

/// Some cases of a list: so few that they stay in the cache during all passes over them.
struct Block {
  static constexpr std::uint32_t kMostCases = 4096;

  std::span<const Run> runs;
  std::uint32_t cases = 0;
  bool has_line = false;
};

/// Calls `visit(block)` for blocks that between them hold the runs, in order.
template <class Visit>
void for_each_block(const CaseList& cases, const Visit& visit) {
  for (std::span<const Run> runs = cases.runs; !runs.empty();) {
    Block block;
    std::size_t taken = 0;
    for (; taken < runs.size() && runs[taken].cases <= Block::kMostCases - block.cases; ++taken) {
      block.cases += runs[taken].cases;
      block.has_line |= runs[taken].shape.is_line();
    }
    block.runs = runs.first(taken);
    if (block.cases > 0) visit(block);
    for (Run rest = taken == 0 ? runs[taken++] : Run{}; rest.cases > 0;) {
      const Run part{rest.first, std::min(rest.cases, Block::kMostCases), rest.shape};
      visit(Block{{&part, 1}, part.cases, part.shape.is_line()});
      rest.first += static_cast<std::uint32_t>(part.cases * cases.spacing.stride(part.shape));
      rest.cases -= part.cases;
    }
    runs = runs.subspan(taken);
  }
}

/// Lists where each case starts, counting from the first run. Writes two cases of a run whether it has them or not, as
/// few runs of a mixed list have more.
void list_cases(std::span<const Run> runs, Spacing spacing, unsigned which_board, Places out) {
  const std::uint32_t origin = runs.front().first;
  const auto list = [&](const Run& run) {
    const auto cells = static_cast<std::uint32_t>(run.shape.cells());
    const auto size = static_cast<std::uint8_t>(std::min<std::uint32_t>(cells, kTooLong));
    const std::uint32_t stride = spacing.lead + cells * spacing.orders_per_case;
    std::uint32_t start = run.first - origin + spacing.lead + which_board * cells;
    out.starts[0] = start;
    out.starts[1] = start + stride;
    out.sizes[0] = out.sizes[1] = size;
    if (run.cases > 2) [[unlikely]] {
#pragma GCC unroll 4
      for (std::uint32_t& each : std::span(out.starts, run.cases)) each = std::exchange(start, start + stride);
      std::fill_n(out.sizes, run.cases, size);
    }
    out = {out.starts + run.cases, out.sizes + run.cases};
  };
  // The runs are read ahead, for the reason that `Split::advance` gives.
  Run run = runs.front();
  for (const Run& next : runs.subspan(1)) list(std::exchange(run, next));
  list(run);
}

/// A counting sort of the cases. It notes in `ranks` where each went, and returns how many fit a lane.
std::size_t sort_by_size(ShortCases cases, Places sorted, std::uint32_t* ranks) {
  std::array<std::uint32_t, kTooLong + 1> firsts{};
  for (std::size_t index = 0; index < cases.count; ++index) ranks[index] = firsts[cases.sizes[index]]++;
  std::exclusive_scan(firsts.begin(), firsts.end(), firsts.begin(), 0U);
  for (std::size_t index = 0; index < cases.count; ++index) {
    const std::uint8_t size = cases.sizes[index];
    const std::uint32_t rank = ranks[index] += firsts[size];
    sorted.starts[rank] = cases.starts[index];
    sorted.sizes[rank] = size;
  }
  return firsts[kTooLong];
}

/// Calls `count(block, numbers, has_slack, short_cases, tallies)`, with the cases sorted by size if that pays. True if
/// some are too long for it.
template <class Count>
bool count_block(const CaseList& cases, const Block& block, unsigned which_board, Tallies out, Scratch& scratch,
                 const Count& count) {
  const std::uint32_t total = block.cases;
  const std::size_t room = total + kTallySlack;
  auto* words = scratch.first.reserve<std::uint32_t>(4 * room);
  auto* bytes = scratch.second.reserve<std::uint8_t>(2 * room);
  const Places listed{words, bytes};
  list_cases(block.runs, cases.spacing, which_board, listed);
  std::uint8_t shortest = kTooLong;
  std::uint8_t longest = 0;
  for (const std::uint8_t size : std::span(listed.sizes, total)) {
    shortest = std::min(shortest, size);
    longest = std::max(longest, size);
  }
  if (shortest == kTooLong) return true;

  const Run& last = block.runs.back();
  const std::size_t end = last.first + last.cases * cases.spacing.stride(last.shape);
  const Numbers numbers = slice(cases.numbers, block.runs.front().first, end - block.runs.front().first);
  // Up to this size, padding a case costs less than sorting it.
  constexpr std::size_t kMostUnsorted = 25;
  if (longest == shortest || longest <= kMostUnsorted) {
    count(block, numbers, cases.has_slack_after(end), listed.first(total), out);
    return false;
  }
  const Places sorted{words + room, bytes + room};
  std::uint32_t* ranks = words + 2 * room;
  const Tallies by_rank{scratch.converted.reserve<std::uint64_t>(room), words + 3 * room};
  const std::size_t short_cases = sort_by_size(listed.first(total), sorted, ranks);
  count(block, numbers, cases.has_slack_after(end), sorted.first(short_cases), by_rank);
  for (std::size_t index = 0; index < total; ++index) {
    out.inversions[index] = by_rank.inversions[ranks[index]];
    out.blanks[index] = by_rank.blanks[ranks[index]];
  }
  return short_cases < total;
}

template <class Count>
bool count_in_lanes(const CaseList& cases, unsigned which_board, Tallies out, Scratch& scratch, const Count& count) {
  bool has_long_case = false;
  for_each_block(cases, [&](const Block& block) {
    has_long_case |= count_block(cases, block, which_board, out, scratch, count);
    out = {out.inversions + block.cases, out.blanks + block.cases};
  });
  return has_long_case;
}

/// A tile that fits no byte becomes 255, which is just as wrong in a short board.
std::span<const std::uint8_t> as_bytes(const Numbers& tiles, bool has_slack, CountContext context) {
  if (const auto* bytes = std::get_if<std::span<const std::uint8_t>>(&tiles); bytes != nullptr && has_slack)
    return *bytes;
  auto* bytes = context.scratch.joined.reserve<std::uint8_t>(size_of(tiles) + kCaseListSlack);
  std::visit([&](auto wide) { context.kernels.of(wide).saturate(wide.data(), wide.size(), bytes); }, tiles);
  return {bytes, size_of(tiles)};
}

template <class Narrow, class Number>
Numbers less_the_least(std::span<const Number> values, Value least, Buffer& room) {
  auto* narrow = room.reserve<Narrow>(values.size() + kCaseListSlack);
  std::ranges::transform(values, narrow, [least](Value value) { return static_cast<Narrow>(value - least); });
  return std::span<const Narrow>(narrow, values.size());
}

/// The values with slack after them. 64-bit values that lie close together become narrower ones in the same order, so
/// that a vector holds more cases.
Numbers for_lanes(const Numbers& numbers, bool has_slack, CountContext context) {
  Buffer& room = context.scratch.joined;
  if (const auto* values = std::get_if<std::span<const Value>>(&numbers); values != nullptr && !values->empty()) {
    const ValueRange range = range_of_values({&numbers, 1}, context.kernels);
    if (std::in_range<std::uint16_t>(range.span())) return less_the_least<std::uint16_t>(*values, range.least, room);
    if (std::in_range<std::uint32_t>(range.span())) return less_the_least<std::uint32_t>(*values, range.least, room);
  }
  const auto copy = [&]<class Number>(std::span<const Number> all) { return less_the_least<Number>(all, 0, room); };
  return has_slack ? numbers : std::visit(copy, numbers);
}

}  // namespace

bool Counter::count_short_boards(Need need, const CaseList& cases, unsigned which_board, Tallies out) {
  const auto count = [&](const Block& block, const Numbers& tiles, bool has_slack, ShortCases boards, Tallies tallies) {
    kernels_->of(block.has_line ? Need::kCount : need)
        .count_short_boards(as_bytes(tiles, has_slack, context()), boards, tallies);
  };
  return count_in_lanes(cases, which_board, out, scratch_, count);
}

bool Counter::count_short_sequences(const CaseList& cases, Tallies out) {
  const auto count = [&](const Block& /*block*/, const Numbers& numbers, bool has_slack, ShortCases sequences,
                         Tallies tallies) {
    std::visit([&](auto values) { kernels_->of(values).count_short_sequences(values, sequences, tallies); },
               for_lanes(numbers, has_slack, context()));
  };
  return count_in_lanes(cases, 0, out, scratch_, count);
}

}  // namespace loyd
