"""Answers from the definitions, and arrays that are awkward to read."""

import ctypes
import itertools
import mmap

import numpy as np

INTEGER_TYPES = ["int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64"]
TYPES = ["bool", *INTEGER_TYPES, "float32", "float64"]


def inversions(values):
    return sum(first > second for first, second in itertools.combinations(np.asarray(values).tolist(), 2))


def pair_counts(x, y):
    """Concordant, discordant, tied in x, tied in y, tied in both."""
    counts = [0] * 5
    for (x1, y1), (x2, y2) in itertools.combinations(zip(x.tolist(), y.tolist()), 2):
        if x1 == x2 or y1 == y2:
            counts[1 + (x1 == x2) + 2 * (y1 == y2)] += 1
        else:
            counts[(x1 < x2) != (y1 < y2)] += 1
    return tuple(counts)


def slide(tiles, columns, letter):
    """The tiles after a move of the blank, or None if it would leave the board."""
    blank = tiles.index(0)
    row, column = divmod(blank, columns)
    row, column = row + (letter == "D") - (letter == "U"), column + (letter == "R") - (letter == "L")
    if not (0 <= row < len(tiles) // columns and 0 <= column < columns):
        return None
    moved = list(tiles)
    moved[blank], moved[row * columns + column] = moved[row * columns + column], 0
    return tuple(moved)


def distances_from(goal):
    """The fewest moves of every board that reaches the goal, by a search over real moves."""
    queue = [tuple(np.ravel(goal).tolist())]
    found = {queue[0]: 0}
    for tiles in queue:
        for moved in filter(None, (slide(tiles, np.shape(goal)[1], letter) for letter in "UDLR")):
            if moved not in found:
                found[moved] = found[tiles] + 1
                queue.append(moved)
    return found


def all_boards(rows, columns):
    return np.array(list(itertools.permutations(range(rows * columns)))).reshape(-1, rows, columns)


def random_values(dice, dtype, shape):
    """Values from the whole range of a type, with its extremes and with ties."""
    if dtype == "bool":
        return dice.integers(2, size=shape).astype(bool)
    if dtype in INTEGER_TYPES:
        least, most = np.iinfo(dtype).min, np.iinfo(dtype).max
        values, special = dice.integers(least, most, shape, dtype, endpoint=True), [least, most, most - 1, 0]
    else:
        values, special = dice.normal(size=shape).astype(dtype), [-np.inf, np.inf, 0.0, -0.0, 1e-40]
    return np.where(dice.random(shape) < 0.2, dice.choice(np.array(special, dtype), shape), values)


def at_page_edge(values):
    """A read-only copy, after which nothing can be read."""
    readable = -(-values.nbytes // mmap.PAGESIZE) * mmap.PAGESIZE
    memory = np.frombuffer(mmap.mmap(-1, readable + mmap.PAGESIZE), np.uint8)
    assert ctypes.CDLL(None).mprotect(ctypes.c_void_p(memory.ctypes.data + readable), mmap.PAGESIZE, 0) == 0
    copy = memory[readable - values.nbytes:readable].view(values.dtype).reshape(values.shape)
    copy[...] = values
    copy.flags.writeable = False
    return copy
