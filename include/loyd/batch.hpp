// Calls for many cases at once, which lie in an array of any number of dimensions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "loyd/board.hpp"
#include "loyd/inversions.hpp"

namespace loyd::batch {

/// A view of numbers, as NumPy has it. `{values, {1000, 4, 4}}` is a thousand boards, one after another.
struct Array {
  ValueSpan values;
  std::vector<std::size_t> shape;
  /// For each axis, the step from one index to the next, in values. Without strides, the last index runs fastest. An
  /// axis with a negative step starts at its far end of `values`.
  std::vector<std::ptrdiff_t> strides = {};
};

/// One result for each case. The shape is that of the axes which the cases did not use, and its last index runs
/// fastest.
template <class Result>
struct Results {
  std::vector<std::size_t> shape;
  std::vector<Result> values;
};

enum class NanPolicy : std::uint8_t {
  kRaise,  ///< a NaN is an Error
  kOmit,   ///< a NaN is left out; of two columns, so is the value beside it
};

/// A long call calls this now and then, on any of its threads. An exception from it ends the call, and is passed on.
using Checkpoint = std::function<void()>;

/// Each call reads the options that concern it.
struct Options {
  int axis = -1;  ///< along which a sequence lies; a negative one counts from the last
  std::string_view algorithm = "auto";
  NanPolicy nan_policy = NanPolicy::kRaise;
  unsigned threads = 0;  ///< 0: all that the process may use
  Checkpoint checkpoint = {};
};

/// Each pair of rows is in just one of the five counts.
struct Kendall {
  double tau = 0;  ///< tau-b; NaN if a column is constant
  std::int64_t concordant = 0;
  std::int64_t discordant = 0;
  std::int64_t tied_x = 0;
  std::int64_t tied_y = 0;
  std::int64_t tied_both = 0;
};

/// A named goal, or boards whose leading axes broadcast with those of the cases.
using Goals = std::variant<Goal, Array>;

// All of these throw Error. For bad data it names the first index at fault.

/// The inversions of each sequence along the axis.
Results<std::int64_t> count_inversions(const Array& values, const Options& options = {});

/// Compares each sequence of `x` with its counterpart in `y`. The other axes broadcast.
Results<Kendall> kendall(const Array& x, const Array& y, const Options& options = {});

/// Tau-b of each pair of columns of a table of the shape {..., rows, columns}, as {..., columns, columns}.
Results<double> kendall_matrix(const Array& table, const Options& options = {});

/// 1 or 0 for each board of an array of the shape {..., rows, columns}.
Results<std::uint8_t> is_solvable(const Array& boards, const Goals& goals = Goal::kLast, const Options& options = {});

/// Writes the cases of all the arrays to a file, which appears whole or not at all. The format says whether they are
/// boards or sequences. A name that ends in .gz or .zst is compressed.
void write_cases(const std::string& path, std::span<const Array> arrays, std::string_view format = "poj2893",
                 const Checkpoint& checkpoint = {});

}  // namespace loyd::batch
