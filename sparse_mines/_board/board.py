"""`Board`: the public face of a game.

Each method enters the game's gate, checks its arguments, and hands the work on: to `setup` and
`_formats` to make a game, to `rules` to change it, and to `_queries` to look at it.
"""

from __future__ import annotations

import io
from collections.abc import Callable, Sequence
from functools import partial
from types import EllipsisType
from typing import TYPE_CHECKING, Any, Self, cast

import numpy as np
from numpy.typing import NDArray

from .._base.checks import (
    as_array_rect,
    as_bins,
    as_bool,
    as_fields,
    as_index,
    as_part,
    as_rect,
    as_row_and_col,
    as_within,
    check_size,
    wrong_type,
)
from .._base.codes import SYMBOL_OF, State
from .._base.errors import BoardError
from .._base.files import PathLike
from .._base.gate import reads, reads_both, writes
from .._base.geometry import INFINITE, PLANE, Codes, Points, Rect, cells_of, square
from .._formats import load, save, saved
from .._formats.kinds import as_game_path
from .._game import setup
from .._game.delta import Delta
from .._game.game import Game
from .._game.jump import entrances
from .._game.move import Move
from .._game.position import Position
from .._game.rules import batch, editing, moves
from .._mines.no_guess.field import NoGuessMines
from .._queries import view
from .._queries.compare import same_position
from .._queries.frontier import frontier
from .._queries.overview import overview
from .._queries.stats import Opening, Stats, blanks, openings, stats
from .._render import picture
from .._sets.given import Cells, as_any_points, as_points
from .._sets.region import Region, as_region
from .._sets.union import union
from .views import Flags, Mines, OfGame, Revealed

if TYPE_CHECKING:
    from PIL.Image import Image

    from .._formats.journal.game_file import GameFile

MAX_DENSE_CELLS = 10**8  # 800 MB of lists; each list costs about ten cells more
_SHOWN = (40, 80)  # the rows and columns that `str` prints at most


