#include <cstdint>
#include <iostream>
#include <loyd/loyd.hpp>
#include <vector>

int main(int argc, char** argv) {
  try {
    const std::vector<std::int64_t> values = {5, -4, 3, 3};
    std::cout << loyd::count_inversions(values) << " inversions\n";

    const std::vector<std::uint32_t> tiles = {1, 0, 3, 4, 2, 5, 7, 8, 6};
    std::cout << (loyd::is_solvable({.rows = 3, .columns = 3, .tiles = tiles}) ? "solvable\n" : "unsolvable\n");

    loyd::solve_file(argc > 1 ? argv[1] : "-", [](const loyd::CaseResult& result) {
      std::cout << "case " << result.number << (result.solvable ? ": YES\n" : ": NO\n");
    });
  } catch (const loyd::Error& error) {
    std::cerr << error.what() << '\n';
    return error.kind() == loyd::Error::Kind::kBadData ? 1 : 2;
  }
}
