import os
import re
from pathlib import Path

import loyd
import numpy as np
import pytest
from oracles import TYPES, all_boards, at_page_edge, distances_from, inversions, slide

GOALS = {"last": [[1, 2, 3], [4, 5, 0]], "first": [[0, 1, 2], [3, 4, 5]], "snail": [[1, 2, 3], [0, 5, 4]]}


def distances(boards, goal):
    found = distances_from(goal)
    return [found.get(tuple(board.flat), -1) for board in boards]


@pytest.mark.parametrize("name", GOALS)
def test_every_board_against_a_search(name):
    boards = all_boards(2, 3)
    expected = distances(boards, GOALS[name])
    for goal in (name, GOALS[name]):
        assert loyd.is_solvable(boards, goal).tolist() == [moves >= 0 for moves in expected]
        assert loyd.distance(boards, goal).tolist() == expected


@pytest.mark.parametrize("shape", [(2, 2), (1, 4), (4, 1), (1, 1)])
def test_goals_broadcast_with_boards(shape):
    boards = all_boards(*shape)
    expected = np.array([distances(boards, goal) for goal in boards])
    assert (loyd.is_solvable(boards, boards[:, None]) == (expected >= 0)).all()
    assert (loyd.distance(boards, boards[:, None]) == expected).all()
    assert (loyd.is_solvable(boards, boards[-1]) == (expected[-1] >= 0)).all()


@pytest.mark.parametrize("dtype", TYPES[1:])
def test_tiles_of_every_type_up_to_the_edge_of_a_page(dice, dtype):
    for side in (3, 5, 11) if dtype == "int8" else (3, 5, 11, 13, 15):
        tiles = np.array([dice.permutation(side * side) for _ in range(3)])
        expected = [inversions(board[board != 0]) % 2 == 0 for board in tiles]
        assert loyd.is_solvable(at_page_edge(tiles.astype(dtype).reshape(-1, side, side))).tolist() == expected


@pytest.mark.parametrize("shortest", [False, True])
def test_moves_lead_to_the_goal(shortest):
    boards = all_boards(2, 3)
    found = loyd.find_moves(boards.reshape(2, -1, 2, 3), "first", shortest=shortest, letters="nswe")
    assert found.shape == (2, 360)
    for board, moves, fewest in zip(boards, found.flat, distances(boards, GOALS["first"])):
        assert (moves is None) == (fewest < 0)
        if moves is not None:
            tiles = tuple(board.flat)
            for letter in moves.translate(str.maketrans("nswe", "UDLR")):
                tiles = slide(tiles, 3, letter)
            assert tiles == tuple(range(6)) and (len(moves) == fewest or not shortest)


def test_the_search_limit_names_its_board():
    solved = np.roll(np.arange(25), -1).reshape(5, 5)
    with pytest.raises(RuntimeError, match="index 1, the search stopped"):
        loyd.distance([solved, solved[::-1, ::-1]], search_limit=1000)


def test_the_first_bad_board_is_named():
    boards = np.tile(np.arange(9, dtype=np.uint8).reshape(3, 3), (4, 10_000, 1, 1))
    boards[[2, 3], 777, 0, 0] = 1
    for call in (loyd.is_solvable, loyd.distance, loyd.find_moves):
        with pytest.raises(ValueError, match=re.escape("board at index (2, 777)")):
            call(boards, workers=3)
    with pytest.raises(ValueError, match=re.escape("goal at index (2, 777)")):
        loyd.is_solvable(boards[0, 0], boards)


@pytest.mark.parametrize(
    "board",
    [
        [[1, 2], [3, 2**32]],
        [[1, 2], [3, 256]],
        [[1, 2], [3, 0.5]],
        [[1, 2], [3, np.nan]],
        np.arange(256).astype(np.int8).reshape(16, 16),
        np.arange(400).reshape(20, 20) - 2**32,
    ],
)
def test_a_number_that_would_wrap_is_no_tile(board):
    with pytest.raises(ValueError, match="the board does not hold"):
        loyd.is_solvable(board)


@pytest.mark.parametrize(
    "text, call",
    [
        ("rows, columns", lambda: loyd.is_solvable([1, 0])),
        ("a cell or more", lambda: loyd.is_solvable(np.zeros((2, 0)))),
        ("unknown goal", lambda: loyd.is_solvable([[0]], "spiral")),
        ("the goal is 1x2", lambda: loyd.is_solvable([[0]], [[0, 1]])),
        ("letters", lambda: loyd.find_moves([[0]], letters="UU")),
        ("search_limit", lambda: loyd.distance([[0]], search_limit=-1)),
        ("only square", lambda: loyd.write_cases("a.in", [[0, 1]], format="square")),
        ("only size 1x1", lambda: loyd.write_cases("a.in", [[[0]], [[0, 1]]], format="bare")),
        ("only one case", lambda: loyd.write_cases("a.in", [[1], [2]], format="list")),
        ("no empty sequence", lambda: loyd.write_cases("a.in", [[1], []], format="poj2299")),
        ("index 1 is no signed integer", lambda: loyd.write_cases("a.in", [1, 0.5], format="list")),
        ("array at index 1, the board", lambda: loyd.write_cases("a.in", [[[0]], [[1, 1]]])),
    ],
)
def test_a_wrong_call_says_why_and_keeps_the_old_file(text, call):
    Path("a.in").write_text("old")
    with pytest.raises(ValueError, match=text):
        call()
    assert os.listdir() == ["a.in"] and Path("a.in").read_text() == "old"


def test_the_text_of_a_file():
    loyd.write_cases("a.in", iter([np.array([[1, 0]]), [[[0], [1]], [[1], [0]]]]))
    assert Path("a.in").read_text() == "1 2\n1 0\n2 1\n0\n1\n2 1\n1\n0\n0 0\n"
    loyd.write_cases("a.in", [[-(2**63), 5], []], format="invcnt")
    assert Path("a.in").read_text().split() == ["2", "2", str(-(2**63)), "5", "0"]


@pytest.mark.parametrize("format", ["poj2893", "sgu139", "square", "bare", "counted", "digits"])
@pytest.mark.parametrize("name", ["a.in", "a.in.gz", "a.in.zst"])
def test_boards_come_back_from_a_file(dice, format, name):
    tiles = dice.permuted(np.tile(np.arange(16), (30_000, 1)), axis=1)
    boards = tiles.reshape(-1, 4, 4)
    loyd.write_cases(Path(name), boards, format=format)
    found = loyd.solve_file(name, format=format, size=(4, 4), goal=boards[0])
    assert (found.rows == 4).all() and (found.columns == 4).all()
    assert (found.inversions == loyd.count_inversions(tiles) - tiles.argmin(axis=1)).all()
    assert (found.solvable == loyd.is_solvable(boards, boards[0])).all()


def test_faults_of_files():
    with pytest.raises(FileNotFoundError, match="missing.in"):
        loyd.solve_file("missing.in")
    with pytest.raises(FileNotFoundError, match="missing/a.in"):
        loyd.write_cases("missing/a.in", [[0]])
    with pytest.raises(OSError, match="No space"):
        loyd.write_cases("/dev/full", [[0]])
    Path("a.in").write_text("2 2\n1 2\n3 3\n0 0\n")
    with pytest.raises(ValueError, match="a.in:3:3: error: case 1"):
        loyd.solve_file("a.in")
    Path("a.in").write_text("2 2\n1 2\n3 0\n")
    with pytest.warns(UserWarning, match="a.in"):
        assert loyd.solve_file("a.in", format="poj2893").solvable.tolist() == [True]
