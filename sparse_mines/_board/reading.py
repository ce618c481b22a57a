"""The part of `Board` that only looks."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from .._base.checks import (
    as_array_rect,
    as_bool,
    as_cell_in,
    as_fields,
    as_int_in,
    as_part,
    as_rect,
    check_size,
    refuse_many,
    wrong_type,
)
from .._base.codes import SYMBOL_OF
from .._base.geometry import Codes, Points, Rect
from .._game.game import Game
from .._game.move import Move
from .._game.position import Position
from .._queries import view
from .._queries.frontier import frontier
from .._queries.overview import overview
from .._queries.stats import Opening, Stats, openings, stats
from .._render import picture
from .._sets.given import Cells, as_any_points
from .._sets.region import Region, as_region
from .._sets.union import union
from .views import Flags, Mines, Revealed

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_DENSE_CELLS = 10**8  # 800 MB of lists; each list costs about ten cells more


class State(StrEnum):
    """How a game stands. Each equals its string.

    >>> Board(9, 9).state == State.PLAYING == "playing"
    True
    """

    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class Reading:
    _game: Game

    @property
    def _position(self) -> Position:
        return self._game.position

    @property
    def bounds(self) -> Rect:
        """Every cell of the board."""
        return self._position.bounds

    @property
    def seed(self) -> int | None:
        """The seed that made the mines; None if they were given."""
        return self._position.field.seed

    @property
    def density(self) -> float | None:
        """Each cell's chance to be a mine; None if the mines are listed."""
        return self._position.field.density

    @property
    def state(self) -> State:
        """Lost once a mine has exploded, otherwise won once every safe cell is revealed."""
        with self._game.lock:
            if self._position.revealed.exploded_count:
                return State.LOST
            return State.WON if self._position.is_over() else State.PLAYING

    @property
    def mines(self) -> Mines:
        """The mines: `in` and `.within(rect)`; also `len` and iteration where they are listed."""
        return Mines(self._game)

    @property
    def flags(self) -> Flags:
        """A read-only live set of the flagged cells."""
        return Flags(self._game)

    @property
    def revealed(self) -> Revealed:
        """A read-only live mapping from each revealed cell to its symbol."""
        return Revealed(self._game)

    @property
    def revealed_count(self) -> int:
        """The size of `revealed`, also past `sys.maxsize`."""
        with self._game.lock:
            return self._position.revealed.count

    @property
    def pending(self) -> Region:
        """The hidden cells that an unfinished flood has still to enter. Built on each use."""
        with self._game.lock:
            return as_region(union(self._position.pending.pieces()))

    @property
    def pending_count(self) -> int:
        """The area of `pending`, found without building it."""
        with self._game.lock:
            return sum(piece.area() for piece in self._position.pending.pieces())

    def __getitem__(self, cell: Sequence[int]) -> str:
        """What a player sees: `E` for any hidden cell, else `F`, `B`, `1` to `8` or `X`.

        Raises `OutOfBoundsError` off the board. For many cells, `at` and `view` are far quicker.

        >>> Board.from_dense(["1M"])[0, 1]
        'E'
        """
        if type(cell) is tuple and len(cell) == 2:
            row, col = self._position.as_cell(cell[0], cell[1], "Board.at")
        else:
            refuse_many(cell, "Board.at")
            row, col = as_cell_in(cell, "cell", self.bounds)
        with self._game.lock:
            return SYMBOL_OF[self._position.code(row, col)]

    __iter__ = None  # or Python would iterate by calling board[0], board[1], ...

    def hidden(self, rect: Sequence[int] | None = None) -> Region:
        """The cells of `rect`, or of the board, that are not revealed: mines and flags included.

        The cost follows the outline of what is revealed there, and the mines in it. Raises
        `TooLargeError` past the limit of a `Region`.

        >>> Board.from_dense(["B1ME"]).hidden()
        Region([(0, 2, 1, 2)])
        """
        part = as_part(rect, self.bounds)
        with self._game.lock:
            return as_region(view.hidden(self._position, part))

    def frontier(self, rect: Sequence[int] | None = None) -> Points:
        """Row, column and count of each digit that touches a hidden, unflagged cell, as `(k, 3)`.

        The cost follows the mines beside what is revealed in `rect`. Raises `TooLargeError` past
        10**8 digits.

        >>> Board.from_dense(["B1ME"]).frontier().tolist()
        [[0, 1, 1]]
        """
        part = as_part(rect, self.bounds)
        with self._game.lock:
            return frontier(self._position, part)

    def view(self, rect: Sequence[int] | None = None) -> Codes:
        """A `uint8` array of `Cell` codes with exactly the shape of `rect`, or of the board.

        It costs a few passes over that array. Raises `TooLargeError` past 2**30 cells.

        >>> Board.from_dense(["1M"]).view((0, 0, 1, 3))
        array([[  1, 255, 254]], dtype=uint8)
        """
        whole = as_array_rect(rect, self.bounds, "a view")
        with self._game.lock:
            return view.view(self._position, whole)

    def at(self, cells: Cells) -> Codes:
        """The codes of `view` for many cells, in the order asked, at the cost of sorting them.

        >>> Board.from_dense(["1M"]).at([(0, 1), (9, 9), (0, 0)])
        array([255, 254,   1], dtype=uint8)
        """
        if isinstance(cells, Rect):
            raise wrong_type("cells", "(row, col) pairs", cells, "`view` takes a rectangle")
        points = as_any_points(cells, "board[row, col]")
        with self._game.lock:
            return view.at(self._position, points)

    def changes(self, move: Move) -> Points:
        """Row, column and present code of each cell that a move opened, flagged or unflagged.

        That keeps a client's copy of the board true after a move, an undo or a redo. The cost
        follows the cells; past 10**8 of them it raises `TooLargeError`.

        >>> board = Board(1, 3, [(0, 2)])
        >>> board.changes(board.reveal(0, 0)).tolist(), board.changes(board.undo()).tolist()
        ([[0, 0, 0], [0, 1, 1]], [[0, 0, 255], [0, 1, 255]])
        """
        if not isinstance(move, Move):
            raise wrong_type("move", "a Move", move, "Board.at takes cells" * (move is not None))
        cells = move._touched()
        return np.column_stack([cells, self.at(cells)])

    def overview(self, rect: Sequence[int] | None, shape: Sequence[int]) -> NDArray[np.float32]:
        """The share of each bin's cells that are revealed, as `float32`: the board from afar.

        The cost follows the bins, and the mines and outline of what is revealed in `rect`.

        Args:
            rect: None is the whole board. Cells off the board count as not revealed.
            shape: How many bins down and across. Bin `i` of `n` starts at row
                `top + i * height // n`, and likewise for columns.

        Raises:
            BoardError: `shape` is larger than `rect`.
            TooLargeError: It has over 2**26 bins.

        >>> Board.from_dense(["BB1M"]).overview((0, 0, 1, 4), (1, 2))
        array([[1. , 0.5]], dtype=float32)
        """
        whole = self.bounds if rect is None else as_rect(rect)
        rows, cols = as_fields(shape, "shape", ("rows", "cols"))
        bins = as_int_in(rows, "the rows of shape", 0), as_int_in(cols, "the columns of shape", 0)
        with self._game.lock:
            return overview(self._position, whole, bins)

    def to_dense(self, rect: Sequence[int] | None = None) -> list[list[str]]:
        """Rows of dense symbols, with hidden mines shown as `M` and flags left out.

        Raises `TooLargeError` past 10**8 cells or 10**7 rows.

        >>> Board(1, 3, [(0, 2)]).to_dense()
        [['E', 'E', 'M']]
        """
        part = as_part(rect, self.bounds)
        check_size(part, MAX_DENSE_CELLS, "a dense grid", MAX_DENSE_CELLS // 10)
        with self._game.lock:
            return list(map(list, view.text_rows(self._position, part, dense=True)))

    def stats(self) -> Stats:
        """The openings and the 3BV of the layout, whatever has been played.

        The cost follows the mines. If they come from a density, it raises `TypeError`.

        >>> Board(3, 5, [(1, 2)]).stats()
        Stats(openings=2, bbbv=4)
        """
        return stats(self._position.field)

    def openings(self) -> list[Opening]:
        """Each connected blank area of the layout, sorted by its first cell. Otherwise as `stats`.

        >>> Board(3, 5, [(1, 2)]).openings()[1]
        Opening(at=(0, 4), blanks=3, bounds=Rect(top=0, left=4, height=3, width=1))
        """
        return openings(self._position.field)

    def image(
        self, rect: Sequence[int] | None = None, *, size: int = 1024, show_mines: bool = False
    ) -> Image:
        """A Pillow picture, with the `image` extra. It costs its pixels and the mines in it.

        It shows classic tiles while a cell has 8 to 32 pixels, then flat colours. Further out, a
        pixel stands for many cells and is dark if even one is hidden. A notebook shows it at size
        640.

        Args:
            rect: By default the board; of an infinite one, the part that has been played.
            size: The longer side at most. Past 8192 it raises `TooLargeError`.
            show_mines: Whether to give the hidden mines away.

        >>> Board(9, 18).image().size
        (576, 288)
        """
        show_mines = as_bool(show_mines, "show_mines")
        with self._game.lock:
            part = (
                picture.default_rect(self._position) if rect is None else as_part(rect, self.bounds)
            )
            return picture.draw(self._position, part, size, show_mines)
