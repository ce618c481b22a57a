"""The commands that ask the solver."""

from __future__ import annotations

import json
from argparse import Namespace
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from .. import Board, BoardError, Cell, FormatError, Move, Rect, State
from .._formats.kinds import is_saved_game
from . import games
from .output import can_show_progress, print_grid, print_rows

if TYPE_CHECKING:
    from ..solver import Hint, Puzzle

_ROUND_A_HINT = (11, 21)
_DIGITS_NAMED = 12


def solve(args: Namespace) -> None:
    from ..solver import play

    def move(board: Board) -> Move:
        progress = can_show_progress()
        return play(board, args.within, guess=args.guess, flag=args.flag, progress=progress)

    # A pipe can be read only once, and a saved game is no position.
    if args.file.is_file() and not is_saved_game(args.file):
        game = _board_or_puzzle(Namespace(**vars(args), mines=None))
        if not isinstance(game, Board):
            raise BoardError(
                f"{args.file} is a position whose mines are unknown, so no cell can be revealed; "
                "`sparse-mines hint` names its next move"
            )
    games.change(args, move)


def hint(args: Namespace) -> None:
    from .. import solver

    game = _board_or_puzzle(args)
    try:
        found = solver.hint(game, args.within)
    except BoardError:
        if isinstance(game, Board):
            raise
        # A puzzle is checked when it is made, so all that it can lack now is its total.
        raise BoardError(
            "no digit proves a cell safe; give the number of mines, as --mines N"
        ) from None
    if isinstance(game, Board):
        state = game.state
    else:
        state = State.PLAYING if found or _has_a_move(game) else State.WON
    if args.json:
        print(json.dumps(_fields(game, found, args.within) | {"state": state}))
        return
    print(_in_words(found, state, isinstance(game, Board) and game.keep_playing))
    if found:
        _print_round(game, found.cell)


def _board_or_puzzle(args: Namespace) -> Board | Puzzle:
    """The file as a board, unless it is only a position: one whose mines are not all shown."""
    if args.mines is not None:
        return _puzzle(args)
    try:
        board = Board.load(args.file, size=args.size)
    except FormatError as no_board:
        try:
            return _puzzle(args)
        except FormatError as no_puzzle:
            if str(no_puzzle) == str(no_board) or is_saved_game(args.file):
                raise no_board from None
            cause = str(no_puzzle).removeprefix(f"{args.file}: ")
            raise FormatError(f"{no_board}. Nor is it a position: {cause}") from None
    if not is_saved_game(args.file) and _shows_only_exploded_mines(board):
        try:
            return _puzzle(args)
        except FormatError as error:
            why = "It has digits and no hidden mine, so it was read as a position"
            raise FormatError(f"{error}. {why}") from None
    return board


def _puzzle(args: Namespace) -> Puzzle:
    from ..solver import Puzzle

    puzzle = Puzzle.load(args.file, mines=args.mines)
    rows = str(puzzle).split()
    if args.size and tuple(args.size) != (size := (len(rows), len(rows[0]))):
        raise FormatError(f"{args.file}: the size is {size}, not the {tuple(args.size)} asked for")
    return puzzle


def _shows_only_exploded_mines(board: Board) -> bool:
    """Whether it has digits, and no hidden mine."""
    if board.state != State.LOST:  # With no mine at all, a digit would have been refused.
        return False
    codes = board.view()
    has_digits = ((codes >= Cell.ONE) & (codes <= Cell.EIGHT)).any()
    return bool(has_digits and (codes == Cell.EXPLODED).sum() == len(board.mines))


def _has_a_move(puzzle: Puzzle) -> bool:
    from .. import solver

    try:
        return solver.hint(puzzle) is not None
    except BoardError:  # It has undecided cells, and no total to weigh them by.
        return True


def _fields(game: Board | Puzzle, found: Hint | None, rect: Rect | None) -> dict[str, Any]:
    from .. import solver

    safe, mines, complete = solver.certain(game, rect)
    elsewhere = None
    if not len(safe):
        with suppress(BoardError):  # A finished puzzle may have no total.
            elsewhere = solver.chances(game, rect).elsewhere
    return {
        "cell": found and found.cell,
        "chance": found and found.chance,
        "because": found.because.tolist() if found else [],
        "elsewhere": elsewhere,
        "safe": safe.tolist(),
        "mines": mines.tolist(),
        "complete": found.complete if found else complete,
    }


def _in_words(found: Hint | None, state: State, keep_playing: bool) -> str:
    if found is None:
        is_over = state == State.WON or (state == State.LOST and not keep_playing)
        return f"the game is {state}" if is_over else "no hidden cell there could be safe"
    if found.chance > 0:
        nothing = "no cell is safe for sure" if found.complete else "no cell is known to be safe"
        chance = _percent(found.chance)
        return f"{nothing}; the best guess is {found.cell}, with a {chance} chance of a mine"
    digits = [str(tuple(digit)) for digit in found.because.tolist()]
    if not digits:
        return f"{found.cell} is safe, given the number of mines"
    named = ", ".join(digits[:_DIGITS_NAMED])
    more = f" and {len(digits) - _DIGITS_NAMED:,} more" * (len(digits) > _DIGITS_NAMED)
    return f"{found.cell} is safe, by the digit{'s' * (len(digits) > 1)} at {named}{more}"


def _print_round(game: Board | Puzzle, cell: tuple[int, int]) -> None:
    if isinstance(game, Board):
        print_grid(game, games.focus(game, cell), cell)
        return
    rows = str(game).split()
    rect = Rect(0, 0, len(rows), len(rows[0])).around(*cell, *_ROUND_A_HINT)
    print_rows([row[rect.left : rect.right] for row in rows[rect.top : rect.bottom]], rect, cell)


def _percent(chance: float) -> str:
    return f"{100 * chance:.3g}%"
