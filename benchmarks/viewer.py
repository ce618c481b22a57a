"""The server's CPU time for a frame that fills a screen of 1920 x 1080 pixels."""

import json
import math
from collections.abc import Callable
from statistics import median
from time import process_time

from sparse_mines import Board
from sparse_mines._viewer.fields import Fields
from sparse_mines._viewer.routes import Request, answer
from sparse_mines._viewer.shared_game import SharedGame
from sparse_mines._viewer.stop import Stop

from .measure import check, duration, heading, row
from .sparse import SIDE

SCREEN = (1080 + 96, 1920 + 96)  # with the page's margin
FRAMES = 9


def frame(game: SharedGame, top: int, left: int, scale: float) -> float:
    """Asks as the page does."""
    bits = max(0, math.ceil(math.log2(2 / scale)))
    height, width = (
        (min(int(pixels / scale), side) >> bits) + 1 << bits
        for pixels, side in zip(SCREEN, game.shown.bounds[2:], strict=True)
    )
    asked = {"top": top, "left": left, "height": height, "width": width, "bits": bits}
    fields = Fields({name: str(value) for name, value in asked.items()} | {"game": game.id})
    start = process_time()
    reply = json.dumps(answer("frame", Request(game, fields, Stop())))
    seconds = process_time() - start
    check('"data"' in reply, reply[:200])
    return seconds


def report(name: str, make: Callable[[], Board], scales: tuple[float, ...], stride: int) -> None:
    for scale in scales:
        game = SharedGame(make(), is_own=True)
        game.click("reveal", 0, 0)
        step = stride if SCREEN[1] / scale < SIDE / 2 else 0
        times = [frame(game, i * step, i * step, scale) for i in range(FRAMES)]
        row(name, f"{scale:g}", duration(median(times)), duration(max(times)))


def run() -> None:
    heading("A frame of the viewer", "Board", "Pixels a cell", "Median", "Slowest")
    scales = (30, 2, 0.1, 0.01, 0.001)
    report("10^6 mines", lambda: Board.random(SIDE, SIDE, 10**6, seed=1), scales, 2**15)
    name = "endless at 5%, each frame far away"
    report(name, lambda: Board.infinite(density=0.05, seed=1), (30, 8, 2, 1.4, 0.1), 2**40)
