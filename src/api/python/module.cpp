// The compiled half of the Python package. It hands buffers to the library, with the GIL released. Arrays come and go
// by the buffer protocol, so one build serves every version of NumPy.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <future>
#include <thread>

#include "loyd/loyd.hpp"

namespace py = pybind11;

namespace loyd::python {
namespace {

template <class... Number>
ValueSpan span_of_size(const void* start, std::size_t count, py::ssize_t item_size) {
  std::optional<ValueSpan> found;
  const auto take_if_fits = [&]<class Candidate>(const Candidate* numbers) {
    if (item_size == sizeof(Candidate)) found = std::span(numbers, count);
  };
  (take_if_fits(static_cast<const Number*>(start)), ...);
  return found.value();
}

/// A caller's array, which cannot be resized or freed while this exists. It must be aligned and in native byte order.
class HeldArray {
 public:
  explicit HeldArray(const py::handle& object) : buffer_(py::reinterpret_borrow<py::buffer>(object).request()) {
    const char* start = static_cast<const char*>(buffer_.ptr);
    std::size_t count = buffer_.size == 0 ? 0 : 1;
    array_.shape.assign(buffer_.shape.begin(), buffer_.shape.end());
    for (std::size_t axis = 0; axis < array_.shape.size() && count > 0; ++axis) {
      const py::ssize_t reach = (buffer_.shape[axis] - 1) * buffer_.strides[axis];
      start += std::min<py::ssize_t>(reach, 0);
      count += static_cast<std::size_t>(std::abs(reach) / buffer_.itemsize);
      array_.strides.push_back(buffer_.strides[axis] / buffer_.itemsize);
    }
    const auto is_one_of = [&](std::string_view codes) { return codes.find(buffer_.format.back()) != codes.npos; };
    if (is_one_of("bhilq")) {
      array_.values =
          span_of_size<std::int8_t, std::int16_t, std::int32_t, std::int64_t>(start, count, buffer_.itemsize);
    } else if (is_one_of("?BHILQ")) {
      array_.values =
          span_of_size<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>(start, count, buffer_.itemsize);
    } else {
      array_.values = span_of_size<float, double>(start, count, buffer_.itemsize);
    }
  }

  [[nodiscard]] const batch::Array& array() const { return array_; }

 private:
  py::buffer_info buffer_;
  batch::Array array_;
};

/// A goal that is a name or an array.
class HeldGoals {
 public:
  explicit HeldGoals(const py::handle& goal) {
    if (!py::isinstance<py::str>(goal)) {
      goals_ = boards_.emplace(goal).array();
    } else if (const auto name = goal.cast<std::string>(); name == "first" || name == "snail") {
      goals_ = name == "first" ? Goal::kFirst : Goal::kSnail;
    } else if (name != "last") {
      throw py::value_error("unknown goal '" + name + "'; choose 'last', 'first', 'snail' or a board");
    }
  }

  [[nodiscard]] const batch::Goals& goals() const { return goals_; }

 private:
  std::optional<HeldArray> boards_;
  batch::Goals goals_ = Goal::kLast;
};

/// Memory of the library's results, which a NumPy array can share.
struct SharedResults {
  std::shared_ptr<void> owner;
  void* first;
  py::ssize_t item_size;
  std::string format;
  py::ssize_t count;
  py::ssize_t stride;
};

/// An array of the member that `field` picks from each result, or a plain number if the shape has no axis.
template <class Shown, class Result, class Field = std::identity>
py::object to_python(const std::shared_ptr<batch::Results<Result>>& results, Field field = {}) {
  static Result none;
  auto& first = std::invoke(field, results->values.empty() ? none : results->values.front());
  static_assert(sizeof(Shown) == sizeof first);
  if (results->shape.empty()) return py::cast(static_cast<Shown>(first));
  // pybind11 would call a 64-bit integer a long long, which to NumPy is another type than int64.
  const std::string format = std::is_same_v<Shown, long> ? "l" : py::format_descriptor<Shown>::format();
  SharedResults shared{results, &first, sizeof first, format, std::ssize(results->values), sizeof(Result)};
  return py::module_::import("numpy").attr("asarray")(std::move(shared)).attr("reshape")(results->shape);
}

template <class Shown, class Result>
py::object to_python(batch::Results<Result> results) {
  return to_python<Shown>(std::make_shared<batch::Results<Result>>(std::move(results)));
}

/// Lets Python handle signals during a call, and ends the call if a handler raises, as that of Ctrl-C does.
class Signals {
 public:
  struct Raised {};
  static constexpr std::chrono::milliseconds kInterval{100};

