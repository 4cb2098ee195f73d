#include "questions/board_list.hpp"

namespace loyd {

void BoardList::load(Cases& cases, const Target& target) {
  restart(cases.file_name(), cases.before());
  cases.for_each([&](const Case& each) {
    if (size() == cases.size()) return false;
    add(each.shape, cases.solvable()[size()], cases.numbers_of(each), target);
    return true;
  });
}

void BoardList::restart(std::string_view file_name, std::uint64_t before) {
  file_name_ = file_name;
  before_ = before;
  entries_.clear();
  tiles_.clear();
}

void BoardList::add(Shape shape, bool solvable, Fragments numbers, const Target& target) {
  const bool shares_goal = !is_paired(target) && !entries_.empty() && entries_.back().shape == shape;
  const std::size_t board = tiles_.size();
  const std::size_t goal = shares_goal ? entries_.back().goal : board + shape.cells();
  tiles_.resize(board + shape.cells() * (shares_goal ? 1 : 2));
  for_each_number(numbers, [next = &tiles_[board]](auto tile) mutable { *next++ = static_cast<Tile>(tile); });
  if (!is_paired(target) && !shares_goal) lay_out_goal(target, shape, std::span(tiles_).subspan(goal));
  entries_.push_back({shape, solvable, board, goal});
}

BoardCase BoardList::operator[](std::size_t index) const {
  const Entry& entry = entries_[index];
  const std::size_t cells = entry.shape.cells();
  return {
      before_ + index + 1, entry.shape, entry.solvable, {&tiles_[entry.board], cells}, {&tiles_[entry.goal], cells}};
}

}  // namespace loyd
