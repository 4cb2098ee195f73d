// Tells whether each board can reach its goal, in time that grows as its cells do.
#include "this_problem.hpp"

#include "answering.hpp"
#include "puzzle.hpp"

int main() {
  using namespace standalone;
  const Problem problem = this_problem();
  return answer_each_case(problem,
                          [&](const Case& which) { print(is_solvable(Puzzle(which)) ? problem.yes : problem.no); });
}
