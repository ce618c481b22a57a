"""The forms in which many cells can be given, to every call that takes them."""

from uuid import uuid4

import numpy as np
import pytest

from sparse_mines import Board, BoardError, OutOfBoundsError, Region, TooLargeError

FAR = 10**18 - 1
CELLS = [(FAR, 3), (0, 1), (-5, FAR), (0, 1)]
ROWS, COLS = map(list, zip(*CELLS, strict=True))
COLUMNS = {"note": list("abcd"), "col": COLS, "row": ROWS}


def table(library, columns):
    module = pytest.importorskip(library)
    return (module.table if library == "pyarrow" else module.DataFrame)(columns)


FORMS = {
    "pairs": lambda: CELLS,
    "iterator": lambda: iter(CELLS),
    "array": lambda: np.array(CELLS),
    "columns first": lambda: np.array([ROWS, COLS]).T,
    "big-endian": lambda: np.array(CELLS, ">i8"),
    "objects": lambda: np.array(CELLS, object),
    "records": lambda: np.rec.fromarrays([COLS, ROWS], names="col,row"),
    "dict": lambda: COLUMNS,
    "pandas": lambda: table("pandas", COLUMNS).set_index("note"),
    "nullable": lambda: table("pandas", COLUMNS).convert_dtypes(),
    "polars": lambda: table("polars", COLUMNS),
    "arrow": lambda: table("pyarrow", COLUMNS),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_every_form_means_the_same_cells(form):
    assert list(Board.infinite(form()).mines) == sorted(set(CELLS))
    assert Region.from_cells(form()).to_array().tolist() == sorted(map(list, set(CELLS)))
    board = Board.infinite([(0, 1)])
    board.flag(FAR, 3)
    assert board.at(form()).tolist() == [10, 255, 255, 255]
    assert board.mines.contains(form()).tolist() == [False, True, False, True]
    assert Region([(-9, 2, 9, FAR)]).contains(form()).tolist() == [False, False, True, False]
    assert board.flag_many(form()) and board.flags == set(CELLS)
    assert board.unflag_many(form()) and not board.flags


@pytest.mark.parametrize("library", ["pandas", "polars", "pyarrow"])
def test_a_table_is_never_guessed_at(library):
    for columns, error, words in [
        ({"a": [1], "b": [2]}, BoardError, "`row`"),
        ({"row": [1, None], "col": [2, 3]}, TypeError, "missing"),
        ({"row": [1.5], "col": [2]}, TypeError, "integers"),
        ({"row": [True], "col": [2]}, TypeError, "integers"),
        ({"row": ["1"], "col": [2]}, TypeError, "integer"),
    ]:
        with pytest.raises(error, match=words):
            Board(9, 9, table(library, columns))
    assert not Board(9, 9, table(library, {"row": [], "col": []})).mines


def test_cells_past_any_integer_type_are_simply_off_the_board():
    cells = [(10**30, 0), (0, 0), (0, -(2**64)), (2**63 - 1, -(2**63))]
    board = Board.infinite([(0, 0)])
    assert board.at(cells).tolist() == [254, 255, 254, 254]
    assert board.mines.contains(cells).tolist() == [False, True, False, False]
    assert board.at(np.array([[2**64 - 1, 0]], np.uint64)).tolist() == [254]
    with pytest.raises(OutOfBoundsError, match=str(10**30)):
        board.flag_many(cells)


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda board: Board(3, 3, np.eye(3, dtype=bool)), "from_mask"),
        (lambda board: Board(3, 3, np.eye(3, dtype=int)), "from_mask"),
        (lambda board: Board.from_dense(np.eye(3)), "from_mask"),
        (lambda board: Board.from_mask([["E", "M"]]), "from_dense"),
        (lambda board: Board.from_mask([1, 2]), r"Board\(rows"),
        (lambda board: Board.from_mask(np.rec.fromarrays([[1], [2]], names="row,col")), "table"),
        (lambda board: board.at({"row": np.ma.masked_all(1, int), "col": [1]}), "masked"),
        (lambda board: board.reveal([1, 2], [3, 4]), "reveal_many"),
        (lambda board: board.flag(np.arange(2), np.arange(2)), "flag_many"),
        (lambda board: board.reveal_many((1, 2)), "use reveal"),
        (lambda board: board.unflag_many(np.array([1, 2])), "use unflag"),
        (lambda board: board.reveal_many(np.nonzero(np.eye(3))), "column_stack"),
        (lambda board: board.reveal_many(np.ones((4, 3), int)), r"\[:, :2\]"),
        (lambda board: board[[(1, 2), (3, 4)]], r"Board\.at"),
        (lambda board: board.at((1, 2)), r"board\[row, col\]"),
        (lambda board: board.at(board.bounds), "view"),
        (lambda board: np.ones((5, 2), int) in board.mines, "contains"),
        (lambda board: board.mines.contains((1, 2)), "`in`"),
        (lambda board: board.changes([(1, 2)]), r"Board\.at"),
    ],
)
def test_the_wrong_shape_names_the_call_that_takes_it(call, advice):
    board = Board(9, 9, [(4, 4)])
    with pytest.raises((TypeError, BoardError), match=advice):
        call(board)
    assert board == Board(9, 9, [(4, 4)])


