"""`Board`: the public face of the engine. It checks arguments and hands the work on."""

from __future__ import annotations

import copy
import io
from collections.abc import Iterable, Sequence
from enum import StrEnum
from types import EllipsisType
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from numpy.typing import NDArray

from .. import _queries
from .._base.checks import (
    as_array_rect,
    as_bool,
    as_cell_in,
    as_fields,
    as_int,
    as_int_in,
    as_part,
    as_rect,
    check_size,
    outside,
)
from .._base.errors import BoardError, GameOverError
from .._base.files import PathLike, as_path, replacing
from .._base.geometry import INFINITE, Codes, Point, Points, Rect, cells_of, square
from .._formats import load
from .._formats.saved import columns, replay
from .._game import rules, setup
from .._game.history import History, moves_of
from .._game.move import Kind, Move
from .._game.position import Position
from .._kernel.spans import from_rect
from .._mines.listed import ListedMines
from .._mines.seeded import SeededMines
from .._queries import Stats
from .._render import position as picture
from .._sets.region import Region, as_region
from .views import Flags, Mines, Revealed

if TYPE_CHECKING:
    from PIL.Image import Image

Cells: TypeAlias = Iterable[Sequence[int]] | NDArray[Any]

MAX_DENSE_CELLS = 10**8  # 800 MB of lists; each list costs about ten cells more
_SHOWN = (40, 80)  # the rows and columns that `str` prints at most


