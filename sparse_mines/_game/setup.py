"""Checks the arguments of each way to make a board, and builds its first position."""

from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np

from .._base.checks import as_bool, as_cell_in, as_full_array, as_int_in, shown, wrong_type
from .._base.errors import BoardError
from .._base.geometry import INFINITE, MAX_SIDE, Point, Rect, square
from .._dense import Symbols, read_symbols
from .._kernel import bits
from .._kernel.counts import count_mines
from .._mines.field import MineField
from .._mines.hashing import as_seed
from .._mines.listed import ListedMines
from .._mines.no_guess.field import NoGuessMines
from .._mines.placed import place_mines
from .._mines.seeded import SeededMines
from .._sets.given import as_points, cell_columns, column_names
from .delta import Delta
from .game import Game
from .history.entries import History
from .position import Position


def new_game(position: Position, keep_playing: object, history: object) -> Game:
    position.keep_playing = as_bool(keep_playing, "keep_playing")
    return Game(position, History.empty(as_limit(history)))


def as_limit(history: object) -> int | None:
    return None if history is None else as_int_in(history, "history", 0)


def finite(rows: object, cols: object) -> Rect:
    return Rect(0, 0, as_int_in(rows, "rows", 1, MAX_SIDE), as_int_in(cols, "cols", 1, MAX_SIDE))


def listed(bounds: Rect, mines: object, seed: int | None = None) -> ListedMines:
    return ListedMines.of(bounds, as_points(mines, "mine", bounds), seed)


def random(bounds: Rect, count: object, seed: object, safe: object) -> ListedMines:
    cell, number = _safe_cell(safe, bounds), as_seed(seed)
    spared = square(*cell, 1).clip(bounds) if cell else Rect(0, 0, 0, 0)
    mines = place_mines(bounds, as_int_in(count, "count", 0), number, spared)
    return ListedMines.of_sorted(bounds, mines, number)


def seeded(bounds: Rect, density: object, seed: object, safe: object) -> SeededMines:
    return SeededMines(bounds, as_density(density), as_seed(seed), _safe_cell(safe, bounds))


def new_seeded(bounds: Rect, density: object, seed: object, safe: object) -> SeededMines:
    field = seeded(bounds, density, seed, safe)
    if not field.can_tell_a_win():
        raise BoardError(
            f"density {field.density!r} leaves so few safe cells on so large a board that a win "
            "could not be told; use a lower density, or 1"
        )
    return field


def as_density(density: Any) -> float:
    if isinstance(density, bool) or not isinstance(density, Real):
        raise wrong_type("density", "a number", density)
    if density < 0 or not density <= 1:
        raise BoardError(f"density must be from 0 to 1, not {shown(density)}")
    return abs(float(density))


def infinite(mines: object, density: object, seed: object, safe: object) -> MineField:
    if mines is None and density is not None:
        return seeded(INFINITE, density, seed, safe)
    for name, value in (("density", density), ("seed", seed), ("safe", safe)):
        if value is not None and mines is not None:
            raise BoardError(
                f"{name}={shown(value)} cannot go with listed mines; give one or the other"
            )
        if value is not None:
            raise BoardError(f"{name}={shown(value)} needs a density to make mines from")
    return listed(INFINITE, () if mines is None else mines)


def no_guess_world(mines: object, density: object, seed: object, safe: object) -> NoGuessMines:
    if mines is not None or density is None:
        raise BoardError("a world that needs no guess takes a density, and no listed mines")
    return NoGuessMines(as_density(density), as_seed(seed), _safe_cell(safe, INFINITE) or (0, 0))


def from_mask(mask: Any) -> ListedMines:
    sparse = hasattr(mask, "tocoo")  # SciPy's, known without importing it
    if cell_columns(column_names(mask) or []):
        raise BoardError("mask is a table of cells; Board(rows, cols, mines) takes that")
    grid: Any = mask.tocoo(copy=True) if sparse else as_full_array(mask, "mask")
    if grid.dtype == object:  # as from pandas' nullable types, or a frame of mixed ones
        grid = as_full_array(grid.tolist(), "mask")
    if grid.dtype.kind not in "biuf":
        raise TypeError(
            f"mask must hold bools or numbers, with none missing, not {grid.dtype}; "
            "Board.from_dense takes a grid of symbols"
        )
    if len(grid.shape) != 2:
        advice = "Board(rows, cols, mines) takes a list of mines"
        raise BoardError(f"mask must have 2 dimensions, not shape {grid.shape}; {advice}")
    bounds = finite(*grid.shape)
    if sparse:
        grid.sum_duplicates()
    if grid.dtype.kind == "f" and np.isnan((grid.data if sparse else grid).max(initial=0)):
        raise BoardError("mask holds NaN, which may or may not mean a mine; replace it first")
    return listed(bounds, np.column_stack(grid.nonzero()))


def from_dense(rows: object, lines: Sequence[int] = ()) -> Position:
    """If the rows come from a file, `lines` has their line numbers, to name a wrong digit's."""
    mines, revealed, _ = symbols = read_symbols(rows)
    _check_digits(symbols, lines)
    field = listed(finite(*mines.shape), np.argwhere(mines))
    exploded = np.ascontiguousarray(np.argwhere(mines & revealed), np.int64)
    flooded = bits.from_mask(revealed & ~mines, field.bounds)
    count = int(np.count_nonzero(revealed))
    position = Position(field)
    position.apply(Delta("reveal", None, count, exploded, exploded, (flooded,)))
    return position


def _check_digits(symbols: Symbols, lines: Sequence[int]) -> None:
    """A digit may leave out the exploded mines, because the textbook's code counts only `M`."""
    mines, revealed, digits = symbols
    if not revealed.any():
        return
    counts = count_mines(mines)
    wrong = (digits <= 8) & (digits != counts) & (digits != count_mines(mines & ~revealed))
    if wrong.any():
        row, col = divmod(int(wrong.argmax()), mines.shape[1])
        line = f"line {lines[row]}: " if lines else ""
        raise BoardError(
            f"{line}cell {(row, col)} is {digits[row, col]}, but the mines round it number "
            f"{counts[row, col]}; a grid must show every mine, as M or X. B may stand for any "
            "revealed cell, as at the edge of a crop from to_dense(rect), whose digits count "
            "mines outside it"
        )


def _safe_cell(safe: object, bounds: Rect) -> Point | None:
    return None if safe is None else as_cell_in(safe, "safe", bounds)
