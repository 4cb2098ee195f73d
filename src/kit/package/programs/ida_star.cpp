// Prints the fewest moves that solve each board, or their number.
#include "this_problem.hpp"

#include "answering.hpp"
#include "shortest.hpp"

int main() {
  using namespace standalone;
  const Problem problem = this_problem();
  ShortestSearch search;
  return answer_each_case(problem, [&](const Case& which) {
    const Puzzle puzzle(which);
    if (!is_solvable(puzzle)) return print(problem.no);
    search.solve(puzzle);
    if (problem.ask == Ask::kDistance) return print(std::to_string(search.moves().size()));
    for (const Move move : search.moves()) std::putchar(problem.letters[move]);
  });
}