def test_a_tuple_of_pairs_is_no_member():
    board = Board(9, 9, [(1, 2), (3, 4)])
    assert ((1, 2), (3, 4)) not in board.mines and board.revealed.get(((1, 2), (3, 4))) is None


def test_too_many_cells_are_refused_before_they_are_listed():
    board = Board(10**9, 10**9)
    for call in (
        board.hidden().to_array,
        lambda: board.flag_many(board.hidden()),
        lambda: board.changes(board.reveal(0, 0)),
        lambda: board.overview(None, (10**5, 10**5)),
    ):
        with pytest.raises(TooLargeError):
            call()


@pytest.mark.parametrize("count", [0, 1, 2, 3])
def test_the_rows_and_columns_of_nonzero_are_no_pairs(count):
    mask = np.diag(np.arange(3) < count)
    with pytest.raises(BoardError, match="argwhere"):
        Board(3, 3, np.nonzero(mask))
    assert Board(3, 3, list(np.argwhere(mask))) == Board.from_mask(mask)


def in_netcdf(array):
    # A dataset stays open until the garbage collector finds it, and its name is taken until then.
    file = pytest.importorskip("netCDF4").Dataset(f"{uuid4()}.nc", "w", diskless=True)
    file.createDimension("n", 2)
    file.createVariable("mines", "i2", ("n", "n"), fill_value=1)[:] = array
    return file["mines"]


def in_dask(array):
    return pytest.importorskip("dask.array").from_array(array, asarray=False)


@pytest.mark.parametrize("wrap", [np.ma.array, list, in_netcdf, in_dask])
@pytest.mark.parametrize("make", [Board.from_mask, lambda cells: Board(9, 9, cells)])
def test_a_masked_entry_is_refused_whatever_holds_it(wrap, make):
    with pytest.raises((BoardError, TypeError), match=r"(?i)masked"):
        make(wrap(np.ma.masked_equal([[0, 2], [0, 7]], 7)))
    assert make(in_dask(np.ma.array([[0, 2], [0, 7]]))) == make([[0, 2], [0, 7]])


def test_a_null_in_an_arrow_dictionary_is_refused():
    column = pytest.importorskip("pyarrow").array([1, None, 3]).dictionary_encode()
    with pytest.raises(TypeError, match="missing"):
        Board(5, 5, table("pyarrow", {"row": column, "col": [1, 2, 3]}))
    with pytest.raises(TypeError, match="missing"):
        Board.from_mask(table("pyarrow", {"a": column, "b": [0, 0, 0]}))


@pytest.mark.parametrize("mine", [True, 1, 0.5])
def test_a_mask_of_nullable_types_is_read_unless_it_has_a_null(mine):
    frame = table("pandas", {"a": [False, False], "b": [mine, type(mine)()]}).convert_dtypes()
    assert Board.from_mask(frame) == Board(2, 2, [(0, 1)])
    frame.loc[1, "b"] = None
    with pytest.raises(TypeError, match="missing"):
        Board.from_mask(frame)


@pytest.mark.parametrize("usemask", [False, True])
def test_the_records_of_genfromtxt(usemask):
    def records(*lines):
        lines = ["row,col,depth", *lines]
        return np.genfromtxt(lines, int, delimiter=",", names=True, usemask=usemask)

    assert list(Board(3, 3, records("0,1,", "2,2,5")).mines) == [(0, 1), (2, 2)]
    assert list(Board(3, 3, records("0,1,5")).mines) == [(0, 1)]
    with pytest.raises(BoardError, match="masked" if usemask else "outside"):
        Board(3, 3, records("0,,5", "2,2,5"))
