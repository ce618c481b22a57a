"""`certain`, `chances` and `play`: they enter the game's gate, and run a solver on it."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._base.checks import as_bool, as_part, wrong_type
from .._base.errors import BoardError, TooLargeError
from .._base.extras import progress_bar
from .._base.gate import reads, writes
from .._base.geometry import INFINITE, NO_POINTS, Points, Rect, are_inside
from .._board import Board
from .._game.game import Game
from .._game.move import Move
from .._game.rules.moves import check_in_play
from .._kernel.points import from_spans, sort_unique, sorted_order
from .._sets.given import check_listable
from ._player import Player
from ._reasoning.solver import Solver

# The most mines that `play` accepts inside `within` on a density. They take about 3 GB at 0.15.
MAX_PLAYED_MINES = 2**25

_NOWHERE = Rect(0, 0, 0, 0)


class Certain(NamedTuple):
    """What `certain` has proved. The arrays are `(k, 2)` and sorted.

    >>> safe, mines, complete = certain(Board.from_dense(["1M"]))
    >>> mines.tolist(), complete
    ([[0, 1]], True)
    """

    safe: Points
    mines: Points

    complete: bool
    """False if a component passed the work limit, so that more cells may be certain."""


class Chances(NamedTuple):
    """The chances of a mine.

    >>> chances(Board(1, 4, [(0, 0)])).elsewhere
    0.25
    """

    cells: Points
    """The hidden cells beside a revealed one that is no exploded mine: `(k, 2)`, sorted."""

    values: NDArray[np.float64]
    """The chance in each."""

    elsewhere: float
    """The chance in any other hidden cell."""

    complete: bool
    """False if a component passed the work limit, so that some values are estimates."""


def certain(board: Board, rect: Sequence[int] | None = None) -> Certain:
    """The hidden cells in `rect` that are safe, or mines, in every layout that fits the digits.

    Flags are no evidence, and a flagged cell counts as hidden. Digits outside `rect` count, and
    the cost follows the frontier in it and the components that lead out of it.

    >>> found = certain(Board.from_dense(["MEM", "121"]))
    >>> found.safe.tolist(), found.mines.tolist()
    ([[0, 1]], [[0, 0], [0, 2]])
    """
    return _certain(_as_board(board), rect)


@reads
def _certain(board: Board, rect: Sequence[int] | None) -> Certain:
    part = as_part(rect, board.bounds)
    player, solver = _deduced(board._game, part)
    safe, mines = _proved(player, solver, part)
    return Certain(safe, mines, solver.is_complete())


def chances(board: Board, rect: Sequence[int] | None = None) -> Chances:
    """The chance of a mine in each hidden cell of `rect`, given the digits and how many there are.

    With a density it costs what `certain` does. The number of listed mines ties every component to
    every other, so there it reads the whole frontier, whatever `rect` is.

    >>> found = chances(Board.from_dense(["M1EEEEM"]))
    >>> found.cells.tolist(), found.values.tolist(), found.elsewhere
    ([[0, 0], [0, 2]], [0.5, 0.5], 0.25)
    """
    return _chances(_as_board(board), rect)


@reads
def _chances(board: Board, rect: Sequence[int] | None) -> Chances:
    part = as_part(rect, board.bounds)
    player, solver = _deduced(board._game, part)
    odds = solver.odds()
    safe, mines = _proved(player, solver, part)
    complete = odds.exact and solver.is_complete()
    doubts = solver.known.points(odds.cells)
    asked = are_inside(doubts, part)
    cells = np.concatenate([safe, mines, doubts[asked]])
    values = np.concatenate([np.zeros(len(safe)), np.ones(len(mines)), odds.risks[asked]])
    order = sorted_order(cells)
    elsewhere = odds.elsewhere if player.density is None else player.density
    return Chances(cells[order], values[order], elsewhere, complete)


def play(
    board: Board,
    within: Sequence[int] | None = None,
    *,
    guess: bool = False,
    flag: bool = False,
    progress: bool = False,
) -> Move:
    """Reveal every cell that can be shown safe, again and again, as one move and one undo step.

    It leaves flagged cells alone, and costs about what it opens. The move's `complete` is false if
    it stopped at a work limit.

    Args:
        within: The only rectangle to play in. An endless board needs it.
        guess: Go on by the best guess until the game ends or `within` is done; under
            `keep_playing`, until every safe cell is open. Without it no mine explodes.
        flag: Flag the mines that are proved.
        progress: Show a bar; needs the `progress` extra.

    Raises:
        BoardError: An endless board has no `within`.
        TooLargeError: A density expects over 2**25 mines there.
        GameOverError: As `Board.reveal` does.

    >>> board = Board.from_dense(["MEM", "121"])
    >>> play(board), board.state
    (Move(kind='play', at=None, count=1), <State.WON: 'won'>)
    """
    options = as_bool(guess, "guess"), as_bool(flag, "flag"), as_bool(progress, "progress")
    return _play(_as_board(board), within, *options)


@writes
def _play(
    board: Board, within: Sequence[int] | None, guess: bool, flag: bool, progress: bool
) -> Move:
    game, limit = board._game, as_part(within, board.bounds, "within")
    if within is None and limit == INFINITE:
        raise BoardError("an endless board cannot be played out; pass `within`")
    if (board.density or 0) * limit.area > MAX_PLAYED_MINES:
        raise TooLargeError(
            f"{limit.height:,} x {limit.width:,} cells at density {board.density:g} are past the "
            f"solver's limit of {MAX_PLAYED_MINES:,} mines; pass a smaller `within`"
        )
    with progress_bar("progress", "cells") if progress else nullcontext() as bar:
        position = game.position
        report = None if bar is None else lambda count: bar.update(count - bar.n)
        if bar is not None and limit == position.bounds and board.density is None:
            bar.total = limit.area - len(board.mines) - position.revealed.count
            bar.total += position.revealed.exploded_count
        player = Player(position, limit, position.keep_playing, report)
        solver = Solver(player, limit)
        complete = solver.play(guess)
        delta = player.move(solver.known.proved_mines() if flag else NO_POINTS, complete)
        if report:
            report(player.count())
        if delta.count:
            check_in_play(position, "play")
        return game.play(delta)


def _as_board(board: Board) -> Board:
    if not isinstance(board, Board):
        raise wrong_type("board", "a Board", board, "Board.from_dense makes one from a grid")
    return board


def _deduced(game: Game, rect: Rect) -> tuple[Player, Solver]:
    player = Player(game.position, _NOWHERE)
    solver = Solver(player, rect)
    solver.deduce()
    return player, solver


def _proved(player: Player, solver: Solver, rect: Rect) -> tuple[Points, Points]:
    """The safe cells and the mines in `rect`."""
    pieces = player.beside_blanks(rect)
    check_listable(sum(piece.area() for piece in pieces))
    safe = np.concatenate([solver.known.proved_safe(), *map(from_spans, pieces)])
    safe, mines = (
        sort_unique(cells[are_inside(cells, rect)]) for cells in (safe, solver.known.proved_mines())
    )
    return safe, mines
