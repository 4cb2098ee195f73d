"""How calls get on with the rest of a Python process, and the examples of the docstrings and the manual."""

import doctest
import multiprocessing
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import loyd
import numpy as np
import pytest

ROOT = Path(__file__).parents[2]
FAR_BOARD = np.roll(np.arange(49), -1).reshape(7, 7)[::-1, ::-1]


def test_the_examples_of_the_docstrings():
    failed, tried = doctest.testmod(loyd)
    assert failed == 0 and tried > 0


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_of_the_manual(page):
    text = (ROOT / page).read_text().replace("```", "")
    failed, tried = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page, page, 0))
    assert failed == 0 and tried > 0


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize(
    "call",
    [
        lambda workers: loyd.count_inversions(np.arange(10**7), algorithm="naive", workers=workers),
        lambda workers: loyd.count_inversions(np.broadcast_to(np.arange(10**4), (10**7, 10**4)), workers=workers),
        lambda workers: loyd.kendall_matrix(np.broadcast_to(np.arange(2000)[:, None], (2000, 3000)), workers=workers),
        lambda workers: loyd.distance([FAR_BOARD] * 3, search_limit=10**15, workers=workers),
    ],
)
def test_ctrl_c_ends_a_long_call(call, workers):
    """The timer's thread runs only if the call has released the GIL."""
    timer = threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
    old_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        timer.start()
        with pytest.raises(KeyboardInterrupt):
            call(workers)
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, old_handler)
    assert loyd.count_inversions([2, 1]) == 1


def count_falling(length):
    return loyd.count_inversions(-np.arange(length) / 3, workers=2) == length * (length - 1) // 2


def test_calls_from_threads_and_from_forked_processes():
    lengths = [200_000 + more for more in range(4)]
    with ThreadPoolExecutor(4) as threads:
        assert all(threads.map(count_falling, lengths))
    with multiprocessing.get_context("fork").Pool(2) as processes:
        assert all(processes.map(count_falling, lengths))
