// Counts the inversions of each case, in O(n log n).
#include "this_problem.hpp"

#include "answering.hpp"
#include "inversions.hpp"

int main() {
  using namespace standalone;
  return answer_each_case(this_problem(), [](const Case& which) { print(std::to_string(count_inversions(which))); });
}
