// Prints moves that solve each board, but not the fewest.
#include "this_problem.hpp"

#include "answering.hpp"
#include "reduction.hpp"

int main() {
  using namespace standalone;
  const Problem problem = this_problem();
  return answer_each_case(problem, [&](const Case& which) {
    const Puzzle puzzle(which);
    if (!is_solvable(puzzle)) return print(problem.no);
    Reduction(puzzle, [&](Move move) { std::putchar(problem.letters[move]); }).run();
  });
}
