"""The requests that the page can make. They are private, and may change in any release."""

from collections.abc import Callable
from typing import Any, TypeAlias

from .. import BoardError, Move
from . import advice, frames, new_game
from .fields import Fields
from .shared_game import SharedGame
from .unsolved import next_unsolved

Reply: TypeAlias = dict[str, Any]


def answer(game: SharedGame, name: str, fields: Fields) -> Reply:
    """The reply, or else a `refused` in words; and either way how the game then stands."""
    with game.lock:
        game.catch_up()
        try:
            if name not in ("status", "new") and fields.text("game") != game.id:
                raise BoardError("the game was replaced elsewhere; this is the new one")
            reply = ROUTES[name](game, fields)
        except BoardError as error:
            reply = {"refused": str(error)}
        return reply | {"status": game.status()}


def _status(game: SharedGame, fields: Fields) -> Reply:
    last = game.shown.last_move if fields.switch("withLast") else None
    return {"last": last and _cell(last.at)}


def _new(game: SharedGame, fields: Fields) -> Reply:
    if game.has_something_to_lose() and not fields.switch("replace"):
        return {"ask": True}
    board = new_game.asked_for(fields)
    game.start(board, fresh=not board.revealed_count)
    return {}


def _undo_or_redo(forward: bool) -> Callable[[SharedGame, Fields], Reply]:
    def route(game: SharedGame, _: Fields) -> Reply:
        game.undo_or_redo(forward)
        return {}

    return route


def _solve(game: SharedGame, fields: Fields) -> Reply:
    return _moved(game.play(lambda board: advice.solve(board, fields.rect())))


def _next(game: SharedGame, fields: Fields) -> Reply:
    cell, searched = next_unsolved(game.shown, fields.cell(), fields.whole("searched", 0))
    return {"cell": _cell(cell), "searched": searched and str(searched)}


def _moved(move: Move) -> Reply:
    return {"count": str(move.count)}


def _cell(cell: tuple[int, int] | None) -> list[str] | None:
    return None if cell is None else list(map(str, cell))


ROUTES: dict[str, Callable[[SharedGame, Fields], Reply]] = {
    "status": _status,
    "new": _new,
    "frame": lambda game, fields: frames.frame(game, fields.rect(), fields.whole("bits", 0, 64)),
    "open": lambda game, fields: _moved(game.open(*fields.cell())),
    "flag": lambda game, fields: _moved(game.flag(*fields.cell())),
    "undo": _undo_or_redo(False),
    "redo": _undo_or_redo(True),
    "hint": lambda game, fields: advice.hint(game.shown, fields.rect()),
    "chances": lambda game, fields: advice.chances(game.shown, fields.rect()),
    "solve": _solve,
    "next": _next,
}
