#pragma once

#include <cstdio>

#include "case_reader.hpp"
#include "problem.hpp"

namespace standalone {

/// The `main` of a solution. `answer` prints the line for a case, but for its end.
template <class Answer>
int answer_each_case(const Problem& problem, Answer answer) {
  try {
    CaseReader<AnyLayout> reader(problem, stdin);
    while (const Case* which = reader.next()) {
      if (which->number > 1 && problem.has_spaced_answers) std::putchar('\n');
      answer(*which);
      std::putchar('\n');
    }
    return 0;
  } catch (const Fault& fault) {
    std::fprintf(stderr, "%s\n", fault.what());
    return 1;
  }
}

inline void print(const std::string& text) { std::fputs(text.c_str(), stdout); }

}  // namespace standalone
