import numpy as np
import pytest


@pytest.fixture
def dice():
    return np.random.default_rng(1)


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