class Board(OfGame):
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

    # Making a board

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
        field = setup.new_seeded(setup.finite(rows, cols), density, seed, safe)
        return cls._of(setup.new_game(Position(field), keep_playing, history))

    @classmethod
    def infinite(
        cls,
        mines: Cells | None = None,
        *,
        density: float | None = None,
        seed: int | None = None,
        safe: Sequence[int] | None = None,
        no_guess: bool = False,
        keep_playing: bool = False,
        history: int | None = None,
    ) -> Self:
        """A board from -10**18 up to 10**18 both ways, with listed `mines` or as `seeded`.

        Args:
            no_guess: Whether every cell can be decided from one digit or two at a time, after a
                click on `safe` or on any `start_near`. `safe` is then (0, 0) by default.

        Raises:
            BoardError: Listed mines come with a `density`, a `seed` or `safe`. Or `no_guess` comes
                without a density from 0.12 to 0.25.

        >>> world = Board.infinite([(-1, -1)])
        >>> world.reveal(0, 0).count, world[0, 0]
        (1, '1')
        """
        make = setup.no_guess_world if as_bool(no_guess, "no_guess") else setup.infinite
        field = make(mines, density, seed, safe)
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

    # Files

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
        game = load.load(as_game_path(path), bounds)
        if history is not ...:
            game = Game(game.position, game.history.limited_to(setup.as_limit(history)))
        board = cls._of(game)
        if keep_playing is not None:
            board.keep_playing = keep_playing
        return board

    @classmethod
    def open(cls, path: PathLike, new: Board | None = None, *, sync: bool = True) -> Self:
        """A game that lives in its file. Each change is written there before its call returns.

        Any number of processes and threads on one machine may have it open. Every call sees all
        that was done before it, and there is one history for them all. An ordinary saved game is
        taken over in place. A change that cannot be written raises `OSError`, and is not made.

        The board follows its path: if that comes to hold another game, the next call sees that one.
        While it holds no game, the board can be read as it last was, and a change raises
        `FileNotFoundError` or `FormatError`.

        Args:
            new: The board to start from, as a copy, if there is no such file.
            sync: If false, changes are quicker and still survive a kill, but a loss of power may
                damage the file.

        Raises:
            FileNotFoundError: There is no such file, and no `new`.
            FormatError: The file holds no game, is damaged, or is from a newer release.

        >>> with Board.open("world.mines", Board(9, 9)) as board:
        ...     board.reveal(0, 0).count
        81
        >>> Board.load("world.mines").state
        <State.WON: 'won'>
        """
        from .._formats.journal.game_file import open_game  # Importing SQLite takes a while.

        if new is not None and not isinstance(new, Board):
            raise wrong_type("new", "a Board", new)
        start = None if new is None else new.to_bytes
        return cls._of(open_game(as_game_path(path), start, as_bool(sync, "sync")))

    def close(self) -> None:
        """Let go of the file of `open`. Any later call raises `BoardError`.

        It does nothing to a board that has no file. Leaving a `with` block closes a board too.

        >>> Board.open("world.mines", Board(9, 9)).close()
        """
        if file := self._file():
            file.close()

    def _file(self) -> GameFile | None:
        return cast("GameFile | None", self._game.journal)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def save(self, path: PathLike) -> None:
        """Write the whole game, history included. An old file is replaced whole or not at all.

        The cost follows the listed mines and the moves. The file is a saved game, whatever its
        suffix. If a game lives in it, that game is replaced, also for those who have it open. So is
        a game that is damaged.

        Raises:
            FileExistsError: The path holds something other than a saved game or an empty file.
            OSError: It cannot be written.

        >>> board = Board(9, 9, [(4, 4)])
        >>> board.save("game.mines")
        >>> Board.load("game.mines") == board
        True
        """
        target, file, data = as_game_path(path), self._file(), self.to_bytes()
        # A game's own file has it already, and perhaps a move that another process has just made.
        if not (file and file.is_at(target)):
            save.save(target, data)

    def to_bytes(self) -> bytes:
        """What `save` would write, for a database or a socket.

        >>> Board(9, 9).to_bytes()[1:6]
        b'MINES'
        """
        return saved.encode(self._game)

    @classmethod
    def from_bytes(cls, data: bytes | bytearray | memoryview) -> Self:
        """The game in `to_bytes`, or in the bytes of a file. Raises `FormatError` if it is damaged.

        >>> board = Board(9, 9, [(4, 4)])
        >>> Board.from_bytes(board.to_bytes()) == board
        True
        """
        if not isinstance(data, (bytes, bytearray, memoryview)):
            raise wrong_type("data", "bytes", data, "Board.load takes a path")
        return cls._of(load.from_bytes(bytes(data)))

    # Moves. Each checks its arguments, asks a rule what would change, and has the game play that.

    @writes
    def reveal(self, row: int, col: int, *, within: Sequence[int] | None = None) -> Move:
        """Click a cell. A mine explodes; a blank floods on; a revealed or flagged cell stays.

        The cost follows the mines near the opening, not its area.

        Args:
            within: A rectangle at which the flood stops, leaving cells `pending`.

        Raises:
            OutOfBoundsError: The cell is outside the board or `within`.
            GameOverError: The click would change a finished game.

        >>> Board(10**6, 10**6, [(5, 5)]).reveal(0, 0)
        Move(kind='reveal', at=(0, 0), count=999999999999)
        """
        position = self._game.position
        cell = as_row_and_col(row, col, position.bounds, "reveal_many")
        limit = position.bounds if within is None else as_within(within, position.bounds, [cell])
        return self._game.play(moves.reveal(position, cell, limit))

    @writes
    def chord(self, row: int, col: int, *, within: Sequence[int] | None = None) -> Move:
        """Click round a revealed cell whose number matches its flags and exploded mines.

        If a flag is wrong, mines explode. `within`, the errors and the cost are as for `reveal`.

        >>> board = Board.from_dense(["M1E"])
        >>> board.chord(0, 1).count, board.flag(0, 0) and board.chord(0, 1).count
        (0, 1)
        """
        position = self._game.position
        cell, limit = as_row_and_col(row, col, position.bounds), position.bounds
        if within is not None:
            limit = as_within(within, limit, [cell, *cells_of(square(*cell, 1).clip(limit))])
        return self._game.play(moves.chord(position, cell, limit))

    @writes
    def flag(self, row: int, col: int) -> Move:
        """Flag a hidden cell, so that no click or flood enters it. Takes constant time.

        Raises `OutOfBoundsError` off the board. A revealed cell is left alone.

        >>> board = Board(1, 5)
        >>> board.flag(0, 2) and board.reveal(0, 0).count
        2
        """
        position = self._game.position
        cell = as_row_and_col(row, col, position.bounds, "flag_many")
        return self._game.play(moves.flag(position, cell))

    @writes
    def unflag(self, row: int, col: int) -> Move:
        """Take a flag away, as `flag` sets one. A flood that it stopped does not start again.

        >>> bool(Board(1, 5).unflag(0, 2))  # there is none
        False
        """
        position = self._game.position
        cell = as_row_and_col(row, col, position.bounds, "unflag_many")
        return self._game.play(moves.unflag(position, cell))

    @writes
    def resume(self, within: Sequence[int] | None = None, *, jump: bool = False) -> Move:
        """Flood on from pending cells, also once the game is over. It costs what `reveal` does.

        Args:
            within: The only rectangle to flood; by default, the whole board.
            jump: Where mines come from a density, reveal what resuming for ever would reveal inside
                `within`, however far that is from the pending cells, and nothing between. Where it
                cannot be sure, it reveals less and the move's `complete` is false.

        >>> board = Board(1, 100)
        >>> board.reveal(0, 0, within=(0, 0, 1, 10)).complete, board.pending
        (False, Region([(0, 10, 1, 1)]))
        >>> board.resume().count
        90
        """
        game, position = self._game, self._game.position
        limit = as_part(within, position.bounds, "within")
        if as_bool(jump, "jump"):
            return game.play(entrances.jump(position, limit, game.barriers))
        return game.play(moves.resume(position, position.pending.crop(limit), limit))

    # Moves on many cells. The cells are read before the gate is entered, since they may come from
    # another board or from the caller's own code.

    def reveal_many(self, cells: Cells, *, within: Sequence[int] | None = None) -> Move:
        """Click many cells as one move, as if in turn and under `keep_playing`.

        It costs a sort of the cells and what they open, with no Python object for each. `within`
        and the errors are as for `reveal`; one bad cell refuses them all.

        >>> Board(3, 3, [(1, 1)]).reveal_many([(0, 0), (2, 2), (1, 1)])
        Move(kind='reveal_many', at=None, count=3, exploded=((1, 1),))
        """
        bounds = limit = self.bounds
        points = as_points(cells, "cell", bounds, single="reveal")
        if within is not None:
            limit = as_rect(within, "within")
            points, limit = as_points(points, "cell", limit, "`within`"), limit.clip(bounds)
        return self._play_many(partial(batch.reveal_many, limit=limit), points, bounds)

    def flag_many(self, cells: Cells) -> Move:
        """Flag many cells as one move, at the cost of sorting them. Revealed ones are passed over.

        One cell off the board raises `OutOfBoundsError`, and none is flagged.

        >>> board = Board(9, 9, [(0, 0), (8, 8)])
        >>> board.flag_many(board.mines) and board.flags == board.mines
        True
        """
        points = as_points(cells, "cell", bounds := self.bounds, single="flag")
        return self._play_many(batch.flag_many, points, bounds)

    def unflag_many(self, cells: Cells) -> Move:
        """Take many flags away as one move, as `flag_many` sets them.

        >>> board = Board(9, 9)
        >>> board.flag(1, 1) and board.unflag_many(board.flags) and len(board.flags)
        0
        """
        points = as_points(cells, "cell", bounds := self.bounds, single="unflag")
        return self._play_many(batch.unflag_many, points, bounds)

    @writes
    def _play_many(
        self, rule: Callable[[Position, Points], Delta], cells: Points, bounds: Rect
    ) -> Move:
        return self._game.play(rule(self._position_with(bounds), cells))

    def _position_with(self, bounds: Rect) -> Position:
        """Cells were checked against `bounds`, but a `save` may since have replaced the game."""
        if self._game.position.bounds != bounds:
            raise BoardError("the game in the file was replaced by one of another size just now")
        return self._game.position

    # History

    @writes
    def undo(self) -> Move | None:
        """Take back the last move and the resumes after it, at about the cost of making them.

        Returns them as one move, with the first one's `kind` and `at`; or None if there is none.

        >>> board = Board(9, 9)
        >>> board.reveal(0, 0) and board.undo().count, board.revealed_count
        (81, 0)
        """
        return self._game.travel(forward=False)

    @writes
    def redo(self) -> Move | None:
        """Make again what the last `undo` took back. Returns that move, or None.

        Any move that changes the board clears what there is to redo.

        >>> board = Board(9, 9)
        >>> board.reveal(0, 0) and board.undo() and board.redo().count
        81
        """
        return self._game.travel(forward=True)

    @property
    @reads
    def history(self) -> int | None:
        """How many moves are kept for `undo`; None means all."""
        return self._game.history.limit

    @property
    @reads
    def undo_count(self) -> int:
        """How many times `undo` can be called."""
        return self._game.history.undo_count

    @property
    @reads
    def redo_count(self) -> int:
        """How many times `redo` can be called."""
        return self._game.history.redo_count

    @property
    @reads
    def last_move(self) -> Move | None:
        """The move that `undo` would take back, or None. It costs that move and its resumes."""
        return self._game.last_move()

    @property
    @reads
    def version(self) -> int:
        """A number that grows with every change, undo and redo included. It is cheap to ask for.

        It is not saved, so compare only its values on one `Board` object.
        """
        return self._game.version

    # Other changes

    @property
    @reads
    def keep_playing(self) -> bool:
        """Whether reveals and chords go on after the game is won or lost. Writable."""
        return self._game.position.keep_playing

    @keep_playing.setter
    @writes
    def keep_playing(self, value: bool) -> None:
        self._game.set_keep_playing(as_bool(value, "keep_playing"))

    def edit_mines(self, add: Cells = (), remove: Cells = ()) -> None:
        """Add and remove mines, without changing what a player has seen.

        Adding a mine that is there, or removing one that is not, does nothing. An edit is no move:
        undo passes over it, and it clears the redo list if it changes anything. Saves keep it, and
        earlier copies do not see it. It rewrites up to 65,536 listed mines round each change.

        Raises:
            BoardError: A revealed cell would gain or lose a mine or show another digit, a pending
                cell would gain one, or a cell is in both lists. It names the cell, and nothing
                changes. A world that needs no guess refuses every edit.

        >>> board = Board(2, 2, [(0, 0)])
        >>> board.reveal(1, 1).count
        1
        >>> board.edit_mines(add=[(0, 1)], remove=[(0, 0)])  # its digit stays true
        >>> list(board.mines)
        [(0, 1)]
        """
        bounds = self.bounds
        self._edit(as_points(add, "mine", bounds), as_points(remove, "mine", bounds), bounds)

    @writes
    def _edit(self, add: Points, remove: Points, bounds: Rect) -> None:
        game = self._game
        game.edit(editing.edited(self._position_with(bounds), game.history, add, remove))

    @writes
    def make_safe(self, row: int, col: int) -> None:
        """The edit that clears a cell and its neighbours, for a first click that is decided late.

        Listed mines move to random hidden cells that touch nothing revealed, and the same board
        gives the same result. Mines from a density vanish.

        Raises:
            BoardError: As `edit_mines` does, or if there is nowhere for the mines to go.

        >>> board = Board(5, 5, [(0, 0), (4, 4)])
        >>> board.make_safe(4, 4)
        >>> len(board.mines), board.reveal(4, 4).exploded
        (2, ())
        """
        game = self._game
        cell = as_row_and_col(row, col, game.position.bounds, "edit_mines")
        game.edit(editing.made_safe(game.position, game.history, cell))

    # What the board is, and how the game stands

    @property
    @reads
    def bounds(self) -> Rect:
        """Every cell of the board."""
        return self._game.position.bounds

    @property
    @reads
    def seed(self) -> int | None:
        """The seed that made the mines; None if they were given."""
        return self._game.position.field.seed

    @property
    @reads
    def density(self) -> float | None:
        """Each cell's chance to be a mine; None if the mines are listed."""
        return self._game.position.field.density

    @property
    @reads
    def no_guess(self) -> bool:
        """Whether it is an endless world that was made to need no guess."""
        return self._game.position.field.no_guess

    @reads
    def start_near(self, row: int, col: int) -> tuple[int, int]:
        """A blank within 64 rows and columns of a cell, in a world that needs no guess.

        A first click there needs no guess after it either, so a player can join anywhere. It
        changes nothing, and takes constant time. On any other board it raises `BoardError`.

        >>> world = Board.infinite(density=0.2, seed=1, no_guess=True)
        >>> world.reveal(*world.start_near(10**9, 0)).count >= 9
        True
        """
        field = self._game.position.field
        if not isinstance(field, NoGuessMines):
            raise BoardError("start_near needs Board.infinite(no_guess=True); here, use make_safe")
        return field.start_near(*as_row_and_col(row, col, field.bounds))

    @property
    @reads
    def state(self) -> State:
        """Lost once a mine has exploded, otherwise won once every safe cell is revealed."""
        return self._game.position.state()

    @property
    @reads
    def mines(self) -> Mines:
        """The mines: `in` and `.within(rect)`; also `len` and iteration where they are listed."""
        return Mines(self._game)

    @property
    @reads
    def flags(self) -> Flags:
        """A read-only live set of the flagged cells."""
        return Flags(self._game)

    @property
    @reads
    def revealed(self) -> Revealed:
        """A read-only live mapping from each revealed cell to its symbol."""
        return Revealed(self._game)

    @property
    @reads
    def revealed_count(self) -> int:
        """The size of `revealed`, also past `sys.maxsize`."""
        return self._game.position.revealed.count

    @property
    @reads
    def exploded_count(self) -> int:
        """How many mines have exploded. They count among the revealed cells."""
        return self._game.position.revealed.exploded_count

    @property
    @reads
    def pending(self) -> Region:
        """The hidden cells that an unfinished flood has still to enter. Built on each use."""
        return as_region(union(self._game.position.pending.pieces()))

    @property
    @reads
    def pending_count(self) -> int:
        """The area of `pending`, found without building it."""
        return sum(piece.area() for piece in self._game.position.pending.pieces())

    # Looking at cells

    @reads
    def __getitem__(self, cell: Sequence[int]) -> str:
        """What a player sees: `E` for any hidden cell, else `F`, `B`, `1` to `8` or `X`.

        Raises `OutOfBoundsError` off the board. For many cells, `at` and `view` are far quicker.

        >>> Board.from_dense(["1M"])[0, 1]
        'E'
        """
        position = self._game.position
        row, col = as_index(cell, position.bounds, "Board.at")
        return SYMBOL_OF[position.code(row, col)]

    __iter__ = None  # or Python would iterate by calling board[0], board[1], ...

    @reads
    def hidden(self, rect: Sequence[int] | None = None) -> Region:
        """The cells of `rect`, or of the board, that are not revealed: mines and flags included.

        The cost follows the outline of what is revealed there, and the mines in it. Raises
        `TooLargeError` past the limit of a `Region`.

        >>> Board.from_dense(["B1ME"]).hidden()
        Region([(0, 2, 1, 2)])
        """
        position = self._game.position
        return as_region(view.hidden(position, as_part(rect, position.bounds)))

    @reads
    def frontier(self, rect: Sequence[int] | None = None) -> Points:
        """Row, column and count of each digit that touches a hidden, unflagged cell, as `(k, 3)`.

        The cost follows the mines beside what is revealed in `rect`. Raises `TooLargeError` past
        10**8 digits.

        >>> Board.from_dense(["B1ME"]).frontier().tolist()
        [[0, 1, 1]]
        """
        position = self._game.position
        return frontier(position, as_part(rect, position.bounds))

    @reads
    def view(self, rect: Sequence[int] | None = None) -> Codes:
        """A `uint8` array of `Cell` codes with exactly the shape of `rect`, or of the board.

        It costs a few passes over that array. Raises `TooLargeError` past 2**30 cells.

        >>> Board.from_dense(["1M"]).view((0, 0, 1, 3))
        array([[  1, 255, 254]], dtype=uint8)
        """
        position = self._game.position
        return view.view(position, as_array_rect(rect, position.bounds, "a view"))

    def at(self, cells: Cells) -> Codes:
        """The codes of `view` for many cells, in the order asked, at the cost of sorting them.

        >>> Board.from_dense(["1M"]).at([(0, 1), (9, 9), (0, 0)])
        array([255, 254,   1], dtype=uint8)
        """
        if isinstance(cells, Rect):
            raise wrong_type("cells", "(row, col) pairs", cells, "`view` takes a rectangle")
        return self._at(as_any_points(cells, "board[row, col]"))

    @reads
    def _at(self, cells: Points) -> Codes:
        return view.at(self._game.position, cells)

    @reads
    def changes(self, move: Move, rect: Sequence[int] | None = None) -> Points:
        """Row, column and present code of each cell that a move opened, flagged or unflagged.

        That keeps a client's copy of the board true after a move, an undo or a redo. With `rect` it
        gives only the cells in that rectangle. The cost follows the cells that it gives; past 10**8
        of them it raises `TooLargeError`.

        >>> board = Board(1, 3, [(0, 2)])
        >>> board.changes(board.reveal(0, 0)).tolist(), board.changes(board.undo()).tolist()
        ([[0, 0, 0], [0, 1, 1]], [[0, 0, 255], [0, 1, 255]])
        """
        if not isinstance(move, Move):
            raise wrong_type("move", "a Move", move, "Board.at takes cells" * (move is not None))
        return view.changes(self._game.position, move, as_part(rect, PLANE))

    @reads
    def overview(self, rect: Sequence[int] | None, shape: Sequence[int]) -> NDArray[np.float32]:
        """The share of each bin's cells that are revealed, as `float32`: the board from afar.

        A share is 0 only if no cell of the bin is revealed, and 1 only if all are. The cost
        follows the bins, and the mines and outline of what is revealed in `rect`.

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
        position = self._game.position
        return overview(
            position, position.bounds if rect is None else as_rect(rect), as_bins(shape)
        )

    @reads
    def to_dense(self, rect: Sequence[int] | None = None) -> list[list[str]]:
        """Rows of dense symbols, with hidden mines shown as `M` and flags left out.

        Raises `TooLargeError` past 10**8 cells or 10**7 rows.

        >>> Board(1, 3, [(0, 2)]).to_dense()
        [['E', 'E', 'M']]
        """
        position = self._game.position
        part = as_part(rect, position.bounds)
        check_size(part, MAX_DENSE_CELLS, "a dense grid", MAX_DENSE_CELLS // 10)
        position.field.check_affordable(part)
        return list(map(list, view.text_rows(position, part, dense=True)))

    @reads
    def blanks(self, rect: Sequence[int] | None = None) -> Region:
        """The cells of `rect`, or of the board, that are no mine and touch none, revealed or not.

        It gives the mines away. Its `components` are the `openings`, in the same order. The cost
        follows the mines.

        Raises:
            TypeError: The mines come from a density, and there is no `rect`.
            TooLargeError: It has over 10**8 mines, or passes the limit of a `Region`.

        >>> Board(3, 5, [(1, 2)]).blanks()
        Region([(0, 0, 3, 1), (0, 4, 3, 1)])
        """
        position = self._game.position
        part = None if rect is None else as_part(rect, position.bounds)
        return as_region(blanks(position.field, part))

    @reads
    def stats(self) -> Stats:
        """The openings and the 3BV of the layout, whatever has been played.

        The cost follows the mines. If they come from a density, it raises `TypeError`.

        >>> Board(3, 5, [(1, 2)]).stats()
        Stats(openings=2, bbbv=4)
        """
        return stats(self._game.position.field)

    @reads
    def openings(self) -> list[Opening]:
        """Each connected blank area of the layout, sorted by its first cell. Otherwise as `stats`.

        >>> Board(3, 5, [(1, 2)]).openings()[1]
        Opening(at=(0, 4), blanks=3, bounds=Rect(top=0, left=4, height=3, width=1))
        """
        return openings(self._game.position.field)

    @reads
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
        position, show_mines = self._game.position, as_bool(show_mines, "show_mines")
        part = picture.default_rect(position) if rect is None else as_part(rect, position.bounds)
        return picture.draw(position, part, size, show_mines)

    # As a Python object

    @reads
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

    @reads_both
    def __eq__(self, other: object) -> bool:
        """Whether mines, revealed cells, flags and pending cells are the same."""
        if not isinstance(other, Board):
            return NotImplemented
        return same_position(self._game.position, other._game.position)

    def __repr__(self) -> str:
        file = self._file()
        return f"<Board of {file.path}, closed>" if file and file.is_closed else self._summary()

    @reads
    def _summary(self) -> str:
        _, _, rows, cols = self.bounds
        size = "infinite" if self.bounds == INFINITE else f"{rows} x {cols}"
        progress = f"{self.revealed_count:,} revealed, {self.state}"
        return f"<Board {size}, {self._game.position.field}, {progress}>"

    @reads
    def __str__(self) -> str:
        """What a player sees; of a large board, the part round the last move."""
        part = self.bounds.around(*self._game.history.last_cell() or (0, 0), *_SHOWN)
        lines = view.text_rows(self._game.position, part)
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
