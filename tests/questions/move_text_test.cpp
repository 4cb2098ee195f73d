#include "questions/move_text.hpp"

#include <gmock/gmock.h>

namespace loyd {
namespace {

TEST(MoveLines, CrossCheckStopsAtWrongMoves) {
  const std::vector<Tile> board = {1, 2, 0, 3};
  const std::vector<Tile> goal = {1, 2, 3, 0};
  const BoardCase which{7, {2, 2}, true, board, goal};
  const AnswerStyle style{.question = &kAskMoves, .cross_checks = true};
  MoveLines lines(style, "a.in");
  std::string text;
  lines.append(which, {Move::kRight}, text);
  EXPECT_EQ(text, "R\n");
  EXPECT_THAT([&] { lines.append(which, {Move::kUp}, text); },
              testing::ThrowsMessage<FaultError>(testing::HasSubstr("case 7: the moves that were found fail")));
}

}  // namespace
}  // namespace loyd
