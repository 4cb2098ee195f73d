// Wrong on purpose: only asks whether the tiles have an even number of inversions. That is the whole rule for an odd
// number of columns. With an even number, each vertical move flips that parity, so the blank's row matters too.

#include <cstddef>
#include <iostream>
#include <utility>
#include <vector>

namespace {

// The inversions have the same parity as the number of swaps that sort the tiles.
bool has_even_inversions(std::vector<std::size_t> ranks) {
  bool even = true;
  for (std::size_t place = 0; place < ranks.size(); ++place) {
    while (ranks[place] != place) {
      std::swap(ranks[place], ranks[ranks[place]]);
      even = !even;
    }
  }
  return even;
}

}  // namespace

int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);

  std::size_t rows = 0;
  std::size_t columns = 0;
  while (std::cin >> rows >> columns && rows != 0) {
    std::vector<std::size_t> ranks;
    for (std::size_t cell = 0; cell < rows * columns; ++cell) {
      std::size_t tile = 0;
      std::cin >> tile;
      if (tile != 0) ranks.push_back(tile - 1);
    }
    std::cout << (has_even_inversions(std::move(ranks)) ? "YES\n" : "NO\n");
  }
}
