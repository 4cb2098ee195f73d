import re

import loyd
import numpy as np
import pytest
from oracles import TYPES, at_page_edge, inversions, pair_counts, random_values
from scipy.stats import kendalltau


@pytest.mark.parametrize("dtype", TYPES)
def test_inversions_of_every_type_up_to_the_edge_of_a_page(dice, dtype):
    for shape in [(70, 1), (70, 7), (3, 33), (2, 128), (2, 129), (1, 300)]:
        rows = at_page_edge(random_values(dice, dtype, shape))
        found = loyd.count_inversions(rows)
        assert found.dtype == np.int64
        assert found.tolist() == [inversions(row) for row in rows]


@pytest.mark.parametrize("dtype", TYPES)
def test_pair_counts_of_every_type_up_to_the_edge_of_a_page(dice, dtype):
    for length in [0, 1, 2, 9, 48, 49, 150]:
        x, y = at_page_edge(random_values(dice, dtype, length)), at_page_edge(random_values(dice, "float64", length))
        assert loyd.kendall(x, y)[1:] == pair_counts(x, y)
        assert loyd.kendall(y, x)[1:] == pair_counts(y, x)


def test_any_axis_strides_and_byte_order(dice):
    block = dice.integers(50, size=(4, 6, 10))
    packed = np.zeros(block.shape, [("flag", "u1"), ("value", "i4")])
    packed["value"] = block
    views = [block[::-1, ::2, ::-3], block.T, block.astype(">i2"), packed["value"], block.astype(np.float16)]
    for view in [*views, np.broadcast_to(block[:, :1], (4, 3, 10))]:
        for axis in range(-3, 3):
            assert (loyd.count_inversions(view, axis) == np.apply_along_axis(inversions, axis, view)).all()


@pytest.mark.parametrize("workers", [1, 3])
def test_many_rows_in_a_mapped_file(dice, workers):
    np.save("rows.npy", dice.normal(size=(5, 60_001)))
    columns = np.load("rows.npy", mmap_mode="r")
    expected = sum(columns[first] > columns[second] for second in range(5) for first in range(second))
    assert (loyd.count_inversions(columns, axis=0, workers=workers) == expected).all()


def test_arrays_with_nothing_to_count():
    assert loyd.count_inversions([]) == 0
    assert loyd.count_inversions(np.zeros((3, 0))).tolist() == [0, 0, 0]
    assert loyd.count_inversions(np.zeros((0, 3))).shape == (0,)
    assert loyd.kendall(np.zeros((0, 3)), [1, 2, 3]).tau.shape == (0,)
    assert loyd.kendall_matrix(np.zeros((5, 0))).shape == (0, 0)
    assert np.isnan(loyd.kendall_matrix(np.zeros((0, 2)))).all()


def test_integers_stay_exact():
    assert loyd.count_inversions([2**53 + 1, 2**53]) == 1
    assert loyd.count_inversions([2**63 + 1, 2**63, 1]) == 3
    assert loyd.count_inversions([2**60, np.inf, 0.5]) == 2
    for values in [[2**53, 2**53 + 1, 0.5], [-1, 2**63 + 1], [0, 10**400]]:
        with pytest.raises(ValueError, match="index 1 "):
            loyd.count_inversions(values)


@pytest.mark.parametrize("algorithm", ["merge", "fenwick", "merge-textbook", "naive", "partition", "bitset"])
def test_a_named_algorithm(dice, algorithm):
    rows = np.array([dice.permutation(200) - 50 for _ in range(3)])
    assert loyd.count_inversions(rows, algorithm=algorithm).tolist() == [inversions(row) for row in rows]


LONG_COLUMNS = {
    "normal": lambda dice, n: dice.normal(size=n),
    "rounded": lambda dice, n: np.round(dice.normal(size=n), 3),
    "few ties": lambda dice, n: dice.integers(3 * n, size=n),
    "heavy tail": lambda dice, n: dice.zipf(1.3, n) * dice.choice([-1, 1], n),
    "three values": lambda dice, n: dice.integers(3, size=n) / 7,
    "sorted": lambda dice, n: np.arange(n) // 3,
    "reversed": lambda dice, n: -np.arange(n),
    "shared high bits": lambda dice, n: np.append(dice.integers(2**20, size=n - 1) + 2**40, -(2**62)),
}


