// What a contestant would submit for POJ 2893: scanf and a merge sort, with no checks. The benchmarks' yardstick.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <vector>

namespace {

std::uint64_t sort_range(std::vector<int>& tiles, std::vector<int>& merged, std::size_t begin, std::size_t end) {
  if (end - begin < 2) return 0;
  const std::size_t middle = (begin + end) / 2;
  std::uint64_t inversions = sort_range(tiles, merged, begin, middle);
  inversions += sort_range(tiles, merged, middle, end);
  for (std::size_t left = begin, right = middle, out = begin; out < end; ++out) {
    if (right == end || (left < middle && tiles[left] < tiles[right])) {
      merged[out] = tiles[left++];
    } else {
      merged[out] = tiles[right++];
      inversions += middle - left;
    }
  }
  std::copy(merged.data() + begin, merged.data() + end, tiles.data() + begin);
  return inversions;
}

}  // namespace

int main() {
  std::vector<int> tiles;
  std::vector<int> merged;
  int rows = 0;
  int columns = 0;
  while (std::scanf("%d %d", &rows, &columns) == 2 && rows > 0) {
    tiles.clear();
    bool blank_flips_answer = false;
    for (int cell = 0; cell < rows * columns; ++cell) {
      int tile = 0;
      if (std::scanf("%d", &tile) != 1) return 1;
      if (tile != 0) tiles.push_back(tile);
      if (tile == 0) blank_flips_answer = columns % 2 == 0 && (rows - cell / columns) % 2 == 0;
    }
    merged.resize(tiles.size());
    const bool is_odd = sort_range(tiles, merged, 0, tiles.size()) % 2 != 0;
    std::puts(is_odd == blank_flips_answer ? "YES" : "NO");
  }
}
