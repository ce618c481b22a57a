"""The commands that ask the solver."""

import json
from argparse import Namespace
from typing import Any

import numpy as np

from .. import Board, Move, State
from . import games
from .output import can_show_progress, print_grid


def solve(args: Namespace) -> None:
    from ..solver import play

    def move(board: Board) -> Move:
        progress = can_show_progress()
        return play(board, args.within, guess=args.guess, flag=args.flag, progress=progress)

    games.change(args, move)


def hint(args: Namespace) -> None:
    board = Board.load(args.file, size=args.size)
    advice = _advice(board, args.within)
    if args.json:
        print(json.dumps(advice | {"state": board.state}))
        return
    print(_in_words(advice, board.state))
    if advice["cell"]:
        print_grid(board, games.focus(board, advice["cell"]), advice["cell"])


def _advice(board: Board, within: tuple[int, ...] | None) -> dict[str, Any]:
    """What is certain, and the safest cell beside a revealed one."""
    from ..solver import certain, chances

    safe, mines, complete = certain(board, within)
    cells, risks, elsewhere = safe, np.zeros(len(safe)), None
    if not len(safe):
        cells, risks, elsewhere, complete = chances(board, within)
    cell = chance = None
    if len(cells) and risks.min() < 1:
        best = np.lexsort((board.flags.contains(cells), risks))[0]
        cell, chance = tuple(cells[best].tolist()), float(risks[best])
    return {
        "cell": cell,
        "chance": chance,
        "elsewhere": elsewhere,
        "safe": safe.tolist(),
        "mines": mines.tolist(),
        "complete": complete,
    }


def _in_words(advice: dict[str, Any], state: State) -> str:
    cell, chance, elsewhere = advice["cell"], advice["chance"], advice["elsewhere"]
    if state == State.WON:
        return "the game is won"
    if chance == 0:
        return f"{cell} is safe"
    words = "no cell beside a digit is " + ("safe" if advice["complete"] else "known to be safe")
    words += " for sure" * advice["complete"]
    if cell:
        words += f"; the best is {cell}, with a {_percent(chance)} chance of a mine"
    return f"{words}; away from the digits the chance is {_percent(elsewhere)}"


def _percent(chance: float) -> str:
    return f"{100 * chance:.3g}%"
