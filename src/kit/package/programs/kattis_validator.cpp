// Validates standard input: exit status 42 if it is valid, and else 43.
#include "this_problem.hpp"

#include "validation.hpp"

int main() {
  try {
    standalone::validate(standalone::this_problem(), stdin);
    return 42;
  } catch (const standalone::Fault& fault) {
    std::fprintf(stderr, "%s\n", fault.what());
    return 43;
  }
}
