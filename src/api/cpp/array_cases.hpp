// The sequences or boards of a caller's array, numbered in the order of the other axes.
#pragma once

#include "base/buffer.hpp"
#include "loyd/batch.hpp"
#include "puzzle/shape.hpp"

namespace loyd {

class ArrayCases {
 public:
  // These throw if the array has too few axes, reaches beyond its values, or has cases that are too large.
  static ArrayCases sequences(const batch::Array& array, int axis);
  static ArrayCases boards(const batch::Array& array);

  /// Repeats the cases of each along the axes that only the other has, or on which it has a single case.
  static void broadcast(ArrayCases& first, ArrayCases& second);

  /// The sizes of the axes that number the cases.
  [[nodiscard]] std::vector<std::size_t> outer_shape() const;
  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] Shape shape() const { return shape_; }
  [[nodiscard]] std::size_t length() const { return shape_.cells(); }

  /// The values of some cases, one case after another: where they lie, or else copied to `room`.
  [[nodiscard]] ValueSpan read(std::size_t first, std::size_t cases, Buffer& room, bool parallel = false) const;

  /// "the board at index 7", or "the board" if the array is a single one.
  [[nodiscard]] std::string name_of_board(std::string_view noun, std::size_t which) const;
  /// "7" or "(7, 2)": where the caller's array has a value of `read(0, count())`.
  [[nodiscard]] std::string index_of_value(std::size_t which) const;

 private:
  struct Axis {
    std::size_t size;
    std::ptrdiff_t stride;
    std::size_t number;    ///< among the caller's axes; beyond those if broadcasting added this axis
    std::size_t own_size;  ///< before broadcasting
  };

  ArrayCases(const batch::Array& array, std::size_t case_axes, std::size_t first_case_axis);

  [[nodiscard]] std::size_t outer_axes() const { return axes_.size() - case_axes_; }
  [[nodiscard]] bool is_contiguous() const;
  [[nodiscard]] std::string index_text(std::size_t which, std::size_t axes) const;
  template <class Number>
  void copy(const Number* origin, std::size_t first, std::size_t end, Number* out) const;

  ValueSpan values_;
  std::size_t origin_ = 0;  ///< where the value with all indices 0 lies
  std::vector<Axis> axes_;  ///< those within a case come last
  std::size_t case_axes_;
  std::size_t count_ = 1;
  Shape shape_;
};

template <class Result>
batch::Results<Result> results_for(const ArrayCases& cases) {
  return {cases.outer_shape(), std::vector<Result>(cases.count())};
}

inline std::size_t length_of(ValueSpan values) {
  return std::visit([](auto all) { return all.size(); }, values);
}

}  // namespace loyd
