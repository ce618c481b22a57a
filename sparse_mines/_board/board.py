"""`Board`: the public face of the engine. It checks arguments and hands the work on."""

from __future__ import annotations

import io
from collections.abc import Iterable, Sequence
from enum import StrEnum
from types import EllipsisType
from typing import TYPE_CHECKING, Any, Self, TypeAlias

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
    outside,
)
from .._base.codes import SYMBOL_OF
from .._base.errors import GameOverError, warn
from .._base.files import PathLike, as_path, replacing
from .._base.geometry import INFINITE, Codes, Point, Points, Rect, cells_of, square
from .._formats import load, saved
from .._game import rules, setup
from .._game.delta import Delta, Kind
from .._game.game import Game
from .._game.history import History
from .._game.move import Move
from .._game.position import Position
from .._queries import view
from .._queries.compare import same_position
from .._queries.frontier import frontier
from .._queries.stats import Stats, stats
from .._render import picture
from .._sets.operators import holding
from .._sets.region import Region, as_region
from .._sets.union import union
from .views import Flags, Mines, Revealed

if TYPE_CHECKING:
    from PIL.Image import Image

Cells: TypeAlias = Iterable[Sequence[int]] | NDArray[Any]

MAX_DENSE_CELLS = 10**8  # 800 MB of lists; each list costs about ten cells more
_SHOWN = (40, 80)  # the rows and columns that `str` prints at most
_OTHER_FORMATS = (".csv", ".tsv", ".txt", ".json", ".py", ".md", ".mbf", ".npy", ".png", ".xlsx")


