#include "problem/known_problems.hpp"

#include <array>

namespace loyd {
namespace {

constexpr auto kKnownProblems = std::to_array<KnownProblem>({
    {"poj2893", "can boards of up to 999x999 be solved?", R"(title = "M x N Puzzle"
format = "poj2893"
size = "2..999x2..999"
ask = "solvable"
time = "4s"
memory = "128M"
)"},
    {"sgu139", "can one 4x4 board be solved?", R"(title = "Help Needed!"
format = "sgu139"
cases = 1
ask = "solvable"
time = "0.25s"
memory = "4M"
)"},
    {"hdu3600", "can square boards of up to 300x300 be solved?", R"(title = "Simple Puzzle"
format = "square"
size = "1..300x1..300"
end-marker = "yes"
ask = "solvable"
time = "1s"
memory = "32M"
)"},
    {"hdu6620", "can up to 100,000 4x4 boards be solved?", R"(title = "Just an Old Puzzle"
format = "counted"
size = "4x4"
cases = 100000
ask = "solvable"
words = "Yes,No"
time = "2s"
memory = "256M"
)"},
    {"ch0503", "does one board of odd side reach another?", R"(title = "Odd Puzzle"
format = "square"
size = "1..499x1..499"
odd = true
goal = "paired"
end-marker = "no"
ask = "solvable"
words = "TAK,NIE"
time = "1s"
memory = "64M"
)"},
    {"poj1077", "any moves for one 3x3 board", R"(title = "Eight"
format = "bare"
size = "3x3"
line = "case"
blank = "x"
cases = 1
padded = true
ask = "moves"
letters = "udlr"
unsolvable = "unsolvable"
time = "1s"
memory = "64M"
)"},
    {"hdu1043", "any moves for 3x3 boards", R"(title = "Eight"
format = "bare"
size = "3x3"
line = "case"
blank = "x"
padded = true
ask = "moves"
letters = "udlr"
unsolvable = "unsolvable"
time = "5s"
memory = "32M"
)"},
    {"uva652", "any moves for 3x3 boards, with empty lines between them", R"(title = "Eight"
format = "counted"
size = "3x3"
line = "case"
blank = "x"
empty-lines = "before"
ask = "moves"
letters = "udlr"
unsolvable = "unsolvable"
spaced-answers = true
time = "10s"
memory = "128M"
)"},
    {"uva10181", "at most 50 moves for 4x4 boards", R"(title = "15-Puzzle Problem"
format = "counted"
size = "4x4"
solvable = "mixed"
distance = "0..45"
ask = "moves"
max-moves = 50
unsolvable = "This puzzle is not solvable."
time = "15s"
memory = "128M"
)"},
    {"aoj-alds1-13-b", "the fewest moves for one 3x3 board", R"(title = "8 Puzzle"
format = "bare"
size = "3x3"
cases = 1
solvable = "yes"
ask = "distance"
time = "1s"
memory = "128M"
)"},
    {"aoj-alds1-13-c", "the fewest moves for one 4x4 board", R"(title = "15 Puzzle"
format = "sgu139"
cases = 1
solvable = "yes"
distance = "0..45"
ask = "distance"
time = "3s"
memory = "256M"
)"},
    {"poj2299", "the inversions of sequences of up to 499,999 values", R"(title = "Ultra-QuickSort"
format = "poj2299"
size = "1..499999"
values = "0..999999999"
distinct = true
end-marker = "yes"
ask = "count"
time = "7s"
memory = "64M"
)"},
    {"spoj-invcnt", "the inversions of sequences of up to 200,000 values", R"(title = "Inversion Count"
format = "invcnt"
size = "1..200000"
values = "1..10000000"
distinct = true
empty-lines = "around"
ask = "count"
time = "3.599s"
memory = "1536M"
)"},
    {"aoj-alds1-5-d", "the inversions of one sequence", R"(title = "The Number of Inversions"
format = "poj2299"
size = "1..200000"
cases = 1
values = "0..1000000000"
distinct = true
line = "case"
end-marker = "no"
ask = "count"
time = "1s"
memory = "128M"
)"},
});

}  // namespace

std::span<const KnownProblem> known_problems() { return kKnownProblems; }

}  // namespace loyd
