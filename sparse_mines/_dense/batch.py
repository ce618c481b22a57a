# cython: binding=True, cdivision=True
"""`reveal_boards`: one click on each of many grids, in loops that release the GIL."""

from __future__ import annotations

from collections.abc import Set
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sparse_mines._base.checks import as_cell, outside, wrong_type
from sparse_mines._base.codes import DENSE_SYMBOLS, Cell
from sparse_mines._base.errors import BoardError
from sparse_mines._base.geometry import Codes, Point, Points, Rect
from sparse_mines._dense.arrays import TextGrid, symbol_byte
from sparse_mines._dense.checks import as_writable
from sparse_mines._dense.lists import LETTER_OF_COUNT
from sparse_mines._sets.given import as_any_points
from sparse_mines._sets.spanned import Spanned

try:
    import cython
except ImportError:
    from sparse_mines._kernel import stand_in as cython

# What a byte of a grid means, as bits. The sum of nine cells has their mines in its low four.
MINE, SAFE_AND_HIDDEN, EXPLODED, NO_SYMBOL = 1, 16, 32, 64
_BITS_OF = {"M": MINE, "X": MINE | EXPLODED, "E": SAFE_AND_HIDDEN}
BITS = memoryview(
    bytes([_BITS_OF.get(chr(n), 0) if chr(n) in DENSE_SYMBOLS else NO_SYMBOL for n in range(256)])
)
LETTERS = memoryview(LETTER_OF_COUNT)
EXPLODED_CODE = Cell.EXPLODED.value


class Outcomes(NamedTuple):
    """What `reveal_boards` did. Each array has one value for each board.

    >>> reveal_boards(np.array([[["E", "M"]]]), [(0, 1)])
    Outcomes(count=array([1]), exploded=array([ True]), won=array([False]))
    """

    count: NDArray[np.int64]  # type: ignore[assignment]
    """How many cells changed: 0 for a click on a revealed cell, and 1 for a mine."""

    exploded: NDArray[np.bool_]
    """Whether this click hit a mine."""

    won: NDArray[np.bool_]
    """Whether no `E` and no `X` is left."""


def reveal_boards(boards: NDArray[Any], clicks: Any, *, view: Codes | None = None) -> Outcomes:
    """Play one click on each of many grids, in place, as `reveal_board` would.

    It releases the GIL, so threads can each take a slice of one batch. Beyond its result, it needs
    room only for one board at a time.

    Args:
        boards: An `(n, rows, cols)` array of `bytes` or `str`, with any strides.
        clicks: An `(n, 2)` array, or `n` pairs: the row and column for each board.
        view: Your `uint8` array in the shape of `boards`. Each cell that changes gets its `Cell`
            code there, so it shows what a player sees and no hidden mine.

    Raises:
        BoardError: A symbol is unknown, or a click is off its grid (`OutOfBoundsError`). It names
            the board, and no board changes.

    >>> boards = np.array([[list("EEM")], [list("MEE")]], "S1")
    >>> reveal_boards(boards, [(0, 0), (0, 1)]).won, boards.tobytes()
    (array([ True, False]), b'B1MM1E')
    """
    boards = _as_boards(boards)
    points = _as_clicks(clicks, len(boards))
    if view is not None:
        view = _as_view(view, boards)
    items = boards[..., None].view(np.uint8)
    batch = _Batch(items[..., symbol_byte(boards.dtype)], points, view)
    bad = batch.first_bad_board()
    # Every symbol is one byte that is not zero, so any more of those belong to longer strings.
    if bad < 0 and boards.itemsize > 1 and np.count_nonzero(items) > boards.size:
        bad = next(i for i, item in enumerate(items) if np.count_nonzero(item) > boards[i].size)
    if bad >= 0:
        given = clicks if isinstance(clicks, (list, tuple, np.ndarray)) else points
        _refuse(boards[bad], as_cell(given[bad], "click"), bad)
    return batch.play()


def _as_boards(boards: Any) -> NDArray[Any]:
    if not isinstance(boards, np.ndarray):
        raise wrong_type("boards", "a NumPy array", boards, "reveal_board takes one list of rows")
    if boards.dtype.kind not in "SU":
        raise TypeError(f"boards must hold bytes or str such as 'E' and 'M', not {boards.dtype}")
    if boards.ndim != 3 or 0 in boards.shape[1:]:
        raise BoardError(f"boards must have shape (n, rows, cols) with cells, not {boards.shape}")
    return as_writable(boards, "boards")


def _as_clicks(clicks: Any, count: int) -> Points:
    if isinstance(clicks, (Set, Spanned)):
        raise wrong_type("clicks", "in the order of the boards", clicks)
    try:
        points = as_any_points(clicks, "reveal_board")
    except (TypeError, BoardError):
        if isinstance(clicks, np.ndarray) and clicks.shape[1:] != (2,):
            wanted = f"({count}, 2), a row and a column for each board"
            raise BoardError(f"clicks must have shape {wanted}, not {clicks.shape}") from None
        for number, click in enumerate(clicks if isinstance(clicks, (list, tuple)) else ()):
            as_cell(click, f"the click on board {number}")
        raise
    if len(points) != count:
        raise BoardError(f"there are {count:,} boards but {len(points):,} clicks; each needs one")
    return points


