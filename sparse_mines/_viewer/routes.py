"""The requests that the page can make. They are private, and may change in any release."""

from collections.abc import Callable
from typing import Any, TypeAlias

from .. import BoardError, Move
from . import advice, frames, new_game
from .fields import Fields
from .table import Table
from .unsolved import next_unsolved

Reply: TypeAlias = dict[str, Any]


def answer(table: Table, name: str, fields: Fields) -> Reply:
    """The reply, or else a `refused` in words; and either way how the game then stands."""
    with table.lock:
        table.catch_up()
        try:
            if name not in ("status", "new") and fields.text("game") != table.game:
                raise BoardError("the game was replaced elsewhere; this is the new one")
            reply = ROUTES[name](table, fields)
        except BoardError as error:
            reply = {"refused": str(error)}
        return reply | {"status": table.status()}


def _status(table: Table, fields: Fields) -> Reply:
    last = table.shown.last_move if fields.switch("withLast") else None
    return {"last": last and _cell(last.at)}


def _new(table: Table, fields: Fields) -> Reply:
    if table.has_something_to_lose() and not fields.switch("replace"):
        return {"ask": True}
    board = new_game.asked_for(fields)
    table.start(board, fresh=not board.revealed_count)
    return {}


def _travel(forward: bool) -> Callable[[Table, Fields], Reply]:
    def route(table: Table, _: Fields) -> Reply:
        table.travel(forward)
        return {}

    return route


def _solve(table: Table, fields: Fields) -> Reply:
    return _moved(table.play(lambda board: advice.solve(board, fields.rect())))


def _next(table: Table, fields: Fields) -> Reply:
    cell, searched = next_unsolved(table.shown, fields.cell(), fields.whole("searched", 0))
    return {"cell": _cell(cell), "searched": searched and str(searched)}


def _moved(move: Move) -> Reply:
    return {"count": str(move.count)}


def _cell(cell: tuple[int, int] | None) -> list[str] | None:
    return None if cell is None else list(map(str, cell))


ROUTES: dict[str, Callable[[Table, Fields], Reply]] = {
    "status": _status,
    "new": _new,
    "frame": lambda table, fields: frames.frame(table, fields.rect(), fields.whole("bits", 0, 64)),
    "open": lambda table, fields: _moved(table.open(*fields.cell())),
    "flag": lambda table, fields: _moved(table.flag(*fields.cell())),
    "undo": _travel(False),
    "redo": _travel(True),
    "hint": lambda table, fields: advice.hint(table.shown, fields.rect()),
    "chances": lambda table, fields: advice.chances(table.shown, fields.rect()),
    "solve": _solve,
    "next": _next,
}