  /// Only the calling thread can run the handlers.
  void poll() {
    if (has_raised_ || std::this_thread::get_id() != caller_ || Clock::now() < next_) return;
    const py::gil_scoped_acquire gil;
    has_raised_ = PyErr_CheckSignals() != 0;
    next_ = Clock::now() + kInterval;
  }

  void checkpoint() {
    poll();
    if (has_raised_) throw Raised();
  }

  /// Returns `call()`, which runs without the GIL.
  template <class Call>
  auto around(const Call& call) {
    try {
      const py::gil_scoped_release no_gil;
      auto result = call();
      if (!has_raised_) return result;
    } catch (...) {
      if (!has_raised_) throw;
    }
    throw py::error_already_set();
  }

 private:
  using Clock = std::chrono::steady_clock;

  std::thread::id caller_ = std::this_thread::get_id();
  Clock::time_point next_ = Clock::now() + kInterval;
  std::atomic<bool> has_raised_ = false;
};

/// Returns `call(checkpoint)`.
template <class Call>
auto interruptibly(const Call& call) {
  Signals signals;
  return signals.around([&] { return call([&signals] { signals.checkpoint(); }); });
}

/// The same for a call in which the calling thread might reach no checkpoint, as other threads search or read for it.
template <class Call>
auto interruptibly_beside(const Call& call) {
  Signals signals;
  return signals.around([&] {
    auto result = std::async(std::launch::async | std::launch::deferred,
                             [&] { return call([&signals] { signals.checkpoint(); }); });
    while (result.wait_for(Signals::kInterval) == std::future_status::timeout) signals.poll();
    return result.get();
  });
}

batch::NanPolicy nan_policy_of(std::string_view name) {
  if (name != "raise" && name != "omit") throw py::value_error("nan_policy must be 'raise' or 'omit'");
  return name == "omit" ? batch::NanPolicy::kOmit : batch::NanPolicy::kRaise;
}

py::object count_inversions(const py::buffer& values, int axis, std::string_view algorithm, std::string_view nan_policy,
                            unsigned threads) {
  const HeldArray held(values);
  return to_python<std::int64_t>(interruptibly([&](const batch::Checkpoint& checkpoint) {
    return batch::count_inversions(held.array(), {axis, algorithm, nan_policy_of(nan_policy), threads, checkpoint});
  }));
}

py::tuple kendall(const py::buffer& x, const py::buffer& y, int axis, std::string_view nan_policy, unsigned threads) {
  using batch::Kendall;
  const HeldArray held_x(x);
  const HeldArray held_y(y);
  const auto results =
      std::make_shared<batch::Results<Kendall>>(interruptibly([&](const batch::Checkpoint& checkpoint) {
        return batch::kendall(
            held_x.array(), held_y.array(),
            {.axis = axis, .nan_policy = nan_policy_of(nan_policy), .threads = threads, .checkpoint = checkpoint});
      }));
  const auto count = [&](std::int64_t Kendall::*field) { return to_python<std::int64_t>(results, field); };
  return py::make_tuple(to_python<double>(results, &Kendall::tau), count(&Kendall::concordant),
                        count(&Kendall::discordant), count(&Kendall::tied_x), count(&Kendall::tied_y),
                        count(&Kendall::tied_both));
}

py::object kendall_matrix(const py::buffer& table, std::string_view nan_policy, unsigned threads) {
  const HeldArray held(table);
  return to_python<double>(interruptibly([&](const batch::Checkpoint& checkpoint) {
    return batch::kendall_matrix(
        held.array(), {.nan_policy = nan_policy_of(nan_policy), .threads = threads, .checkpoint = checkpoint});
  }));
}

py::object is_solvable(const py::buffer& boards, const py::object& goal, unsigned threads) {
  const HeldArray held(boards);
  const HeldGoals goals(goal);
  return to_python<bool>(interruptibly([&](const batch::Checkpoint& checkpoint) {
    return batch::is_solvable(held.array(), goals.goals(), {.threads = threads, .checkpoint = checkpoint});
  }));
}

/// The message without the program's name, which Python's name of the error replaces.
std::string message_of(const Error& error) {
  constexpr std::string_view kPrefix = "loyd: error: ";
  const std::string_view text = error.what();
  return std::string(text.substr(text.starts_with(kPrefix) ? kPrefix.size() : 0));
}

/// Calls a method of the solver. Its options have been checked, so a failure is the search limit, and no wrong value.
template <class Method>
auto search(const Solver& solver, Method method, const py::buffer& boards, const py::object& goal) {
  const HeldArray held(boards);
  const HeldGoals goals(goal);
  try {
    return interruptibly_beside(
        [&](const batch::Checkpoint& checkpoint) { return (solver.*method)(held.array(), goals.goals(), checkpoint); });
  } catch (const Error& error) {
    if (error.kind() == Error::Kind::kFailure) throw std::runtime_error(message_of(error));
    throw;
  }
}

py::tuple solve_file(const std::string& path, const std::string& format, const std::string& size,
                     const py::object& goal, unsigned threads) {
  std::vector<std::string> warnings;
  FileOptions options{.format = format, .size = size, .threads = threads};
  options.on_warning = [&](const std::string& text) { warnings.push_back(text); };
  std::optional<HeldArray> board;
  if (py::isinstance<py::str>(goal)) {
    options.goal = goal.cast<std::string>();
  } else {
    options.goal_board = board.emplace(goal).array();
  }
  std::array<batch::Results<std::int64_t>, 3> numbers;
  auto solvable = interruptibly_beside([&](const batch::Checkpoint& checkpoint) {
    batch::Results<std::uint8_t> verdicts;
    const auto add = [&](const CaseResult& each) {
      checkpoint();
      numbers[0].values.push_back(each.rows);
      numbers[1].values.push_back(each.columns);
      numbers[2].values.push_back(static_cast<std::int64_t>(each.inversions));
      verdicts.values.push_back(each.solvable ? 1 : 0);
    };
    loyd::solve_file(path, add, options);
    return verdicts;
  });
  solvable.shape = {solvable.values.size()};
  py::list fields;
  for (batch::Results<std::int64_t>& each : numbers) {
    each.shape = solvable.shape;
    fields.append(to_python<std::int64_t>(std::move(each)));
  }
  fields.append(to_python<bool>(std::move(solvable)));
  return py::make_tuple(fields, warnings);
}

void write_cases(const std::string& path, const std::vector<py::buffer>& cases, std::string_view format) {
  const std::vector<HeldArray> held(cases.begin(), cases.end());
  std::vector<batch::Array> arrays(held.size());
  std::ranges::transform(held, arrays.begin(), &HeldArray::array);
  interruptibly([&](const batch::Checkpoint& checkpoint) {
    batch::write_cases(path, arrays, format, checkpoint);
    return true;
  });
}

void translate_error(std::exception_ptr thrown) {  // NOLINT(performance-unnecessary-value-param): as pybind11 has it
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const Error& error) {
    // Given an errno, OSError becomes its fitting subclass, such as FileNotFoundError.
    error.system_error() != 0
        ? PyErr_SetObject(PyExc_OSError, py::make_tuple(error.system_error(), message_of(error)).ptr())
        : PyErr_SetString(PyExc_ValueError, message_of(error).c_str());
  }
}

void define(py::module_& module) {
  py::register_local_exception_translator(translate_error);
  module.attr("version") = LOYD_VERSION;
  py::class_<SharedResults>(module, "SharedResults", py::buffer_protocol()).def_buffer([](SharedResults& results) {
    return py::buffer_info(results.first, results.item_size, results.format, 1, {results.count}, {results.stride});
  });
  py::class_<Solver>(module, "Solver")
      .def(
          py::init([](bool shortest, const std::string& letters, std::optional<std::uint64_t> limit, unsigned threads) {
            return Solver({shortest, letters, limit, threads});
          }))
      .def("find_distances",
           [](const Solver& solver, const py::buffer& boards, const py::object& goal) {
             return to_python<std::int64_t>(search(solver, &Solver::find_distances, boards, goal));
           })
      .def("find_all_moves", [](const Solver& solver, const py::buffer& boards, const py::object& goal) {
        const auto results = search(solver, &Solver::find_all_moves, boards, goal);
        return py::make_tuple(results.shape, results.values);
      });
  module.def("count_inversions", count_inversions);
  module.def("kendall", kendall);
  module.def("kendall_matrix", kendall_matrix);
  module.def("is_solvable", is_solvable);
  module.def("solve_file", solve_file);
  module.def("write_cases", write_cases);
}

}  // namespace
}  // namespace loyd::python

PYBIND11_MODULE(_core, module) { loyd::python::define(module); }