def _as_view(view: Any, boards: NDArray[Any]) -> Codes:
    if not isinstance(view, np.ndarray) or view.dtype != np.uint8:
        raise wrong_type("view", "a NumPy array of uint8", getattr(view, "dtype", view))
    if view.shape != boards.shape:
        raise BoardError(f"view has shape {view.shape}, but boards has {boards.shape}")
    if np.shares_memory(view, boards):
        raise BoardError("view shares memory with boards, so it would overwrite their symbols")
    return as_writable(view, "view")


def _refuse(board: NDArray[Any], cell: Point, number: int) -> None:
    """Raise the error for a board whose click or one of whose cells is bad."""
    bounds = Rect(0, 0, *board.shape)
    if not bounds.contains(*cell):
        raise outside(f"board {number}: click", cell, bounds, "the grid")
    try:
        grid = TextGrid(board)
        grid.check_all()
    except BoardError as error:
        raise BoardError(f"board {number}: {error}") from None
    raise BoardError(f"board {number} changed while it was being checked")


class _Batch:
    """Each board is played on a copy with a border round it, so the BFS never asks about edges."""

    def __init__(self, letters: Codes, clicks: Points, view: Codes | None) -> None:
        self.letters, self.clicks = letters.data, clicks.data
        self.has_view, self.view = view is not None, (letters if view is None else view).data
        self.count, self.rows, self.cols = letters.shape
        self.pitch = self.cols + 2
        room = (self.rows + 2) * self.pitch if self.count else 0
        self.cells, self.queue = np.zeros(room, np.uint8).data, np.empty(room, np.intp).data

    def first_bad_board(self) -> int:
        """The first with an unknown symbol or a click off the grid, or else -1."""
        with cython.nogil:
            for board in range(self.count):
                found = 0
                for row in range(self.rows):
                    for col in range(self.cols):
                        found |= BITS[self.letters[board, row, col]]
                if found & NO_SYMBOL or self.clicked_place(board) < 0:
                    return board
        return -1

    def clicked_place(self, board: int) -> int:
        """Where the click lies in the copy, or -1 if it is off the grid."""
        row, col = self.clicks[board, 0], self.clicks[board, 1]
        is_inside = 0 <= row < self.rows and 0 <= col < self.cols
        return (row + 1) * self.pitch + col + 1 if is_inside else -1

    def play(self) -> Outcomes:
        no_board = np.zeros(self.count, np.bool_)
        result = Outcomes(np.zeros(self.count, np.int64), exploded=no_board, won=no_board.copy())
        counts = result.count.data
        exploded, won = result.exploded.view(np.uint8).data, result.won.view(np.uint8).data
        with cython.nogil:
            for board in range(self.count):
                unfinished, place = self.copy_in(board), max(self.clicked_place(board), 0)
                if self.cells[place] == MINE:
                    self.show(board, place, EXPLODED_CODE)
                    counts[board] = exploded[board] = 1
                    continue
                if self.cells[place] == SAFE_AND_HIDDEN:
                    counts[board] = self.flood(board, place)
                won[board] = counts[board] == unfinished
        return result

    def copy_in(self, board: int) -> int:
        """Returns how many of its cells are `E` or `X`."""
        unfinished = 0
        for row in range(self.rows):
            start = (row + 1) * self.pitch + 1
            for col in range(self.cols):
                bits = BITS[self.letters[board, row, col]]
                self.cells[start + col] = bits
                unfinished += bits > MINE
        return unfinished

    def flood(self, board: int, start: int) -> int:
        """The BFS from a hidden, safe cell. Returns how many cells it revealed."""
        self.queue[0], self.cells[start] = start, 0
        done, queued = 0, 1
        while done < queued:
            place, total = self.queue[done], 0
            for down in range(-1, 2):
                for across in range(-1, 2):
                    total += self.cells[place + down * self.pitch + across]
            self.show(board, place, total & 15)
            done += 1
            if total & 15 or not total:  # It is a digit, or nothing round it is still hidden.
                continue
            for down in range(-1, 2):
                for across in range(-1, 2):
                    # A blank's neighbours are all safe, so each is revealed from now on.
                    near = self.queue[queued] = place + down * self.pitch + across
                    queued += self.cells[near] == SAFE_AND_HIDDEN
                    self.cells[near] = 0
        return done

    def show(self, board: int, place: int, code: int) -> None:
        row = place // self.pitch
        col = place - row * self.pitch
        self.letters[board, row - 1, col - 1] = LETTERS[code]
        if self.has_view:
            self.view[board, row - 1, col - 1] = code
