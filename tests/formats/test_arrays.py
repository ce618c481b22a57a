"""Mines in `.npy` and Parquet files."""

import sys

import numpy as np
import pytest

from sparse_mines import Board, FormatError

BOARD = Board(2, 3, [(0, 2)])


@pytest.fixture
def npy(tmp_path):
    def npy(array):
        np.save(tmp_path / "mines.npy", array)
        return tmp_path / "mines.npy"

    return npy


@pytest.fixture
def parquet(tmp_path):
    def parquet(**columns):
        table = pytest.importorskip("pyarrow").table(columns)
        pytest.importorskip("pyarrow.parquet").write_table(table, tmp_path / "mines.parquet")
        return tmp_path / "mines.parquet"

    return parquet


def test_npy_holds_cells_with_a_size_and_else_a_mask(npy):
    assert Board.load(npy([[0, 2]]), size=(2, 3)) == BOARD
    assert Board.load(npy(np.rec.fromarrays([[2], [0]], names="col,row")), size=(2, 3)) == BOARD
    assert Board.load(npy([[0, 1]])) == Board(1, 2, [(0, 1)])
    for dtype in (bool, "u1", float):
        path = npy(np.array([[0, 0, 1], [0, 0, 0]], dtype))
        assert Board.load(path) == Board.load(path, size=(2, 3)) == BOARD


@pytest.mark.parametrize(
    ("array", "size", "words"),
    [
        ([[0, 2]], None, "size="),
        ([[0.5, 2]], (2, 3), "integers"),
        ([[0, 0, 1]], (2, 3), "size is"),
        ([["E", "M"]], None, "bools or numbers"),
        (np.array([[0, 1]], object), None, "cannot be read"),
    ],
)
def test_npy_that_is_neither(npy, array, size, words):
    with pytest.raises(FormatError, match=words):
        Board.load(npy(array), size=size)


def test_parquet_has_the_columns_of_a_list(parquet):
    assert Board.load(parquet(note=["a"], Row=[0], Col=[2]), size=(2, 3)) == BOARD
    assert Board.load(parquet(x=[2], y=[0]), size=(2, 3)) == BOARD


@pytest.mark.parametrize(
    ("columns", "size", "words"),
    [
        ({"row": [0], "col": [2]}, None, "size="),
        ({"a": [0], "b": [2]}, (3, 3), "needs columns"),
        ({"row": [0, None], "col": [2, 1]}, (3, 3), "missing"),
        ({"row": [0], "col": [2], "x": [0], "y": [2]}, (3, 3), "disagree"),
    ],
)
def test_parquet_that_is_no_list_of_mines(parquet, columns, size, words):
    with pytest.raises(FormatError, match=words):
        Board.load(parquet(**columns), size=size)


def test_parquet_names_its_extra(parquet, monkeypatch):
    path = parquet(row=[0], col=[2])
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(ImportError, match=r"sparse-mines\[parquet\]"):
        Board.load(path, size=(2, 3))


def test_a_file_that_is_cut_off(npy, parquet):
    for path in (npy([[0, 2]]), parquet(row=[0], col=[2])):
        data = path.read_bytes()
        for length in range(6, len(data), 7):
            path.write_bytes(data[:length])
            with pytest.raises(FormatError, match="cannot be read"):
                Board.load(path, size=(2, 3))
