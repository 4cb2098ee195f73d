"""Inversions, Kendall's tau and sliding-tile puzzles, for whole arrays at once.

An argument is anything that numpy.asarray takes, and is never changed. Leading axes broadcast. One case gives a plain
Python value, and many give an array. `workers` is the most threads to use, or -1 for all CPUs.

Bad data is a ValueError that names its index, and a failed read or write is an OSError.
"""

import functools
import operator
import os
import warnings
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core

__all__ = [
    "FileResult",
    "KendallResult",
    "count_inversions",
    "distance",
    "find_moves",
    "is_solvable",
    "kendall",
    "kendall_matrix",
    "solve_file",
    "write_cases",
]
__version__ = _core.version

_NanPolicy = Literal["raise", "omit"]
_Path = str | bytes | os.PathLike[str] | os.PathLike[bytes]


class KendallResult(NamedTuple):
    """Tau-b, and five counts that add up to all pairs of rows. Each is a number, or an array for many cases."""

    tau: Any
    concordant: Any
    discordant: Any
    tied_x: Any
    tied_y: Any
    tied_both: Any


class FileResult(NamedTuple):
    """One entry for each case of a file. A sequence of n values has n rows and one column, and is not solvable."""

    rows: NDArray[np.int64]
    columns: NDArray[np.int64]
    inversions: NDArray[np.int64]
    solvable: NDArray[np.bool_]


def count_inversions(
    values: ArrayLike, axis: int = -1, *, algorithm: str = "auto", nan_policy: _NanPolicy = "raise", workers: int = -1
) -> Any:
    """Count the pairs i < j with values[i] > values[j] along an axis, as an int or an int64 array.

    `algorithm` is one that the program's option -a takes. With nan_policy="omit", a NaN is left out.

    >>> count_inversions([3, 1, 2])
    2
    >>> count_inversions([[1, 2, 3], [3, 2, 1]])
    array([0, 3])
    """
    return _core.count_inversions(_as_array(values), axis, algorithm, nan_policy, _threads(workers))


def kendall(
    x: ArrayLike, y: ArrayLike, axis: int = -1, *, nan_policy: _NanPolicy = "raise", workers: int = -1
) -> KendallResult:
    """Compare two rankings along an axis. Tau is NaN if either is constant.

    With nan_policy="omit", a row is left out if either of its values is NaN.

    >>> kendall([1, 2, 3, 4, 4], [1, 3, 2, 4, 4])
    KendallResult(tau=0.7777777777777778, concordant=8, discordant=1, tied_x=0, tied_y=0, tied_both=1)
    >>> kendall([1, 2, 3], [[1, 2, 3], [3, 2, 1]]).tau
    array([ 1., -1.])
    """
    return KendallResult(*_core.kendall(_as_array(x), _as_array(y), axis, nan_policy, _threads(workers)))


def kendall_matrix(table: ArrayLike, *, nan_policy: _NanPolicy = "raise", workers: int = -1) -> NDArray[np.float64]:
    """Give tau-b of each pair of columns of a table.

    With nan_policy="omit", each pair of columns keeps the rows in which neither has a NaN.

    >>> kendall_matrix([[1, 1], [2, 3], [3, 2], [4, 4], [5, 5]])
    array([[1. , 0.8],
           [0.8, 1. ]])
    """
    return _core.kendall_matrix(_as_array(table), nan_policy, _threads(workers))


def is_solvable(boards: ArrayLike, goal: str | ArrayLike = "last", *, workers: int = -1) -> Any:
    """Say whether moves lead to the goal, as a bool or an array of them.

    Boards have the shape (..., rows, columns), and 0 is the blank. The goal is "last", "first", "snail" or boards.

    >>> is_solvable([[1, 2], [0, 3]])
    True
    >>> is_solvable([[[1, 2], [0, 3]], [[2, 1], [0, 3]]], goal=[[2, 1], [3, 0]])
    array([False,  True])
    """
    return _core.is_solvable(_as_array(boards), _as_goal(goal), _threads(workers))


def distance(
    boards: ArrayLike, goal: str | ArrayLike = "last", *, search_limit: int | None = None, workers: int = -1
) -> Any:
    """Give the fewest moves to the goal, or -1 if there is no way, as an int or an int64 array.

    `search_limit` is the most positions to search for one board; reaching it is a RuntimeError. By default there is
    none up to 16 cells, and about ten seconds' worth above.

    >>> distance([[8, 6, 7], [2, 5, 4], [3, 0, 1]])
    31
    """
    return _searcher("UDLR", search_limit, _threads(workers)).find_distances(_as_array(boards), _as_goal(goal))


def find_moves(
    boards: ArrayLike,
    goal: str | ArrayLike = "last",
    *,
    shortest: bool = False,
    letters: str = "UDLR",
    search_limit: int | None = None,
    workers: int = -1,
) -> Any:
    """Give moves that lead to the goal, or None if there are none, as a str or an array of objects.

    `letters` stand for the blank going up, down, left and right. For `search_limit`, see `distance`.

    >>> find_moves([[0, 1, 2], [4, 5, 3], [7, 8, 6]], shortest=True)
    'RRDD'
    >>> find_moves([[[1, 2], [0, 3]], [[2, 1], [0, 3]]], shortest=True)
    array(['R', None], dtype=object)
    """
    threads = _threads(workers)
    solver = _searcher(letters, search_limit, threads) if shortest else _core.Solver(False, letters, None, threads)
    shape, moves = solver.find_all_moves(_as_array(boards), _as_goal(goal))
    return np.array(moves, dtype=object).reshape(shape) if shape else moves[0]


