"""What the commands print and draw."""

from __future__ import annotations

import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import Board, BoardError, Cell, Rect, Region, TooLargeError
from .._base.extras import require
from .._base.files import refuse_foreign, replacing
from .._formats.kinds import is_saved_game
from .._render.marking import MARK, is_our_picture

if TYPE_CHECKING:
    from PIL.Image import Image

_MAX_PRINTED = 10**7
_ANSI = {
    "1": "94", "2": "32", "3": "91", "4": "34", "5": "31", "6": "36", "7": "35", "8": "37",
    "B": "2", "F": "1;33", "M": "1;35", "X": "1;97;41",
}  # fmt: skip


def report(fields: dict[str, Any], as_json: bool) -> None:
    """Print named facts, one to a line, or as one JSON object."""
    if as_json:
        print(json.dumps(fields))
        return
    width = max(map(len, fields))
    for name, value in fields.items():
        if value is not None:
            value = tuple(value) if isinstance(value, Rect) else value
            grouped = type(value) is int and name != "seed"
            print(f"{name.replace('_', ' '):{width}}  {f'{value:,}' if grouped else value}")


def symbols(board: Board, rect: Rect, show_mines: bool = False) -> list[str]:
    """What each cell of a part of the board shows, one string to a row."""
    if rect.area > _MAX_PRINTED:
        raise TooLargeError(
            f"a printed grid of {rect.height:,} x {rect.width:,} cells is past the limit of "
            f"{_MAX_PRINTED:,} cells; ask for a smaller rect"
        )
    codes = board.view(rect)
    text = np.array([cell.symbol for cell in Cell], "S1")[np.searchsorted(list(Cell), codes)]
    if show_mines:
        mined = Region.from_cells(board.mines.within(rect)).mask(rect)
        text[mined & (codes == Cell.HIDDEN)] = "M"
    return [row.tobytes().decode() for row in text]


def print_grid(
    board: Board, rect: Rect, at: tuple[int, int] | None, show_mines: bool = False
) -> None:
    print_rows(symbols(board, rect, show_mines), rect, at)


def print_rows(rows: list[str], rect: Rect, at: tuple[int, int] | None) -> None:
    """Long column numbers do not fit above their cells, so only their last two digits stand."""
    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    colour = colour and os.environ.get("TERM") != "dumb"
    margin = max(len(str(rect.top)), len(str(rect.bottom - 1)))
    cols = range(rect.left, rect.right)
    if rect.left < -9 or rect.right > 100:
        print(f"{'':{margin}}  columns {rect.left} to {rect.right - 1}")
    print(f"{'':{margin}} " + "".join(f"{str(col)[-2:]:>3}" for col in cols))
    for row, line in enumerate(rows, rect.top):
        cells = [f"\x1b[{_ANSI[s]}m{s}\x1b[0m" if colour and s in _ANSI else s for s in line]
        marked = (
            f"[{cell}]" if (row, col) == at else f" {cell} "
            for col, cell in zip(cols, cells, strict=True)
        )
        print(f"{row:>{margin}}  {''.join(marked)}".rstrip())


def can_show_progress() -> bool:
    """Nobody asked for the bar, so a command goes without it if the extra is missing."""
    with suppress(ImportError):
        return sys.stderr.isatty() and bool(require("tqdm", "progress", "a progress bar"))
    return False


def check_png(path: Path, overwrite: bool = False) -> None:
    if is_saved_game(path):
        raise BoardError(f"{path} is a saved game, so --png does not replace it")
    if not overwrite:
        refuse_foreign(path, is_our_picture, "picture that --png drew")
    require("PIL.Image", "image", "--png")


def save_png(image: Image, path: Path) -> None:
    from PIL.PngImagePlugin import PngInfo

    notes = PngInfo()
    notes.add_text("Software", MARK)
    with replacing(path) as draft:
        image.save(draft, "PNG", pnginfo=notes)
