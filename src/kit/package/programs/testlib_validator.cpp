// Validates standard input, as a testlib validator does: exit status 0 if it is valid, and else 3 with "FAIL " and the
// reason on standard error. All test sets and groups have the same bounds, so it passes over its arguments.
#include "this_problem.hpp"

#include "validation.hpp"

int main() {
  try {
    standalone::validate(standalone::this_problem(), stdin);
    return 0;
  } catch (const standalone::Fault& fault) {
    std::fprintf(stderr, "FAIL %s\n", fault.what());
    return 3;
  }
}
