"""Makes the board that the player asked for."""

import threading
from pathlib import Path
from tempfile import TemporaryDirectory

from .. import Board, BoardError
from ..solver import no_guess
from .fields import Fields
from .stop import Stop

# The largest boards that the page may ask for. Either takes a second or two.
MOST_MINES = 10**7
MOST_NO_GUESS_CELLS = 250_000

# On a no-guess board of at most this many cells, any density may be tried: it soon works or fails.
_SMALL = 1000

# On a larger one that is narrower than this, mines so often wall off a part that the search drags.
_NARROWEST = 16

# A no-guess search cannot be stopped once it has begun. They take turns, so that those which the
# player has cancelled do not pile up.
_SEARCHING = threading.Lock()


def first_board() -> Board:
    """One click opens nearly all of its 10**12 cells, and leaves a few pockets to find."""
    return Board.random(10**6, 10**6, 10**6)


def room_for_mines(rows: int, cols: int) -> int:
    """How many fit, if the first click and its neighbours are to be clear."""
    return rows * cols - min(rows, 3) * min(cols, 3)


def asked_for(fields: Fields, stop: Stop) -> Board:
    seed = fields.whole("seed") if "seed" in fields else None
    size = (
        (fields.whole("rows", 1, 10**18), fields.whole("cols", 1, 10**18))
        if "rows" in fields
        else None
    )
    if "density" in fields or size is None:
        if fields.switch("noGuess") or "density" not in fields:
            what = "a no-guess board needs a size and a number of mines"
            raise BoardError(what if "density" in fields else "an endless world needs a density")
        density = fields.fraction("density")
        if size is None:
            return Board.infinite(density=density, seed=seed)
        return Board.seeded(*size, density, seed=seed)
    rows, cols = size
    mines = fields.whole("mines", 0, min(room_for_mines(rows, cols), MOST_MINES))
    if fields.switch("noGuess"):
        return _no_guess(rows, cols, mines, seed, stop)
    return Board.random(rows, cols, mines, seed=seed)


def _no_guess(rows: int, cols: int, mines: int, seed: int | None, stop: Stop) -> Board:
    """The promise holds only from one cell, so the game starts with that click made for good."""
    if rows * cols > MOST_NO_GUESS_CELLS:
        raise BoardError(f"a no-guess board may have {MOST_NO_GUESS_CELLS:,} cells at most here")
    if rows * cols > _SMALL and 4 * mines > rows * cols:
        raise BoardError("a no-guess board this large may have one mine in four cells at most")
    if rows * cols > _SMALL and min(rows, cols) < _NARROWEST:
        raise BoardError(f"a no-guess board this large needs {_NARROWEST} rows and columns or more")
    start = rows // 2, cols // 2
    with stop.holding(_SEARCHING):
        board = no_guess(rows, cols, mines, safe=start, seed=seed)
    board.reveal(*start)
    return _with_nothing_to_undo(board)


def _with_nothing_to_undo(board: Board) -> Board:
    """Only `load` can change how much history a game keeps: first to none, then to all again."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "game.mines")
        for history in (0, None):
            board.save(path)
            board = Board.load(path, history=history)
    return board
