#include "commands/options.hpp"
#include "commands/solve.hpp"

namespace loyd {

Command moves_command() {
  using namespace option;
  const Options own = {flag("shortest", &Arguments::shortest,
                            "the fewest moves; of several, the first in the order down, left, right, up"),
                       flag("length", &Arguments::length, "print the number of moves in place of the letters")};
  return {.name = "moves",
          .operands = "[FILE...]",
          .most_operands = kAnyNumber,
          .summary = "Print the moves that solve each board, or NO",
          .details = fmt::format("Each move is a letter for the way that the blank goes. --cross-check also replays "
                                 "every line. {}",
                                 kInputsHelp),
          .options = join({own, moves(), solving()}),
          .examples = {"loyd moves big.in | loyd check --ask moves big.in -",
                       "echo 1 2 3 0 4 6 7 5 8 | loyd moves --size 3x3 --shortest"},
          .run = answer_boards};
}

}  // namespace loyd
