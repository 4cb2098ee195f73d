// Expected values, from code that shares nothing with the product.
#pragma once

#include <cstdint>
#include <random>
#include <set>
#include <string>
#include <vector>

namespace loyd::test {

using Tiles = std::vector<std::uint32_t>;

/// The pairs in descending order, by looking at each.
std::uint64_t count_pairs(const std::vector<std::int64_t>& values);
/// The same with the blank left out.
std::uint64_t count_tile_pairs(const Tiles& tiles);

/// Every board that legal moves lead to from `start`, by breadth-first search. Up to ten cells are practical.
std::set<Tiles> reachable_boards(const Tiles& start, std::uint32_t columns);

/// 1, 2, ..., then the blank.
Tiles solved_board(std::size_t cells);
Tiles random_board(std::size_t cells, std::mt19937_64& random);

/// Rows of numbers with single spaces.
std::string rows_text(const Tiles& tiles, std::uint32_t columns);
/// The same below a line "R C".
std::string poj_case_text(const Tiles& tiles, std::uint32_t columns);

}  // namespace loyd::test
