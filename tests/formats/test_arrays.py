"""Mines in `.npy` and Parquet files."""

import sys

import numpy as np
import pytest

from sparse_mines import Board, BoardError, FormatError
from sparse_mines.terrain import reveal_terrain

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
        (np.float32([[2**24, 2]]), (2**30, 3), "integers"),
        ([[0, 1, 9], [0, 1, 1]], None, "array == 9"),
        (np.rec.fromarrays([[0], [2], [0], [1]], names="row,col,y,x"), (2, 3), "disagree"),
        ([[0, 0, 1]], (2, 3), "size is"),
        ([["E", "M"]], None, "bools or numbers"),
        (np.array([[0, 1]], object), None, "cannot be read"),
    ],
)
def test_npy_that_is_neither(npy, array, size, words):
    with pytest.raises(FormatError, match=words):
        Board.load(npy(array), size=size)


def test_whole_floats_are_coordinates(npy, parquet):
    for path in (npy([[0.0, 2.0]]), parquet(row=[0.0], col=[2.0])):
        assert Board.load(path, size=(2, 3)) == BOARD


def test_the_mask_that_terrain_writes_is_a_mask(tmp_path):
    reached = reveal_terrain(np.array([[1, 1, 0], [1, 1, 1]]), (0, 2), clearance=0)
    reached.write(tmp_path / "mask.npy", values="mask")
    assert Board.load(tmp_path / "mask.npy") == BOARD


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


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda data: data + data, "several arrays"),
        (lambda data: data[:-1], "cut off"),
        (
            lambda data: data.replace(b"(1, 2), }" + b" " * 14, b"(100000000000000, 2), }"),
            "cut off",
        ),
        (lambda data: data.replace(b" 'shape'", b"b'shape'"), "cannot be read"),
    ],
)
def test_npy_with_more_or_less_than_its_header_says(npy, damage, words):
    path = npy([[0, 2]])
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(FormatError, match=words):
        Board.load(path, size=(2, 3))


def test_no_changed_byte_of_a_npy_header_gives_a_foreign_error(npy):
    path = npy([[0, 2]])
    data, refused = path.read_bytes(), 0
    for at in range(6, 72):
        for byte in b"\0(,b9\xff":
            path.write_bytes(data[:at] + bytes([byte]) + data[at + 1 :])
            try:
                assert Board.load(path, size=(2, 3)) == BOARD
            except BoardError:
                refused += 1
    assert refused > 300


def test_damaged_parquet_is_refused(tmp_path):
    arrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    table, path = arrow.table({"row": [111, 222], "col": [444, 555]}), tmp_path / "mines.parquet"
    options = {"write_page_checksum": True, "store_schema": False, "write_statistics": False}
    parquet.write_table(table, path, compression="none", **options)
    data = path.read_bytes()
    other_number = data.replace((444).to_bytes(8, "little"), (445).to_bytes(8, "little"))
    for damaged in (
        other_number,
        data.replace(b"\x03col", b"\x03co\xec"),
        data + data,
        data + b"\n" + data,
    ):
        path.write_bytes(damaged)
        with pytest.raises(FormatError, match="Parquet"):
            Board.load(path, size=(999, 999))