class State(StrEnum):
    """How a game stands."""

    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class Board:
    """A game of Minesweeper whose cost follows its mines and moves, never its area.

    Once the game is over, a reveal or chord that would change it raises `GameOverError` unless
    `keep_playing` is true. `history` is how many moves can be undone; None means all.

    Every call is atomic, so threads can share a board without a lock of their own.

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
        self._game = _new_game(position, keep_playing, history)

    @classmethod
    def _of(cls, game: Game) -> Self:
        board = cls.__new__(cls)
        board._game = game
        return board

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
        return cls._of(_new_game(Position(field), keep_playing, history))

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
        return cls._of(_new_game(Position(field), keep_playing, history))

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
        return cls._of(_new_game(Position(field), keep_playing, history))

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
        return cls._of(_new_game(setup.from_dense(grid), keep_playing, history))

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
        game = load.load(as_path(path), bounds)
        if history is not ...:
            game.history = History(_as_limit(history), game.history.log, game.history.mark)
        if keep_playing is not None:
            game.keep_playing = as_bool(keep_playing, "keep_playing")
        return cls._of(game)

    # Moves

    def reveal(self, row: int, col: int, *, within: Sequence[int] | None = None) -> Move:
        """Click a cell. With `within`, the flood stops at that rectangle and leaves `pending`."""
        game = self._game
        position = game.position
        cell = row, col = position.as_cell(row, col)
        limit = position.bounds if within is None else self._limit(within, [cell])
        with game.lock:
            if position.is_wall(row, col):
                return Move("reveal", cell)
            return self._click("reveal", cell, [cell], limit)

    def chord(self, row: int, col: int, *, within: Sequence[int] | None = None) -> Move:
        """Click round a revealed cell whose number matches its flags and exploded mines."""
        cell, limit = self._position.as_cell(row, col), self.bounds
        if within is not None:
            limit = self._limit(within, [cell, *cells_of(square(*cell, 1).clip(limit))])
        with self._game.lock:
            clicks = rules.chord_clicks(self._position, cell)
            return self._click("chord", cell, clicks, limit) if clicks else Move("chord", cell)

    def flag(self, row: int, col: int) -> Move:
        """Flag a hidden cell. No click or flood enters it."""
        cell = self._position.as_cell(row, col)
        with self._game.lock:
            return self._play("flag", cell, rules.flag(self._position, cell))

    def unflag(self, row: int, col: int) -> Move:
        """Take a flag away. A flood that it stopped does not start again."""
        cell = self._position.as_cell(row, col)
        with self._game.lock:
            return self._play("unflag", cell, rules.unflag(self._position, cell))

    def resume(self, within: Sequence[int] | None = None) -> Move:
        """Flood on from the pending cells inside `within`, or from all of them.

        >>> board = Board(1, 100)
        >>> board.reveal(0, 0, within=(0, 0, 1, 10)).complete, board.pending
        (False, Region([(0, 10, 1, 1)]))
        >>> board.resume().count
        90
        """
        limit = as_part(within, self.bounds, "within")
        with self._game.lock:
            return self._play("resume", None, rules.resume(self._position, limit))

    def undo(self) -> Move | None:
        """Take back the last move and the resumes after it. Returns them as one move, or None."""
        with self._game.lock:
            return self._game.undo()

    def redo(self) -> Move | None:
        """Make again what the last `undo` took back. Returns that move, or None."""
        with self._game.lock:
            return self._game.redo()

    @property
    def _position(self) -> Position:
        return self._game.position

    def _limit(self, within: Sequence[int], needed: list[Point]) -> Rect:
        rect = as_rect(within, "within")
        for cell in needed:
            if not rect.contains(*cell):
                raise outside("cell", cell, rect, "`within`")
        return rect.clip(self.bounds)

    def _click(self, kind: Kind, at: Point, clicks: list[Point], limit: Rect) -> Move:
        game = self._game
        if not game.keep_playing and game.position.is_over():
            raise GameOverError(
                f"cannot {kind} {at}: the game is {self.state}; undo, or set keep_playing"
            )
        return game.play(rules.click(game.position, kind, at, clicks, limit))

    def _play(self, kind: Kind, at: Point | None, delta: Delta | None) -> Move:
        return Move(kind, at) if delta is None else self._game.play(delta)

    # Reading

    @property
    def keep_playing(self) -> bool:
        """Whether reveals and chords go on after the game is won or lost. Writable."""
        return self._game.keep_playing

    @keep_playing.setter
    def keep_playing(self, value: bool) -> None:
        with self._game.lock:
            self._game.keep_playing = as_bool(value, "keep_playing")

    @property
    def history(self) -> int | None:
        """How many moves are kept for `undo`; None means all."""
        return self._game.history.limit

    @property
    def undo_count(self) -> int:
        """How many times `undo` can be called."""
        with self._game.lock:
            return self._game.history.undo_count

    @property
    def redo_count(self) -> int:
        """How many times `redo` can be called."""
        with self._game.lock:
            return self._game.history.redo_count

    @property
    def last_move(self) -> Move | None:
        """The move that `undo` would take back, or None."""
        with self._game.lock:
            return self._game.last_move()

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
        """What a player sees: `E` for any hidden cell, else `F`, `B`, `1` to `8` or `X`."""
        is_pair = type(cell) is tuple and len(cell) == 2
        row, col = (
            self._position.as_cell(*cell) if is_pair else as_cell_in(cell, "cell", self.bounds)
        )
        with self._game.lock:
            return SYMBOL_OF[self._position.code(row, col)]

    __iter__ = None  # or Python would iterate by calling board[0], board[1], ...

    def hidden(self, rect: Sequence[int] | None = None) -> Region:
        """The cells that are not revealed, mines and flags included."""
        part = as_part(rect, self.bounds)
        with self._game.lock:
            return as_region(view.hidden(self._position, part))

    def frontier(self, rect: Sequence[int] | None = None) -> Points:
        """Sorted rows of (row, col, count) for the digits that touch a hidden, unflagged cell."""
        part = as_part(rect, self.bounds)
        with self._game.lock:
            return frontier(self._position, part)

    def view(self, rect: Sequence[int] | None = None) -> Codes:
        """A `uint8` array of `Cell` codes with exactly the shape of `rect`.

        >>> Board.from_dense(["1M"]).view((0, 0, 1, 3))
        array([[  1, 255, 254]], dtype=uint8)
        """
        whole = as_array_rect(rect, self.bounds, "a view")
        with self._game.lock:
            return view.view(self._position, whole)

    def to_dense(self, rect: Sequence[int] | None = None) -> list[list[str]]:
        """Rows of dense symbols, with hidden mines shown as `M` and flags left out."""
        part = as_part(rect, self.bounds)
        check_size(part, MAX_DENSE_CELLS, "a dense grid", MAX_DENSE_CELLS // 10)
        with self._game.lock:
            return list(map(list, view.text_rows(self._position, part, dense=True)))

    def stats(self) -> Stats:
        """The openings and the 3BV of the layout, whatever has been played. Needs listed mines.

        >>> Board(3, 5, [(1, 2)]).stats()
        Stats(openings=2, bbbv=4)
        """
        return stats(self._position.field)

    def save(self, path: PathLike) -> None:
        """Write the whole game, history included. An old file is replaced whole or not at all.

        The file is always a saved game, so a suffix of another format, such as `.csv`, warns.
        """
        target = as_path(path)
        if target.suffix.lower() in _OTHER_FORMATS:
            warn(f"{target} will hold a saved game, not {target.suffix} data; name it *.mines")
        with self._game.lock, replacing(target) as draft:
            draft.write_bytes(saved.encode(self._game))

    def image(
        self, rect: Sequence[int] | None = None, *, size: int = 1024, show_mines: bool = False
    ) -> Image:
        """A picture whose longer side is at most `size`. Needs the `image` extra.

        Of an infinite board it shows by default the part that has been played.
        """
        show_mines = as_bool(show_mines, "show_mines")
        with self._game.lock:
            part = (
                picture.default_rect(self._position) if rect is None else as_part(rect, self.bounds)
            )
            return picture.draw(self._position, part, size, show_mines)

    # As a Python object

    def copy(self) -> Self:
        """An independent game with the same history. Mines and large openings are shared."""
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self), _game=self._game.copy())  # and what a subclass has added
        return twin

    __copy__ = copy

    def __eq__(self, other: object) -> bool:
        """Whether mines, revealed cells, flags and pending cells are the same."""
        if not isinstance(other, Board):
            return NotImplemented
        with holding([self._game.lock, other._game.lock]):
            return same_position(self._position, other._game.position)

    def __repr__(self) -> str:
        _, _, rows, cols = self.bounds
        size = "infinite" if self.bounds == INFINITE else f"{rows} x {cols}"
        with self._game.lock:
            progress = f"{self.revealed_count:,} revealed, {self.state}"
            return f"<Board {size}, {self._position.field}, {progress}>"

    def __str__(self) -> str:
        """What a player sees; of a large board, the part round the last move."""
        with self._game.lock:
            part = self.bounds.around(*self._game.history.last_cell() or (0, 0), *_SHOWN)
            lines = view.text_rows(self._position, part)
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


def _new_game(position: Position, keep_playing: object, history: object) -> Game:
    return Game(position, History(_as_limit(history)), as_bool(keep_playing, "keep_playing"))


def _as_limit(history: object) -> int | None:
    return None if history is None else as_int_in(history, "history", 0)
