"""The requests that the page can make. They are private, and may change in any release."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import partial
from typing import Any, NamedTuple, TypeAlias, get_args

from .. import Board, BoardError
from . import advice, frames, marks, new_game, places
from .fields import Fields, cell_text
from .shared_game import Click, SharedGame
from .stop import Stop
from .unsolved import next_unsolved

Reply: TypeAlias = dict[str, Any]


class Request(NamedTuple):
    game: SharedGame
    fields: Fields
    stop: Stop

    def held(self) -> AbstractContextManager[None]:
        """A turn with the game that the page was showing when it asked."""
        return self.game.held(self.fields.text("game"))

    def board(self) -> Board:
        """A copy to work on, for as long as it takes."""
        return self.board_and_turn()[0]

    def board_and_turn(self) -> tuple[Board, int]:
        with self.held():
            return self.game.shown.copy(), self.game.turn


def answer(name: str, request: Request) -> Reply:
    """The reply, or else a `refused` in words; and either way how the game then stands."""
    try:
        reply = ROUTES[name](request)
    except BoardError as error:
        reply = {"refused": str(error)}
    except OSError as error:
        why = error.strerror or error
        reply = {"refused": f"the game's file cannot be written, so nothing has changed: {why}"}
    return reply | {"status": request.game.status()}


# Changing the game


def _new(request: Request) -> Reply:
    """If the game in play would be lost, the page must ask, and then name the game to `replace`."""
    game, fields, stop = request
    if fields.switch("again"):
        kind = new_game.kind_of(request.board(), stop)
    else:
        kind = new_game.kind_asked_for(fields)
    seed = fields.whole("seed") if "seed" in fields else None
    board = new_game.make(kind, seed, stop)  # first, so a mistake is told before any question
    with game.held():
        stop.check()
        game.refuse_unusable_file()
        may_replace = "replace" in fields and fields.text("replace") == game.id
        if game.has_something_to_lose() and not may_replace:
            return {"ask": game.id}
        game.replace(board)
    return {}


def _click(kind: Click, request: Request) -> Reply:
    with request.held():
        move = request.game.click(kind, *request.fields.cell())
    return _place(move.at) | {"count": str(move.count)}


def _start_anew(request: Request) -> Reply:
    with request.held():
        return _place(request.game.start_anew(request.fields.cell()).at)


def _undo_or_redo(forward: bool, request: Request) -> Reply:
    with request.held():
        move = request.game.undo_or_redo(forward)
        return _place(request.game.place_of(move, is_undone=not forward))


def _solve(request: Request) -> Reply:
    game, fields, stop = request
    board, turn = request.board_and_turn()
    make, part = advice.solve(board, fields.rect(), stop)
    with request.held():
        stop.check()
        if game.turn != turn:
            raise BoardError("the game changed while it was being solved; try again")
        if move := game.play(make, part):
            game.note_place(places.middle_of(fields.rect().clip(board.bounds)))
    reply: Reply = {"count": str(move.count)}
    if not move:
        with suppress(BoardError):  # A hint tells why, if there is any move left.
            reply["hint"] = advice.hint(board, fields.rect())
    return reply


# Looking at it


def _frame(request: Request) -> Reply:
    game, (screen, bits) = request.game, request.fields.bins(frames.MOST_BINS)
    with request.held():
        note = game.fill(screen)
        board, version = game.shown.copy(), game.version
    return {"data": frames.frame(board, screen, bits), "version": version, "note": note}


def _flags(request: Request) -> Reply:
    cells = marks.flags(request.board(), *request.fields.bins(marks.MOST_BINS))
    return {"cells": list(map(cell_text, cells))}


def _pockets(request: Request) -> Reply:
    cells = marks.pockets(request.board(), *request.fields.bins(marks.MOST_BINS), request.stop)
    return {"cells": list(map(cell_text, cells))}


def _hint(request: Request) -> Reply:
    board, turn = request.board_and_turn()
    return advice.hint(board, request.fields.rect()) | {"turn": turn}


def _next(request: Request) -> Reply:
    _, fields, stop = request
    after = fields.cell("afterRow", "afterCol") if "afterRow" in fields else None
    return _place(next_unsolved(request.board(), fields.cell(), after, stop))


def _last(request: Request) -> Reply:
    with request.held():
        move = request.game.shown.last_move
        return _place(None if move is None else request.game.place_of(move))


def _place(cell: places.Point | None) -> Reply:
    return {"cell": cell and cell_text(cell)}


ROUTES: dict[str, Callable[[Request], Reply]] = {
    "status": lambda request: {},
    "new": _new,
    **{kind: partial(_click, kind) for kind in get_args(Click)},
    "anew": _start_anew,
    "undo": partial(_undo_or_redo, False),
    "redo": partial(_undo_or_redo, True),
    "solve": _solve,
    "frame": _frame,
    "flags": _flags,
    "pockets": _pockets,
    "next": _next,
    "last": _last,
    "home": lambda request: _place(places.beginning(request.board(), request.stop)),
    "hint": _hint,
    "chances": lambda request: advice.chances(request.board(), request.fields.rect()),
}
