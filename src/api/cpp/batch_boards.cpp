#include "cpp/batch_boards.hpp"

#include "cpp/boards.hpp"
#include "cpp/keys.hpp"

namespace loyd {
namespace {

/// `side` is 1 for goals that are read along with their boards.
Numbers read_tiles(const ArrayCases& cases, std::size_t first, std::size_t count, Tools& tools, std::size_t side = 0) {
  return tiles_of(cases.read(first, count, tools.gathered.at(side), tools.counter.is_parallel()), cases.length(),
                  tools.converted.at(side), tools.counter);
}

void copy_tiles(const Numbers& tiles, std::vector<Tile>& out) {
  out.resize(size_of(tiles));
  JoinedNumbers(tiles).copy(0, out.size(), out.data());
}

/// Counts the tiles of the boards from `first` on into `tallies`, and throws if one is no permutation.
void tally_boards(const ArrayCases& cases, std::string_view noun, std::size_t first, const Numbers& tiles, Need need,
                  Counter& counter, TallyList& tallies) {
  const Run run{0, static_cast<std::uint32_t>(size_of(tiles) / cases.length()), cases.shape()};
  counter.count_boards({tiles, {&run, 1}, {}}, tallies.reserve(run.cases), need);
  const std::span blanks(tallies.blanks(), run.cases);
  if (std::ranges::max(blanks) != kNoPermutation) return;
  const auto bad = static_cast<std::size_t>(std::ranges::find(blanks, kNoPermutation) - blanks.begin());
  fail_bad_data("{} does not hold each of 0 to {} once", cases.name_of_board(noun, first + bad), cases.length() - 1);
}

}  // namespace

GivenBoard read_goal(const batch::Array& goal) {
  const ArrayCases cases = ArrayCases::boards(goal);
  if (cases.count() != 1) fail_bad_data("the goal must be one board, not {}", cases.count());
  const BorrowedTools tools;
  const Numbers tiles = read_tiles(cases, 0, 1, *tools);
  tally_boards(cases, "goal", 0, tiles, Need::kCount, tools->counter, tools->tallies);
  GivenBoard board{cases.shape(), {}, tools->tallies[0]};
  copy_tiles(tiles, board.tiles);
  return board;
}

BatchBoards::BatchBoards(const batch::Array& boards, const batch::Goals& goals) : boards_(ArrayCases::boards(boards)) {
  if (const Goal* name = std::get_if<Goal>(&goals)) {
    target_ = named_goal(*name);
    return;
  }
  ArrayCases given = ArrayCases::boards(std::get<batch::Array>(goals));
  refuse_other_shape(boards_.shape(), given.shape());
  const bool is_shared = given.count() == 1;
  ArrayCases::broadcast(boards_, given);
  if (is_shared) {
    target_ = read_goal(std::get<batch::Array>(goals));
  } else {
    own_goals_ = std::move(given);
  }
}

void BatchBoards::decide_some(std::size_t first, std::span<std::uint8_t> out, Tools& tools) const {
  const Shape shape = boards_.shape();
  const Numbers tiles = read_tiles(boards_, first, out.size(), tools);
  tally_boards(boards_, "board", first, tiles, Need::kParity, tools.counter, tools.tallies);
  const Numbers goals = own_goals_ ? read_tiles(*own_goals_, first, out.size(), tools, 1) : Numbers();
  if (own_goals_) tally_boards(*own_goals_, "goal", first, goals, Need::kParity, tools.counter, tools.goal_tallies);

  const bool goal_is_odd = is_odd_goal(target_, shape);
  if (!own_goals_ && !shape.is_line() && shape.cells() <= kMostInWord) {
    // The answer is the parity, flipped or not by where the blank is.
    std::uint64_t flips = 0;
    for (Tile cell = 0; cell < shape.cells(); ++cell)
      flips |= std::uint64_t{decide(shape, {0, cell}, goal_is_odd, false) ? 1U : 0U} << cell;
    return tools.counter.kernels().flip_parities(tools.tallies.inversions(), tools.tallies.blanks(), out.size(), flips,
                                                 reinterpret_cast<bool*>(out.data()));
  }
  const auto is_in_goal_order = [&](std::size_t index) {
    const auto line_of = [&](const Numbers& all) { return slice(all, index * shape.cells(), shape.cells()); };
    if (!own_goals_) return std::visit([&](auto line) { return has_goal_order(target_, line); }, line_of(tiles));
    return std::visit([](auto line, auto goal) { return same_tile_order(line, goal); }, line_of(tiles), line_of(goals));
  };
  for (std::size_t index = 0; index < out.size(); ++index) {
    const bool is_odd = own_goals_ ? is_odd_board(shape, tools.goal_tallies[index]) : goal_is_odd;
    out[index] = decide(shape, tools.tallies[index], is_odd, shape.is_line() && is_in_goal_order(index)) ? 1 : 0;
  }
}

batch::Results<std::uint8_t> BatchBoards::decide_all(const batch::Options& options) const {
  batch::Results<std::uint8_t> results = results_for<std::uint8_t>(boards_);
  share_cases(boards_.count(), boards_.length(), options, [&](Tools& tools, std::size_t first, std::size_t count) {
    decide_some(first, std::span(results.values).subspan(first, count), tools);
  });
  return results;
}

void BatchBoards::read_board_and_goal(std::size_t index, Tools& tools, std::vector<Tile>& board,
                                      std::vector<Tile>& goal) const {
  copy_tiles(read_tiles(boards_, index, 1, tools), board);
  if (own_goals_) return copy_tiles(read_tiles(*own_goals_, index, 1, tools), goal);
  goal.resize(board.size());
  lay_out_goal(target_, boards_.shape(), goal);
}

batch::Results<std::uint8_t> batch::is_solvable(const Array& boards, const Goals& goals, const Options& options) {
  return with_public_errors([&] { return BatchBoards(boards, goals).decide_all(options); });
}

}  // namespace loyd
