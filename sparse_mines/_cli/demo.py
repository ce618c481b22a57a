"""The `demo` command."""

from argparse import Namespace
from time import perf_counter

from .. import COMPILED, Board, Move
from .output import print_grid, report

SIDE, MINES, CLICK = 10**6, 10_000, (500_000, 500_000)
ROUNDS = 5


def _timed_game() -> tuple[float, float, Board, Move]:
    """The milliseconds that the click and the building took, then the board and the move."""
    start = perf_counter()
    board = Board.random(SIDE, SIDE, MINES, safe=CLICK)
    built = perf_counter()
    move = board.reveal(*CLICK)
    return 1000 * (perf_counter() - built), 1000 * (built - start), board, move


def run(args: Namespace) -> None:
    games = [_timed_game() for _ in range(ROUNDS)]
    click_ms, build_ms, board, move = min(games, key=lambda game: game[0])
    first_ms = games[0][0]
    if args.json:
        times = {
            "build_ms": build_ms,
            "click_ms": click_ms,
            "first_click_ms": first_ms,
            "compiled": COMPILED,
        }
        report({"seed": board.seed, "count": move.count, "state": board.state} | times, True)
        return
    kernel = "compiled" if COMPILED else "uncompiled, so much slower than it can be"
    print(f"A {SIDE:,} x {SIDE:,} board with {MINES:,} random mines, built in {build_ms:.2f} ms.")
    print(f"One click at {CLICK} revealed {move.count:,} cells in {click_ms:.2f} ms.")
    print(f"That is the best of {ROUNDS} new boards; the first, from cold, took {first_ms:.2f} ms.")
    print(f"The game is {board.state}. The kernel is {kernel}.")
    mine = list(board.mines)[MINES // 2]
    print(f"\nRound the mine at {mine}:")
    print_grid(board, board.bounds.around(*mine, 7, 7), None, show_mines=True)
