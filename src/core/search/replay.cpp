#include "search/replay.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "base/text.hpp"

namespace loyd {
namespace {

/// A byte that is no move leads off every board, so that one test finds both faults.
constexpr std::uint32_t kNoMove = std::uint32_t{1} << 31;

constexpr std::size_t kStretch = 256;

unsigned char other_case(char letter) {
  const auto byte = static_cast<unsigned char>(letter);
  return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z' ? static_cast<unsigned char>(byte ^ 0x20) : byte;
}

}  // namespace

Replay::Replay(Letters letters) : letters_(letters) {
  constexpr std::uint32_t kBack = ~std::uint32_t{0};
  constexpr std::array<Stride, 4> kUpDownLeftRight = {{{kBack, 0}, {1, 0}, {0, kBack}, {0, 1}}};
  const std::string four = letters.text();
  strides_.fill({kNoMove, 0});
  for (std::size_t way = 0; way < 4; ++way) strides_[other_case(four[way])] = kUpDownLeftRight[way];
  for (std::size_t way = 0; way < 4; ++way) strides_[static_cast<unsigned char>(four[way])] = kUpDownLeftRight[way];
}

void Replay::start(Shape shape, std::span<const Tile> board) {
  assert(board.size() == shape.cells());
  shape_ = shape;
  tiles_ = {memory_.reserve<Tile>(board.size()), board.size()};
  std::copy(board.begin(), board.end(), tiles_.begin());
  blank_ = static_cast<std::uint32_t>(std::find(board.begin(), board.end(), 0) - board.begin());
  moves_ = 0;
  wrong_move_.reset();
}

bool Replay::play(std::string_view letters) {
  for (std::size_t done = 0; done < letters.size() && !wrong_move_; done += kStretch) {
    play_stretch(letters.substr(done, kStretch));
  }
  return !wrong_move_;
}

/// The blank's path is traced first, so that the cells of a large board are all on their way to the cache at once.
void Replay::play_stretch(std::string_view letters) {
  const auto [rows, columns] = shape_;
  Tile* const tiles = tiles_.data();
  std::uint32_t row = blank_ / columns;
  std::uint32_t column = blank_ % columns;
  std::array<std::uint32_t, kStretch> path;
  std::size_t legal = 0;
  for (; legal < letters.size(); ++legal) {
    const Stride stride = strides_[static_cast<unsigned char>(letters[legal])];
    row += stride.rows;
    column += stride.columns;
    if (row >= rows || column >= columns) break;
    path[legal] = row * columns + column;
    __builtin_prefetch(&tiles[path[legal]]);
  }
  if (legal < letters.size()) wrong_move_ = letters[legal];
  moves_ += legal;

  std::uint32_t blank = blank_;
  for (const std::uint32_t next : std::span(path).first(legal)) {
    tiles[blank] = tiles[next];
    blank = next;
  }
  tiles[blank] = 0;
  blank_ = blank;
}

std::optional<std::string> Replay::fault(std::span<const Tile> goal) const {
  assert(goal.size() == tiles_.size());
  if (wrong_move_ && strides_[static_cast<unsigned char>(*wrong_move_)].rows == kNoMove) {
    return fmt::format("move {} is {}, not one of {}", moves_ + 1, quote({&*wrong_move_, 1}), letters_.text());
  }
  if (wrong_move_) return fmt::format("move {} takes the blank off the board", moves_ + 1);
  for (std::size_t cell = 0; cell < tiles_.size(); ++cell) {
    if (tiles_[cell] == goal[cell] || tiles_[cell] == 0) continue;
    return fmt::format("ends with tile {} in row {}, column {}", tiles_[cell], cell / shape_.columns + 1,
                       cell % shape_.columns + 1);
  }
  return std::nullopt;
}

std::optional<std::string> Replay::fault(std::span<const Tile> goal, std::uint64_t fewest_moves) const {
  if (auto wrong = fault(goal)) return wrong;
  if (moves_ <= fewest_moves) return std::nullopt;
  return fmt::format("{}, but {} {}", plural(moves_, "move"), fewest_moves, fewest_moves == 1 ? "suffices" : "suffice");
}

}  // namespace loyd
