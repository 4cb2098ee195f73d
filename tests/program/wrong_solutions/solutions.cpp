// The six classic wrong solutions to POJ 2893, as a contestant would write them. The argument names the one to run.
#include <cstdio>
#include <string>
#include <vector>

namespace {

bool has_odd_inversions(const std::vector<int>& tiles, bool with_blank) {
  std::vector<int> seen(tiles.size() + 1);
  long long inversions = 0;
  int earlier = 0;
  for (const int tile : tiles) {
    if (tile == 0 && !with_blank) continue;
    inversions += earlier++;
    for (auto node = static_cast<std::size_t>(tile); node > 0; node &= node - 1) inversions -= seen[node];
    for (auto node = static_cast<std::size_t>(tile) + 1; node < seen.size(); node += node & -node) ++seen[node];
  }
  return inversions % 2 != 0;
}

bool says_yes(const std::string& name, int rows, int columns, const std::vector<int>& tiles) {
  if (name == "always-yes") return true;
  if (name == "always-no") return false;
  int blank = 0;
  while (tiles[static_cast<std::size_t>(blank)] != 0) ++blank;
  const bool is_odd = has_odd_inversions(tiles, name == "counts-the-blank");
  const bool is_odd_with_rows = is_odd != ((rows - 1 - blank / columns) % 2 != 0);
  if (name == "ignores-blank-row") return !is_odd;
  if (name == "adds-blank-row-on-odd-width") return !is_odd_with_rows;
  const int side = name == "tests-rows-not-columns" ? rows : columns;
  return side % 2 != 0 ? !is_odd : !is_odd_with_rows;
}

int read_number() {
  int number = 0;
  for (int byte = getchar_unlocked(); byte >= '0'; byte = getchar_unlocked()) number = number * 10 + byte - '0';
  return number;
}

}  // namespace

int main(int argc, char** argv) {
  const std::string name = argv[argc - 1];
  for (int rows = read_number(); rows != 0; rows = read_number()) {
    const int columns = read_number();
    std::vector<int> tiles(static_cast<std::size_t>(rows) * static_cast<std::size_t>(columns));
    for (int& tile : tiles) tile = read_number();
    std::puts(says_yes(name, rows, columns, tiles) ? "YES" : "NO");
  }
}