def solve_file(
    path: _Path,
    *,
    format: str = "auto",
    size: str | int | tuple[int, int] | None = None,
    goal: str | ArrayLike = "last",
    workers: int = -1,
) -> FileResult:
    """Read a file as `loyd solve` does, compressed or not. `size` is like "4x4" or (4, 4).

    >>> write_cases("boards.in", [[[1, 2], [0, 3]], [[2, 1, 3], [4, 5, 0]]])
    >>> solve_file("boards.in")
    FileResult(rows=array([2, 2]), columns=array([2, 3]), inversions=array([0, 1]), solvable=array([ True, False]))
    """
    size_text = "x".join(map(str, size)) if isinstance(size, (tuple, list)) else "" if size is None else str(size)
    fields, messages = _core.solve_file(_as_path(path), format, size_text, _as_goal(goal), _threads(workers))
    for message in messages:
        warnings.warn(message, stacklevel=2)
    return FileResult(*fields)


def write_cases(path: _Path, cases: ArrayLike | Iterable[ArrayLike], *, format: str = "poj2893") -> None:
    """Write an array of cases, or an iterable of arrays of any sizes. The file appears whole or not at all.

    The format says whether the cases are boards or sequences. A name that ends in .gz or .zst is compressed.

    >>> write_cases("values.in", [[3, 1, 2], [5, 4]], format="lines")
    >>> from pathlib import Path
    >>> print(Path("values.in").read_text(), end="")
    3 1 2
    5 4
    """
    if hasattr(cases, "__array__") or not isinstance(cases, Iterable):
        arrays = [_as_array(cases)]
    else:
        items: list[Any] = list(cases)
        arrays = [_as_array(item) for item in items]
        # Numbers make one sequence, and rows of one length may make one board.
        if arrays and arrays[0].ndim < 2 and all(array.shape == arrays[0].shape for array in arrays):
            arrays = [_as_array(items)]
    _core.write_cases(_as_path(path), arrays, format)


@functools.lru_cache(maxsize=1)
def _searcher(letters: str, search_limit: int | None, threads: int) -> _core.Solver:
    """The last solver is kept, since its tables take longer to build than most searches take."""
    if search_limit is not None and not 0 < operator.index(search_limit) < 2**64:
        raise ValueError(f"search_limit must be positive and fit 64 bits, but is {search_limit}")
    return _core.Solver(True, letters, search_limit, threads)


def _threads(workers: int) -> int:
    if workers == -1:
        return 0
    if operator.index(workers) < 1:
        raise ValueError(f"workers must be positive, or -1 for all CPUs, but is {workers}")
    return min(workers, 2**32 - 1)


def _as_path(path: _Path) -> bytes:
    name = os.fsencode(path)
    if b"\0" in name:
        raise ValueError("the path has a null byte")
    return name


def _as_goal(goal: str | ArrayLike) -> str | NDArray[Any]:
    return goal if isinstance(goal, str) else _as_array(goal)


def _as_array(values: Any) -> NDArray[Any]:
    """An array that the library can read, with the same values. Most arrays need no copy for that."""
    array = np.asarray(values)
    if array is not values:
        if isinstance(values, np.ndarray) and hasattr(values, "mask") and np.any(values.mask):
            raise ValueError("masked values would be counted; fill them with NaN, and give nan_policy='omit'")
        # To fit numbers of several types into one array, NumPy may have rounded large integers.
        if array.dtype.char == "d" and not hasattr(values, "dtype") and (abs(array[np.isfinite(array)]) >= 2**53).any():
            array = _from_objects(np.asarray(values, dtype=object))
    if array.dtype.char == "O":
        array = _from_objects(array)
    if array.dtype.char == "e":
        return array.astype(np.float32)
    if array.dtype.char not in "?bBhHiIlLqQfd":
        raise TypeError(f"values must be integers, bools, float32 or float64, not {array.dtype}")
    if not (array.dtype.isnative and array.flags.aligned):
        return array.astype(array.dtype.newbyteorder("="))
    return array


def _from_objects(objects: NDArray[Any]) -> NDArray[Any]:
    """The first of int64, uint64 and float64 that holds all the numbers exactly."""
    items = [item.item() if isinstance(item, np.generic) else item for item in objects.flat]
    if not all(isinstance(item, (int, float)) for item in items):
        raise TypeError("values must be integers or floats, in rows of one length")
    if all(isinstance(item, int) for item in items):
        for dtype in (np.int64, np.uint64):
            if np.iinfo(dtype).min <= min(items, default=0) and max(items, default=0) <= np.iinfo(dtype).max:
                return np.array(items, dtype).reshape(objects.shape)
    for place, item in enumerate(items):
        if isinstance(item, int) and (abs(item) >= 2**1023 or float(item) != item):
            index = tuple(map(int, np.unravel_index(place, objects.shape)))
            raise ValueError(
                f"no type of 64 bits holds both the integer at index {index[0] if len(index) == 1 else index} "
                "and the other values exactly"
            )
    return np.array(items, np.float64).reshape(objects.shape)
