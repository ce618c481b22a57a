"""`Board`: the ways to make, save and copy one. `playing` and `reading` have the rest."""

from __future__ import annotations

import io
from collections.abc import Sequence
from types import EllipsisType
from typing import Any, Self

from .._base.checks import as_bool, as_fields, wrong_type
from .._base.files import PathLike, as_path, is_saved_game, refuse_foreign, replacing
from .._base.geometry import INFINITE
from .._formats import load, saved
from .._game import setup
from .._game.game import Game
from .._game.history.entries import History
from .._game.position import Position
from .._queries import view
from .._queries.compare import same_position
from .._sets.given import Cells
from .._sets.operators import in_order
from .playing import Playing

_SHOWN = (40, 80)  # the rows and columns that `str` prints at most


class Board(Playing):
    """A game of Minesweeper whose cost follows its mines and moves, never its area.

    Making one costs a sort of the mines, and keeps 16 bytes for each. Every call is atomic, so
    threads can share a board without a lock of their own. Boards are equal if their mines, revealed
    cells, flags and pending cells are. `repr`, `str` and pictures give no hidden mine away; `str`
    prints at most 40 x 80 cells round the last move. Pickling suits sending a board to another
    process, but only `save` is promised to open in later releases.

    Args:
        rows: From 1 to 10**18.
        cols: Likewise.
        mines: Cells, in any order; duplicates count once.
        keep_playing: Unless true, a reveal or chord that would change a finished game raises
            `GameOverError`.
        history: How many moves can be undone; None means all.

    Raises:
        OutOfBoundsError: A mine is off the board.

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
        self._game = setup.new_game(position, keep_playing, history)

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
        """A board with exactly `count` listed mines, placed uniformly. It costs a few sorts.

        Args:
            count: Up to 10**8; more raise `TooLargeError`, and more than fit `BoardError`.
            seed: From 0 to 2**64 - 1. It gives the same mines in every release. Without one,
                `board.seed` tells which was drawn.
            safe: A cell that is kept clear, with its neighbours.

        >>> list(Board.random(9, 9, 3, seed=1).mines)
        [(0, 5), (1, 4), (7, 1)]
        """
        field = setup.random(setup.finite(rows, cols), count, seed, safe)
        return cls._of(setup.new_game(Position(field), keep_playing, history))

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
        """A board on which each cell is a mine with chance `density`, from 0 to 1.

        It costs nothing at first, since mines are made where play arrives. `seed` and `safe` are as
        for `random`.

        >>> Board.seeded(10**18, 10**18, 0.2, seed=1, safe=(9, 9)).reveal(9, 9).exploded
        ()
        """
        field = setup.seeded(setup.finite(rows, cols), density, seed, safe)
        return cls._of(setup.new_game(Position(field), keep_playing, history))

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
        """A board from -10**18 up to 10**18 both ways, with listed `mines` or as `seeded`.

        Raises:
            BoardError: Listed mines come with a `density`, a `seed` or `safe`.

        >>> world = Board.infinite([(-1, -1)])
        >>> world.reveal(0, 0).count, world[0, 0]
        (1, '1')
        """
        field = setup.infinite(mines, density, seed, safe)
        return cls._of(setup.new_game(Position(field), keep_playing, history))

    @classmethod
    def from_dense(
        cls,
        grid: Sequence[Sequence[str]],
        *,
        keep_playing: bool = False,
        history: int | None = None,
    ) -> Self:
        """A board from rows of `E M B 1-8 X`. `B` says only that a cell is revealed.

        It costs one pass over the grid. A ragged grid or an unknown symbol raises `BoardError`. So
        does a digit that does not count the mines round it, with or without the exploded ones.

        >>> print(Board.from_dense(["BEM", "BEE"]))
        BEE
        BEE
        """
        return cls._of(setup.new_game(setup.from_dense(grid), keep_playing, history))

    @classmethod
    def from_mask(
        cls, mask: Any, *, keep_playing: bool = False, history: int | None = None
    ) -> Self:
        """A board of the mask's shape, with a mine at each entry that is not zero.

        The mask is a 2-D array, or a SciPy sparse one, which is never made dense. NaN or masked
        entries raise `BoardError`.

        >>> list(Board.from_mask([[0, 0, 1], [2, 0, 0]]).mines)
        [(0, 2), (1, 0)]
        """
        return cls._of(setup.new_game(Position(setup.from_mask(mask)), keep_playing, history))

    @classmethod
    def load(
        cls,
        path: PathLike,
        *,
        size: Sequence[int] | None = None,
        keep_playing: bool | None = None,
        history: int | EllipsisType | None = ...,
    ) -> Self:
        """Read a saved game, a grid, a mask, a list of mines, RawVF or MBF.

        It may be text, CSV, JSON, a Python list, `.npy` or, with the `parquet` extra, Parquet.
        The contents tell which it is, and the cost follows their length.

        Args:
            size: `(rows, cols)`, which a list of mines needs.
            keep_playing: By default, what was saved.
            history: Likewise.

        Raises:
            FormatError: The file is damaged, ambiguous or unknown. It names the line.
            OSError: It cannot be read.

        >>> _ = Path("mines.csv").write_text("row,col\\n0,2\\n")
        >>> list(Board.load("mines.csv", size=(9, 9)).mines)
        [(0, 2)]
        """
        bounds = None if size is None else setup.finite(*as_fields(size, "size", ("rows", "cols")))
        game = load.load(as_path(path), bounds)
        if history is not ...:
            game.history = History(setup.as_limit(history), game.history.log, game.history.mark)
        if keep_playing is not None:
            game.keep_playing = as_bool(keep_playing, "keep_playing")
        return cls._of(game)

    def save(self, path: PathLike) -> None:
        """Write the whole game, history included. An old file is replaced whole or not at all.

        The cost follows the listed mines and the moves. The file is a saved game, whatever its
        suffix.

        Raises:
            FileExistsError: The path holds something other than a saved game or an empty file.
            OSError: It cannot be written.

        >>> board = Board(9, 9, [(4, 4)])
        >>> board.save("game.mines")
        >>> Board.load("game.mines") == board
        True
        """
        target = as_path(path)
        refuse_foreign(target, is_saved_game, "saved game")
        with self._game.lock, replacing(target) as draft:
            draft.write_bytes(self.to_bytes())

    def to_bytes(self) -> bytes:
        """What `save` would write, for a database or a socket.

        >>> Board(9, 9).to_bytes()[1:6]
        b'MINES'
        """
        with self._game.lock:
            return saved.encode(self._game)

    @classmethod
    def from_bytes(cls, data: bytes | bytearray | memoryview) -> Self:
        """The game that `to_bytes` or `save` made. Raises `FormatError` if it is damaged.

        >>> board = Board(9, 9, [(4, 4)])
        >>> Board.from_bytes(board.to_bytes()) == board
        True
        """
        if not isinstance(data, (bytes, bytearray, memoryview)):
            raise wrong_type("data", "bytes", data, "Board.load takes a path")
        return cls._of(saved.decode(bytes(data)))

    # As a Python object

    def copy(self) -> Self:
        """An independent game with the same history, as from `copy.copy` and `copy.deepcopy`.

        Mines and large openings are shared, so it costs only the small moves and the flags.

        >>> board = Board(9, 9)
        >>> board.copy().reveal(0, 0).count, board.revealed_count
        (81, 0)
        """
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self), _game=self._game.copy())  # and what a subclass has added
        return twin

    __copy__ = copy

    def __eq__(self, other: object) -> bool:
        """Whether mines, revealed cells, flags and pending cells are the same."""
        if not isinstance(other, Board):
            return NotImplemented
        first, second = in_order(self._game.lock, other._game.lock)
        with first, second:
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
