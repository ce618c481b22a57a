"""Makes the board that the player asked for."""

import threading
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from .. import Board, BoardError, State
from ..solver import no_guess
from .facts import is_endless, room_for_mines
from .fields import Fields
from .places import rewind
from .stop import Stop

# The largest boards that the page may ask for. Either takes a second or two.
MOST_MINES = 10**7
MOST_NO_GUESS_CELLS = 250_000
_DENSEST = 0.99
_FAIR_DENSITIES = 0.12, 0.25  # those that `Board.infinite` takes with `no_guess`

# On a no-guess board of at most this many cells, any density may be tried: it soon works or fails.
_SMALL = 1000

# On a larger one that is narrower than this, mines so often wall off a part that the search drags.
_NARROWEST = 16

# A no-guess search cannot be stopped once it has begun. They take turns, so that those which the
# player has cancelled do not pile up.
_SEARCHING = threading.Lock()


class Kind(NamedTuple):
    """A game but for its seed, as the form for a new one gives it."""

    size: tuple[int, int] | None  # None if it is endless
    mines: int | float  # their number, or their density
    no_guess: bool


def first_board() -> Board:
    """One click opens nearly all of its 10**12 cells, and leaves a few pockets to find."""
    return Board.random(10**6, 10**6, 10**6)


def kind_asked_for(fields: Fields) -> Kind:
    size = None
    if "rows" in fields:
        size = fields.whole("rows", 1, 10**18), fields.whole("cols", 1, 10**18, called="columns")
    is_share = "density" in fields
    mines = fields.fraction("density", called="mines") if is_share else fields.whole("mines")
    return Kind(size, mines, fields.switch("noGuess"))


def kind_of(board: Board, stop: Stop) -> Kind:
    """It uses up the board, so give it a copy."""
    mines = len(board.mines) if board.density is None else board.density
    if is_endless(board) and board.density is None:
        raise BoardError("the mines of this world are listed, so no other is of its kind")
    if is_endless(board):
        return Kind(None, mines, board.no_guess)
    # A finite board does not record that it needs no guess. But only such a one starts with a click
    # that cannot be undone, although all its history is kept.
    may_be_fair = board.seed is not None and board.density is None and board.history is None
    is_fair = may_be_fair and rewind(board, stop) is None and board.revealed_count > 0
    return Kind(board.bounds[2:], mines, is_fair)


def make(kind: Kind, seed: int | None, stop: Stop) -> Board:
    """Its refusals speak of the fields of the form."""
    if isinstance(kind.mines, float):
        return _by_density(kind, seed)
    if kind.size is None:
        raise BoardError("an endless world needs its mines as a share, such as 18%")
    room = room_for_mines(*kind.size)
    if not 0 <= kind.mines <= min(room, MOST_MINES):
        why = "so that the first click has room" if room < MOST_MINES else "or a share, such as 1%"
        raise BoardError(f"mines must be from 0 to {min(room, MOST_MINES):,}, {why}")
    if kind.no_guess:
        return _no_guess(*kind.size, kind.mines, seed, stop)
    return Board.random(*kind.size, kind.mines, seed=seed)


def _by_density(kind: Kind, seed: int | None) -> Board:
    size, density, is_fair = kind
    if not 0 <= density <= _DENSEST:
        raise BoardError(f"mines must be from 0% to {_DENSEST:.0%}, so that some cells are safe")
    if size is None:
        return _world(density, seed, is_fair)
    if is_fair:
        raise BoardError("a no-guess board with a size needs a number of mines, not a share")
    board = Board.seeded(*size, density, seed=seed)
    if board.state != State.PLAYING:
        raise BoardError("so many mines leave no safe cell on this board")
    return board


def _world(density: float, seed: int | None, is_fair: bool) -> Board:
    least, most = _FAIR_DENSITIES
    if is_fair and not least <= density <= most:
        raise BoardError(f"an endless no-guess world needs from {least:.0%} to {most:.0%} of mines")
    world = Board.infinite(density=density, seed=seed, no_guess=is_fair, keep_playing=True)
    return _started_for_good(world, (0, 0)) if is_fair else world


def _no_guess(rows: int, cols: int, mines: int, seed: int | None, stop: Stop) -> Board:
    if rows * cols > MOST_NO_GUESS_CELLS:
        raise BoardError(f"a no-guess board may have {MOST_NO_GUESS_CELLS:,} cells at most here")
    if rows * cols > _SMALL and 4 * mines > rows * cols:
        raise BoardError("a no-guess board this large may have one mine in four cells at most")
    if rows * cols > _SMALL and min(rows, cols) < _NARROWEST:
        raise BoardError(f"a no-guess board this large needs {_NARROWEST} rows and columns or more")
    start = rows // 2, cols // 2
    with stop.holding(_SEARCHING):
        board = no_guess(rows, cols, mines, safe=start, seed=seed)
    return _started_for_good(board, start)


def _started_for_good(board: Board, start: tuple[int, int]) -> Board:
    """No guess is needed only after the right first click, so that one cannot be undone."""
    board.reveal(*start)
    # Only `load` can change how much history a game keeps: first to none, then to all again.
    with TemporaryDirectory() as folder:
        path = Path(folder, "game.mines")
        for history in (0, None):
            board.save(path)
            board = Board.load(path, history=history)
    return board
