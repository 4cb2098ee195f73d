#include "problem/subtask.hpp"

#include <algorithm>
#include <filesystem>

namespace loyd {
namespace {

[[noreturn]] void refuse_disjoint(std::string_view key) {
  fail("a subtask narrows the problem's bounds, but its {} lies outside them", key);
}

template <class Number>
void narrow_range(Interval<Number>& part, Interval<Number> whole, std::string_view key) {
  part = part.overlap(whole);
  if (part.least > part.most) refuse_disjoint(key);
}

/// Calls `narrow` if both bounds are there.
template <class Bound, class Narrow>
void inherit(std::optional<Bound>& part, const std::optional<Bound>& whole, const Narrow& narrow) {
  if (part && whole) narrow(*part, *whole);
  if (!part) part = whole;
}

}  // namespace

Bounds narrowed(const Bounds& whole, Bounds part) {
  inherit(part.sizes, whole.sizes, [](Sizes& sizes, const Sizes& all) {
    narrow_range(sizes.rows, all.rows, "size");
    narrow_range(sizes.columns, all.columns, "size");
  });
  for (const auto most : {&Bounds::cases, &Bounds::bytes, &Bounds::total})
    inherit(part.*most, whole.*most, [](std::uint64_t& own, std::uint64_t all) { own = std::min(own, all); });
  inherit(part.solvable, whole.solvable, [](bool own, bool all) {
    if (own != all) refuse_disjoint("solvable");
  });
  inherit(part.distance, whole.distance, [](Range& own, Range all) { narrow_range(own, all, "distance"); });
  inherit(part.values, whole.values, [](ValueRange& own, ValueRange all) { narrow_range(own, all, "values"); });
  part.is_distinct |= whole.is_distinct;
  part.is_permutation |= whole.is_permutation;
  return part;
}

std::optional<std::size_t> subtask_of(const InputPath& test, std::size_t subtasks) {
  namespace fs = std::filesystem;
  fs::path folder = fs::path(test.path).parent_path();
  for (unsigned step = 0; step < test.own_folders; ++step) folder = folder.parent_path();
  const fs::path root = test.root.empty() ? folder : fs::path(test.root);
  std::optional<std::size_t> found;
  for (const fs::path& name : name_of_folder(root) / folder.lexically_relative(root)) {
    const std::uint64_t number = parse_unsigned(name.native()).value_or(0);
    if (number >= 1 && number <= subtasks) found = number - 1;
  }
  return found;
}

}  // namespace loyd
