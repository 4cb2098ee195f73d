// The look-up in a table whose rows users choose by name.
#pragma once

#include <string>
#include <vector>

#include "base/fault.hpp"

namespace loyd {

/// Throws if there is no such row; `kind` says what a row is.
template <class Table>
const typename Table::value_type& find_row(const Table& table, std::string_view kind, std::string_view name) {
  for (const auto& row : table) {
    if (row.name == name) return row;
  }
  std::vector<std::string> names;
  names.reserve(table.size());
  for (const auto& row : table) names.emplace_back(row.name);
  fail("unknown {} {}; choose {}", kind, quote(name), one_of(names));
}

}  // namespace loyd
