"""Makes the board that the player asked for."""

from .. import Board, BoardError
from ..solver import no_guess
from .fields import Fields

# The largest boards that the page may ask for. Either takes a second or two, while every tab waits.
MOST_MINES = 10**7
MOST_NO_GUESS_CELLS = 250_000

# On a no-guess board of at most this many cells, any density may be tried: it soon works or fails.
_SMALL = 1000


def first_board() -> Board:
    """One click opens nearly all of its 10**12 cells, and leaves a few pockets to find."""
    return Board.random(10**6, 10**6, 10**6)


def asked_for(fields: Fields) -> Board:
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
    room = rows * cols - min(rows, 3) * min(cols, 3)  # the first click and its neighbours are clear
    mines = fields.whole("mines", 0, min(room, MOST_MINES))
    if not fields.switch("noGuess"):
        return Board.random(rows, cols, mines, seed=seed)
    if rows * cols > MOST_NO_GUESS_CELLS:
        raise BoardError(f"a no-guess board may have {MOST_NO_GUESS_CELLS:,} cells at most here")
    if rows * cols > _SMALL and 4 * mines > rows * cols:
        raise BoardError("a no-guess board this large may have one mine in four cells at most")
    start = rows // 2, cols // 2
    board = no_guess(rows, cols, mines, safe=start, seed=seed)
    board.reveal(*start)  # the promise holds only from there
    return board
