#include "cpp/array_cases.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

#include "base/parallel.hpp"
#include "cpp/calls.hpp"

namespace loyd {
namespace {

constexpr std::size_t kAddedAxis = std::numeric_limits<std::size_t>::max();

std::string tuple_text(const std::vector<std::size_t>& numbers) {
  return fmt::format("({})", fmt::join(numbers, ", "));
}

std::size_t checked_product(std::size_t first, std::size_t second) {
  std::ptrdiff_t product = 0;
  if (__builtin_mul_overflow(first, second, &product)) fail("the array is too large");
  return static_cast<std::size_t>(product);
}

}  // namespace

ArrayCases ArrayCases::sequences(const batch::Array& array, int axis) {
  const auto axes = static_cast<int>(array.shape.size());
  if (axis < -axes || axis >= axes) fail("an array of shape {} has no axis {}", tuple_text(array.shape), axis);
  return {array, 1, static_cast<std::size_t>(axis < 0 ? axis + axes : axis)};
}

ArrayCases ArrayCases::boards(const batch::Array& array) {
  const std::size_t axes = array.shape.size();
  if (axes < 2 || array.shape[axes - 2] == 0 || array.shape[axes - 1] == 0)
    fail_bad_data("boards have the shape (..., rows, columns) and a cell or more, not {}", tuple_text(array.shape));
  return {array, 2, axes - 2};
}

ArrayCases::ArrayCases(const batch::Array& array, std::size_t case_axes, std::size_t first_case_axis)
    : values_(array.values), axes_(array.shape.size()), case_axes_(case_axes) {
  if (!array.strides.empty() && array.strides.size() != axes_.size()) fail("an array needs one stride for each axis");
  std::size_t elements = 1;
  for (std::size_t number = axes_.size(); number-- > 0;) {
    const std::size_t size = array.shape[number];
    axes_[number] = {size, array.strides.empty() ? static_cast<std::ptrdiff_t>(elements) : array.strides[number],
                     number, size};
    elements = checked_product(elements, size);
  }
  std::size_t last = 0;
  for (const Axis& axis : std::span(axes_).first(elements == 0 ? 0 : axes_.size())) {
    const std::size_t reach = checked_product(axis.size - 1, static_cast<std::size_t>(std::abs(axis.stride)));
    origin_ += axis.stride < 0 ? reach : 0;
    last += reach;
    if (last >= length_of(values_))
      fail("an array of shape {} reaches beyond its {}", tuple_text(array.shape), plural(length_of(values_), "value"));
  }
  const auto moved = axes_.begin() + static_cast<std::ptrdiff_t>(first_case_axis);
  std::rotate(moved, moved + static_cast<std::ptrdiff_t>(case_axes), axes_.end());

  const std::size_t rows = axes_[outer_axes()].size;
  const std::size_t columns = case_axes == 2 ? axes_.back().size : 1;
  refuse_too_many(checked_product(rows, columns));
  shape_ = {static_cast<std::uint32_t>(rows), static_cast<std::uint32_t>(columns)};
  for (std::size_t axis = 0; axis < outer_axes(); ++axis) count_ = checked_product(count_, axes_[axis].size);
}

void ArrayCases::broadcast(ArrayCases& first, ArrayCases& second) {
  const std::vector<std::size_t> first_shape = first.outer_shape();
  const std::vector<std::size_t> second_shape = second.outer_shape();
  const std::size_t axes = std::max(first_shape.size(), second_shape.size());
  for (ArrayCases* each : {&first, &second})
    each->axes_.insert(each->axes_.begin(), axes - each->outer_axes(), {1, 0, kAddedAxis, 1});
  std::size_t count = 1;
  for (std::size_t number = 0; number < axes; ++number) {
    Axis& one = first.axes_[number];
    Axis& other = second.axes_[number];
    if (one.size == 1) one = {other.size, 0, one.number, 1};
    if (other.size == 1) other = {one.size, 0, other.number, 1};
    if (one.size != other.size)
      fail_bad_data("cases in the shapes {} and {} do not broadcast", tuple_text(first_shape),
                    tuple_text(second_shape));
    count = checked_product(count, one.size);
  }
  first.count_ = second.count_ = count;
}

std::vector<std::size_t> ArrayCases::outer_shape() const {
  std::vector<std::size_t> sizes(outer_axes());
  std::ranges::transform(std::span(axes_).first(sizes.size()), sizes.begin(), &Axis::size);
  return sizes;
}

bool ArrayCases::is_contiguous() const {
  std::size_t step = 1;
  for (auto axis = axes_.rbegin(); axis != axes_.rend(); step *= axis++->size) {
    if (axis->size > 1 && axis->stride != static_cast<std::ptrdiff_t>(step)) return false;
  }
  return true;
}

/// Copies the values [first, end), a stretch of the last axis at a time. The indices turn like an odometer.
template <class Number>
void ArrayCases::copy(const Number* origin, std::size_t first, std::size_t end, Number* out) const {
  std::vector<std::size_t> indices(axes_.size());
  std::ptrdiff_t offset = 0;
  for (std::size_t axis = axes_.size(), rest = first; axis-- > 0; rest /= axes_[axis].size) {
    indices[axis] = rest % axes_[axis].size;
    offset += static_cast<std::ptrdiff_t>(indices[axis]) * axes_[axis].stride;
  }
  const Axis inner = axes_.back();
  for (std::size_t left = end - first; left > 0;) {
    const std::size_t taken = std::min(left, inner.size - indices.back());
    for (std::size_t step = 0; step < taken; ++step, offset += inner.stride) *out++ = origin[offset];
    left -= taken;
    indices.back() += taken;
    for (std::size_t axis = axes_.size() - 1; axis > 0 && indices[axis] == axes_[axis].size; --axis) {
      offset += axes_[axis - 1].stride - static_cast<std::ptrdiff_t>(indices[axis]) * axes_[axis].stride;
      indices[axis] = 0;
      ++indices[axis - 1];
    }
  }
}

ValueSpan ArrayCases::read(std::size_t first, std::size_t cases, Buffer& room, bool parallel) const {
  const std::size_t start = first * length();
  const std::size_t size = cases * length();
  const auto read_from = [&]<class Number>(std::span<const Number> all) -> ValueSpan {
    if (size == 0) return all.first(0);
    if (is_contiguous()) return all.subspan(start, size);
    auto* const out = room.reserve<Number>(size);
    for_each_range(parallel, size, [&](std::size_t from, std::size_t to) {
      copy(&all[origin_], start + from, start + to, out + from);
    });
    return std::span<const Number>(out, size);
  };
  return std::visit(read_from, values_);
}

std::string ArrayCases::index_text(std::size_t which, std::size_t axes) const {
  const auto is_own = [](const Axis& axis) { return axis.number != kAddedAxis; };
  std::vector<std::size_t> indices(
      static_cast<std::size_t>(std::ranges::count_if(std::span(axes_).first(axes), is_own)));
  for (std::size_t axis = axes; axis-- > 0; which /= axes_[axis].size) {
    if (is_own(axes_[axis])) indices.at(axes_[axis].number) = which % axes_[axis].size % axes_[axis].own_size;
  }
  return indices.size() == 1 ? std::to_string(indices.front()) : tuple_text(indices);
}

std::string ArrayCases::name_of_board(std::string_view noun, std::size_t which) const {
  const std::string index = index_text(which, outer_axes());
  return index == "()" ? fmt::format("the {}", noun) : fmt::format("the {} at index {}", noun, index);
}

std::string ArrayCases::index_of_value(std::size_t which) const { return index_text(which, axes_.size()); }

}  // namespace loyd