class State(StrEnum):
    """How a game stands."""

    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class Board:
    """A game of Minesweeper whose cost follows its mines and moves, never its area.

    Once the game is over, a reveal or chord that would change it raises `GameOverError` unless
    `keep_playing` is true. `history` is how many moves can be undone; None means all.

    >>> board = Board(10**9, 10**9, [(1, 1), (500, 500)])
    >>> board.reveal(9, 9)
    Move(kind='reveal', at=(9, 9), count=999999999999999995)
    >>> board[2, 2], board[0, 0], board.state
    ('1', 'E', <State.PLAYING: 'playing'>)
    """

    def __init__(
        self,
        rows: int,
        cols: int,
        mines: Cells = (),
        *,
        keep_playing: bool = False,
        history: int | None = None,
    ) -> None:
        position = Position(setup.listed(setup.finite(rows, cols), mines))
        self._adopt(History(position, _as_limit(history)), keep_playing)

    def _adopt(self, history: History, keep_playing: bool) -> Self:
        self._history = history
        self._position = history.position
        self.keep_playing = keep_playing
        return self

    @classmethod
    def _start(cls, position: Position, keep_playing: bool, history: int | None) -> Self:
        return cls.__new__(cls)._adopt(History(position, _as_limit(history)), keep_playing)

    @classmethod
    def random(
        cls,
        rows: int,
        cols: int,
        count: int,
        *,
        seed: int | None = None,
        safe: Sequence[int] | None = None,
        keep_playing: bool = False,
        history: int | None = None,
    ) -> Self:
        """A board with exactly `count` mines, placed uniformly but not on or next to `safe`.

        >>> list(Board.random(9, 9, 3, seed=1).mines)
        [(0, 5), (1, 4), (7, 1)]
        """
        field = setup.random(setup.finite(rows, cols), count, seed, safe)
        return cls._start(Position(field), keep_playing, history)

    @classmethod
    def seeded(
        cls,
        rows: int,
        cols: int,
        density: float,
        *,
        seed: int | None = None,
        safe: Sequence[int] | None = None,
        keep_playing: bool = False,
        history: int | None = None,
    ) -> Self:
        """A board on which each cell is a mine with chance `density`, made when it is needed."""
        field = setup.seeded(setup.finite(rows, cols), density, seed, safe)
        return cls._start(Position(field), keep_playing, history)

    @classmethod
    def infinite(
        cls,
        mines: Cells | None = None,
        *,
        density: float | None = None,
        seed: int | None = None,
        safe: Sequence[int] | None = None,
        keep_playing: bool = False,
        history: int | None = None,
    ) -> Self:
        """A board from -10**18 up to 10**18 both ways, with listed mines or a density.

        >>> world = Board.infinite([(-1, -1)])
        >>> world.reveal(0, 0).count, world[0, 0]
        (1, '1')
        """
        field = setup.infinite(mines, density, seed, safe)
        return cls._start(Position(field), keep_playing, history)

    @classmethod
    def from_dense(
        cls,
        grid: Sequence[Sequence[str]],
        *,
        keep_playing: bool = False,
        history: int | None = None,
    ) -> Self:
        """A board from rows of `E M B 1-8 X`. `B` and digits say only that a cell is revealed.

        >>> print(Board.from_dense(["BEM", "BEE"]))
        BEE
        BEE
        """
        return cls._start(setup.from_dense(grid), keep_playing, history)

    @classmethod
    def load(
        cls,
        path: PathLike,
        *,
        size: Sequence[int] | None = None,
        keep_playing: bool | None = None,
        history: int | EllipsisType | None = ...,
    ) -> Self:
        """A saved game, a grid as text, CSV, JSON or a Python list, a list of mines, or MBF.

        A list of mines needs `size=(rows, cols)`. `keep_playing` and `history` default to what
        was saved.
        """
        bounds = None if size is None else setup.finite(*as_fields(size, "size", ("rows", "cols")))
        game, kept_playing = load.load(as_path(path), bounds)
        if history is not ...:
            game = game.limited(_as_limit(history))
        return cls.__new__(cls)._adopt(game, kept_playing if keep_playing is None else keep_playing)

    # Moves

    def reveal(self, row: int, col: int, *, within: Sequence[int] | None = None) -> Move:
        """Click a cell. With `within`, the flood stops at that rectangle and leaves `pending`."""
        position, cell = self._position, self._cell(row, col)
        limit = position.bounds if within is None else self._limit(within, [cell])
        if position.is_revealed(cell) or cell in position.flags:
            return Move("reveal", cell)
        return self._click("reveal", cell, [cell], limit)

    def chord(self, row: int, col: int, *, within: Sequence[int] | None = None) -> Move:
        """Click round a revealed cell whose number matches its flags and exploded mines."""
        cell, limit = self._cell(row, col), self.bounds
        if within is not None:
            limit = self._limit(within, [cell, *cells_of(square(*cell, 1).clip(limit))])
        clicks = rules.chord_clicks(self._position, cell)
        return self._click("chord", cell, clicks, limit) if clicks else Move("chord", cell)

    def flag(self, row: int, col: int) -> Move:
        """Flag a hidden cell. No click or flood enters it."""
        return self._history.play(rules.flag(self._position, self._cell(row, col)))

    def unflag(self, row: int, col: int) -> Move:
        """Take a flag away. A flood that it stopped does not start again."""
        return self._history.play(rules.unflag(self._position, self._cell(row, col)))

    def resume(self, within: Sequence[int] | None = None) -> Move:
        """Flood on from the pending cells inside `within`, or from all of them.

        >>> board = Board(1, 100)
        >>> board.reveal(0, 0, within=(0, 0, 1, 10)).complete, board.pending
        (False, Region([(0, 10, 1, 1)]))
        >>> board.resume().count
        90
        """
        return self._history.play(
            rules.resume(self._position, as_part(within, self.bounds, "within"))
        )

    def undo(self) -> Move | None:
        """Take back the last move and the resumes after it. Returns them as one move, or None."""
        return self._history.undo()

    def redo(self) -> Move | None:
        """Make again what the last `undo` took back. Returns that move, or None."""
        return self._history.redo()

    def _cell(self, row: int, col: int) -> Point:
        if type(row) is int and type(col) is int and self._position.bounds.contains(row, col):
            return row, col
        return as_cell_in((as_int(row, "row"), as_int(col, "col")), "cell", self.bounds)

    def _limit(self, within: Sequence[int], needed: list[Point]) -> Rect:
        rect = as_rect(within, "within")
        for cell in needed:
            if not rect.contains(*cell):
                raise outside("cell", cell, rect, "`within`")
        return rect.clip(self.bounds)

    def _click(self, kind: Kind, at: Point, clicks: list[Point], limit: Rect) -> Move:
        if not self._keep_playing and self._position.is_over():
            raise GameOverError(
                f"cannot {kind} {at}: the game is {self.state}; undo, or set keep_playing"
            )
        return self._history.play(rules.click(self._position, kind, at, clicks, limit))

    # Reading

    @property
    def keep_playing(self) -> bool:
        """Whether reveals and chords go on after the game is won or lost. Writable."""
        return self._keep_playing

    @keep_playing.setter
    def keep_playing(self, value: bool) -> None:
        self._keep_playing = as_bool(value, "keep_playing")

    @property
    def history(self) -> int | None:
        """How many moves are kept for `undo`; None means all."""
        return self._history.limit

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
        field = self._position.field
        return field.density if isinstance(field, SeededMines) else None

    @property
    def state(self) -> State:
        """Lost once a mine has exploded, otherwise won once every safe cell is revealed."""
        if self._position.exploded_count:
            return State.LOST
        return State.WON if self._position.is_over() else State.PLAYING

    @property
    def mines(self) -> Mines:
        """The mines: `in` and `.within(rect)`; also `len` and iteration where they are listed."""
        return Mines(self._position)

    @property
    def flags(self) -> Flags:
        """A read-only live set of the flagged cells."""
        return Flags(self._position)

    @property
    def revealed(self) -> Revealed:
        """A read-only live mapping from each revealed cell to its symbol."""
        return Revealed(self._position)

    @property
    def revealed_count(self) -> int:
        """The size of `revealed`, also past `sys.maxsize`."""
        return self._position.revealed_count

    @property
    def pending(self) -> Region:
        """The hidden cells that an unfinished flood has still to enter. Built on each use."""
        return as_region(self._position.pending.joined())

    def __getitem__(self, cell: Sequence[int]) -> str:
        """What a player sees: `E` for any hidden cell, else `F`, `B`, `1` to `8` or `X`."""
        if type(cell) is tuple and len(cell) == 2:
            return self._position.symbol(self._cell(*cell))
        return self._position.symbol(as_cell_in(cell, "cell", self.bounds))

    __iter__ = None  # or Python would iterate by calling board[0], board[1], ...

    def hidden(self, rect: Sequence[int] | None = None) -> Region:
        """The cells that are not revealed, mines and flags included."""
        part = as_part(rect, self.bounds)
        return as_region(from_rect(part) - self._position.revealed(part))

    def frontier(self, rect: Sequence[int] | None = None) -> Points:
        """Sorted rows of (row, col, count) for the digits that touch a hidden, unflagged cell."""
        return _queries.frontier(self._position, as_part(rect, self.bounds))

    def view(self, rect: Sequence[int] | None = None) -> Codes:
        """A `uint8` array of `Cell` codes with exactly the shape of `rect`.

        >>> Board.from_dense(["1M"]).view((0, 0, 1, 3))
        array([[  1, 255, 254]], dtype=uint8)
        """
        return _queries.view(self._position, as_array_rect(rect, self.bounds, "a view"))

    def to_dense(self, rect: Sequence[int] | None = None) -> list[list[str]]:
        """Rows of dense symbols, with hidden mines shown as `M` and flags left out."""
        part = as_part(rect, self.bounds)
        check_size(part, MAX_DENSE_CELLS, "a dense grid", MAX_DENSE_CELLS // 10)
        return _queries.to_dense(self._position, part)

    def stats(self) -> Stats:
        """The openings and the 3BV of the layout, whatever has been played. Needs listed mines.

        >>> Board(3, 5, [(1, 2)]).stats()
        Stats(openings=2, bbbv=4)
        """
        field = self._position.field
        if not isinstance(field, ListedMines):
            raise BoardError(f"stats need listed mines, and these come from {field}")
        return _queries.stats(field)

    def save(self, path: PathLike) -> None:
        """Write the whole game, history included. An old file is replaced whole or not at all."""
        target, data = as_path(path), columns.encode(self._history, self.keep_playing)
        with replacing(target) as draft:
            draft.write_bytes(data)

    def image(
        self, rect: Sequence[int] | None = None, *, size: int = 1024, show_mines: bool = False
    ) -> Image:
        """A picture whose longer side is at most `size`. Needs the `image` extra.

        Of an infinite board it shows by default the part that has been played.
        """
        part = picture.default_rect(self._position) if rect is None else as_part(rect, self.bounds)
        return picture.draw(self._position, part, size, as_bool(show_mines, "show_mines"))

    # As a Python object

    def copy(self) -> Self:
        """An independent game with the same history. Mines and large openings are shared."""
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self))  # whatever a subclass has added
        return twin._adopt(self._history.copy(), self.keep_playing)

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = self.copy()
        added = vars(self).keys() - {"_history", "_position"}
        vars(twin).update({name: copy.deepcopy(vars(self)[name], memo) for name in added})
        return twin

    def __getstate__(self) -> dict[str, Any]:
        saved = columns.encode(self._history, self.keep_playing)
        return vars(self) | {"_history": saved, "_position": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._adopt(*replay.decode(state["_history"]))

    def __eq__(self, other: object) -> bool:
        """Whether mines, revealed cells, flags and pending cells are the same."""
        if not isinstance(other, Board):
            return NotImplemented
        return (
            self._position.field == other._position.field
            and self._position.flags == other._position.flags
            and self.revealed == other.revealed
            and self.pending == other.pending
        )

    def __repr__(self) -> str:
        _, _, rows, cols = self.bounds
        size = "infinite" if self.bounds == INFINITE else f"{rows} x {cols}"
        progress = f"{self.revealed_count:,} revealed, {self.state}"
        return f"<Board {size}, {self._position.field}, {progress}>"

    def __str__(self) -> str:
        """What a player sees; of a large board, the part round the last move."""
        part = self._focus(*_SHOWN)
        lines = _queries.text_rows(self._position, part)
        if part != self.bounds:
            lines.append(f"({part.height} x {part.width} cells from {part[:2]} of {self!r})")
        return "\n".join(lines)

    def _repr_png_(self) -> bytes | None:
        """The picture that a notebook shows."""
        try:
            image = self.image(size=640)
        except ImportError:
            return None
        image.save(png := io.BytesIO(), "PNG")
        return png.getvalue()

    def _focus(self, height: int, width: int, at: Point | None = None) -> Rect:
        """A part of the board round `at`, or else round the last move or the origin."""
        bounds, past = self.bounds, self._history.past
        row, col = at or (past and moves_of(past[-1])[0].at) or (0, 0)
        top = max(min(row - height // 2, bounds.bottom - height), bounds.top)
        left = max(min(col - width // 2, bounds.right - width), bounds.left)
        return Rect(top, left, height, width).clip(bounds)


def _as_limit(history: object) -> int | None:
    return None if history is None else as_int_in(history, "history", 0)
