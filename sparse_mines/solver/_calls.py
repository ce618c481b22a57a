"""The public calls: each checks its arguments, enters the game's gate, and runs a solver."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from .._base.checks import as_bool, as_part, wrong_type
from .._base.errors import BoardError, TooLargeError
from .._base.extras import progress_bar
from .._base.gate import reads, writes
from .._base.geometry import INFINITE, NO_POINTS, Points, Rect, are_inside
from .._board import Board
from .._game.move import Move
from .._kernel.points import from_spans, sort_unique, sorted_order
from .._sets.given import check_listable
from ._board_view import BoardView
from ._player import Player
from ._puzzle import Puzzle
from ._reasoning.advice import Hint, advise
from ._reasoning.opener import Opener
from ._reasoning.solver import Solver
from ._reasoning.view import View

# The most mines that `play` accepts inside `within` on a density. They take about 3 GB at 0.15.
MAX_PLAYED_MINES = 2**25

_Answer = TypeVar("_Answer")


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
    """False if a component passed the work limit, so that some values are estimates. In a world
    that needs no guess they all are, since they take its mines to be independent."""


def certain(board: Board | Puzzle, rect: Sequence[int] | None = None) -> Certain:
    """The hidden cells in `rect` that are safe, or mines, in every layout that fits the digits.

    Flags are no evidence, and a flagged cell counts as hidden. Digits outside `rect` count, and
    the cost follows the frontier in it and the components that lead out of it.

    >>> found = certain(Board.from_dense(["MEM", "121"]))
    >>> found.safe.tolist(), found.mines.tolist()
    ([[0, 1]], [[0, 0], [0, 2]])
    """
    return _ask(board, rect, _certain)


def _certain(view: View, part: Rect) -> Certain:
    solver = _deduced(view, part)
    return Certain(*_proved(view, solver, part), solver.is_complete())


def chances(board: Board | Puzzle, rect: Sequence[int] | None = None) -> Chances:
    """The chance of a mine in each hidden cell of `rect`, given the digits and how many there are.

    With a density it costs what `certain` does. The number of listed mines ties every component to
    every other, so there it reads the whole frontier, whatever `rect` is.

    Raises:
        BoardError: A puzzle has neither `mines` nor `density`.

    >>> found = chances(Board.from_dense(["M1EEEEM"]))
    >>> found.cells.tolist(), found.values.tolist(), found.elsewhere
    ([[0, 0], [0, 2]], [0.5, 0.5], 0.25)
    """
    return _ask(board, rect, _chances)


def _chances(view: View, part: Rect) -> Chances:
    solver = _deduced(view, part)
    odds = solver.odds()
    safe, mines = _proved(view, solver, part)
    complete = odds.exact and solver.is_complete() and view.are_chances_fair
    doubts = solver.known.points(odds.cells)
    asked = are_inside(doubts, part)
    cells = np.concatenate([safe, mines, doubts[asked]])
    values = np.concatenate([np.zeros(len(safe)), np.ones(len(mines)), odds.risks[asked]])
    order = sorted_order(cells)
    elsewhere = odds.elsewhere if view.density is None else view.density
    return Chances(cells[order], values[order], elsewhere, complete)


def hint(board: Board | Puzzle, rect: Sequence[int] | None = None) -> Hint | None:
    """The next move in `rect`; None if the game is over, or no hidden cell there could be safe.

    It is a cell that the digits or the number of mines prove safe, if there is one. An unflagged
    cell comes before a flagged one, and a simple proof before a hard one. Otherwise it is the cell
    that `play(guess=True)` would try, which may be far from every digit.

    It costs what `certain` does if the digits prove an unflagged cell safe, and else what `chances`
    does.

    Raises:
        BoardError: It has to guess in a puzzle that has neither `mines` nor `density`.

    >>> found = hint(Puzzle(["1??", "???"], mines=1))
    >>> found.cell, found.chance, len(found.because)
    ((1, 2), 0.0, 0)
    """
    return _ask(board, rect, _hint)


def _hint(view: View, part: Rect) -> Hint | None:
    return None if view.is_over() else advise(view, part)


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
        TooLargeError: A density expects over 2**25 mines there, or a world that needs no guess has
            over 2**14 tiles there.
        GameOverError: As `Board.reveal` does.

    >>> board = Board.from_dense(["MEM", "121"])
    >>> play(board), board.state
    (Move(kind='play', at=None, count=1), <State.WON: 'won'>)
    """
    options = as_bool(guess, "guess"), as_bool(flag, "flag"), as_bool(progress, "progress")
    if not isinstance(board, Board):
        advice = "Board.from_dense makes one from a grid that shows its mines"
        raise wrong_type("board", "a Board", board, advice)
    return _play(board, within, *options)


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
    position = game.position
    position.field.check_affordable(limit)
    with progress_bar("progress", "cells") if progress else nullcontext() as bar:
        report = None if bar is None else lambda count: bar.update(count - bar.n)
        player = Player(position, limit, report)
        if bar is not None and limit == position.bounds and player.view.mines is not None:
            bar.total = player.view.hidden_count() - player.view.mines
        solver = Solver(player.view, player)
        complete = solver.play(guess)
        mines = _proved_mines(player.view, solver, limit) if flag else NO_POINTS
        delta = player.move(mines, complete)
        if report:
            report(player.count())
        return game.play(delta)


def _ask(board: object, rect: object, question: Callable[[View, Rect], _Answer]) -> _Answer:
    if isinstance(board, Board):
        return _ask_board(board, rect, question)
    if not isinstance(board, Puzzle):
        raise wrong_type("board", "a Board or a Puzzle", board, "Puzzle makes one from a grid")
    view = board._view()
    return question(view, as_part(rect, view.bounds))


@reads
def _ask_board(board: Board, rect: object, question: Callable[[View, Rect], _Answer]) -> _Answer:
    position = board._game.position
    return question(BoardView(position), as_part(rect, position.bounds))


def _deduced(view: View, rect: Rect) -> Solver:
    solver = Solver(view, Opener(view, rect))
    solver.deduce()
    return solver


def _proved(view: View, solver: Solver, rect: Rect) -> tuple[Points, Points]:
    """The safe cells and the mines in `rect`."""
    pieces = view.beside_blanks(rect)
    check_listable(sum(piece.area() for piece in pieces))
    safe = np.concatenate([solver.known.proved_safe(), *map(from_spans, pieces)])
    return sort_unique(safe[are_inside(safe, rect)]), _proved_mines(view, solver, rect)


def _proved_mines(view: View, solver: Solver, rect: Rect) -> Points:
    mines = solver.known.proved_mines()
    return sort_unique(np.concatenate([mines[are_inside(mines, rect)], view.obvious_mines(rect)]))