@pytest.mark.parametrize("workers", [1, 3])
def test_tau_of_long_columns_is_scipys(dice, workers):
    columns = [make(dice, 140_001) for make in LONG_COLUMNS.values()]
    for x, y in zip(columns, columns[1:] + columns[:1]):
        assert loyd.kendall(x, y, workers=workers).tau == pytest.approx(kendalltau(x, y)[0], abs=1e-12)


def test_leading_axes_broadcast(dice):
    x, y = dice.integers(4, size=(3, 1, 8)), dice.integers(4, size=(2, 8))
    found = loyd.kendall(x, y)
    for row, column in np.ndindex(3, 2):
        assert tuple(count[row, column] for count in found[1:]) == pair_counts(x[row, 0], y[column])
    assert (loyd.kendall(y[0], y.T, axis=0).discordant == loyd.kendall(y[0], y).discordant).all()


def test_tau_at_its_ends():
    assert loyd.kendall(range(1000), range(1000)).tau == 1
    assert loyd.kendall([1, 2, 2, 3], [3, 2, 2, 1]).tau == -1
    assert np.isnan(loyd.kendall([1, 1, 1], [1, 2, 3]).tau)


@pytest.mark.parametrize("rows, workers", [(20, 1), (9000, 3)])
def test_the_matrix_is_scipys(dice, rows, workers):
    table = np.column_stack([make(dice, rows) for make in LONG_COLUMNS.values()] + [np.ones(rows)])
    expected = [[kendalltau(x, y)[0] for x in table.T] for y in table.T]
    np.testing.assert_allclose(loyd.kendall_matrix([table, table[::-1]], workers=workers), [expected] * 2, atol=1e-12)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_nan_can_be_left_out(dice, dtype):
    table = random_values(dice, dtype, (80, 4))
    table[:, 1:][dice.random((80, 3)) < 0.2] = np.nan
    table[0, 1] = -np.nan
    counts, matrix = loyd.count_inversions(table, 0, nan_policy="omit"), loyd.kendall_matrix(table, nan_policy="omit")
    assert counts.tolist() == [inversions(column) for column in table.T]  # No comparison with a NaN holds.
    for first, second in np.ndindex(4, 4):
        x, y = table[:, first], table[:, second]
        kept = ~np.isnan(x) & ~np.isnan(y)
        assert loyd.kendall(x, y, nan_policy="omit")[1:] == pair_counts(x[kept], y[kept])
        assert matrix[first, second] == loyd.kendall(x[kept], y[kept]).tau


def test_the_first_nan_is_named_by_the_callers_index():
    table = np.zeros((50_000, 6))
    table[[30_000, 49_999], 2] = np.nan
    for call in [
        lambda: loyd.count_inversions(table, workers=3),
        lambda: loyd.count_inversions(table, axis=0),
        lambda: loyd.kendall(np.zeros((2, 1, 6)), table),
        lambda: loyd.kendall_matrix(table),
    ]:
        with pytest.raises(ValueError, match=re.escape("index (30000, 2) ") + ".*NaN"):
            call()


@pytest.mark.parametrize(
    "error, text, call",
    [
        (ValueError, "no axis -1", lambda: loyd.count_inversions(3)),
        (ValueError, "no axis 1", lambda: loyd.count_inversions([3], 1)),
        (ValueError, "unknown algorithm", lambda: loyd.count_inversions([3], algorithm="quick")),
        (ValueError, "only the parity", lambda: loyd.count_inversions([3], algorithm="cycles")),
        (ValueError, "only a permutation", lambda: loyd.count_inversions([3, 3], algorithm="bitset")),
        (ValueError, "nan_policy", lambda: loyd.count_inversions([3], nan_policy="propagate")),
        (ValueError, "workers", lambda: loyd.count_inversions([3], workers=0)),
        (ValueError, "masked", lambda: loyd.count_inversions(np.ma.array([2, 1], mask=[True, False]))),
        (ValueError, "can be counted", lambda: loyd.count_inversions(np.broadcast_to(1, 2**28 + 1))),
        (ValueError, "but y has 1", lambda: loyd.kendall([1, 2], [1])),
        (ValueError, "do not broadcast", lambda: loyd.kendall(np.zeros((2, 4)), np.zeros((3, 4)))),
        (ValueError, "rows, columns", lambda: loyd.kendall_matrix([1, 2])),
        (TypeError, "complex", lambda: loyd.count_inversions([1j])),
        (TypeError, "integers", lambda: loyd.count_inversions(["a"])),
        (TypeError, "integers", lambda: loyd.count_inversions([1, None])),
    ],
)
def test_a_wrong_call_says_why(error, text, call):
    with pytest.raises(error, match=text):
        call()
