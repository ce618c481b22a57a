"""The commands that make, play and describe games."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from .. import Board, BoardError, Move, Rect
from .._base.files import refuse_foreign, same_file
from .._formats.kinds import is_game_file, is_saved_game
from .._formats.locking import PathLock
from .._formats.save import save
from .output import check_png, print_grid, report, save_png, symbols

_ROUND_A_MOVE = (11, 21)
_SHOWN = (24, 30)
_MINES_NAMED = 8


def new(args: Namespace) -> None:
    options = {name: getattr(args, name) for name in ("seed", "safe", "keep_playing", "history")}
    if args.infinite:
        board = Board.infinite(density=args.density, no_guess=args.no_guess, **options)
    elif args.no_guess:
        board = _no_guess(args)
    elif args.density is None:
        board = Board.random(args.size[0], args.size[1], args.mines, **options)
    else:
        board = Board.seeded(args.size[0], args.size[1], args.density, **options)

    def write() -> None:
        if os.path.lexists(args.file) and not args.force:
            raise BoardError(f"{args.file} exists; --force replaces it")
        save(args.file, board.to_bytes(), over_anything=True)

    PathLock(args.file).hold(write, for_ever=True)
    report(_facts(board), args.json)


def _no_guess(args: Namespace) -> Board:
    from ..solver import no_guess

    made = no_guess(args.size[0], args.size[1], args.mines, safe=args.safe, seed=args.seed)
    made.keep_playing = args.keep_playing
    return made


def play(args: Namespace) -> None:
    """The commands that are named after a method of `Board`."""
    cell = (args.row, args.col) if "row" in args else ()
    options = {name: getattr(args, name) for name in ("within", "jump") if name in args}
    change(args, lambda board: getattr(board, args.command)(*cell, **options))


def change(args: Namespace, make: Callable[[Board], Move | None]) -> None:
    """Load a game, make a move, save it and say what happened."""
    in_place = is_saved_game(args.file)
    if args.out:  # `save` would refuse it too, but only after a move that may take long
        if not in_place and same_file(args.out, args.file):
            raise BoardError(f"{args.out} is the input, so --out does not replace it")
        refuse_foreign(args.out, is_saved_game, "saved game")
    target = args.out or (args.file if in_place else None)
    play_it = partial(_play_and_save, args, make, target)
    board, move = PathLock(target).hold(play_it, not is_game_file(target)) if target else play_it()
    if args.json:
        outcome = {"command": args.command, "state": board.state, "saved": bool(target)}
        print(json.dumps(_move_fields(move) | outcome))
        return
    print(_describe(move, args.command, board))
    print_grid(board, focus(board, move.at or _middle_of_within(args, board)), move.at)
    if not target:
        print(f"{args.file} is left as it was; --out FILE saves the game", file=sys.stderr)


def _middle_of_within(args: Namespace, board: Board) -> tuple[int, int] | None:
    """Where a move that names no cell was aimed."""
    if not getattr(args, "within", None):
        return None
    top, left, height, width = Rect(*args.within).clip(board.bounds)
    return (top + height // 2, left + width // 2) if height * width else None


def _play_and_save(
    args: Namespace, make: Callable[[Board], Move | None], target: Path | None
) -> tuple[Board, Move]:
    is_attached = target and is_game_file(args.file) and same_file(target, args.file)
    with Board.open(args.file) if is_attached else Board.load(args.file, size=args.size) as board:
        if args.size and tuple(args.size) != board.bounds[2:]:
            raise BoardError(f"the board's size is {board.bounds[2:]}, not {tuple(args.size)}")
        before = board.version
        move = _made(make, board, getattr(args, "keep_playing", False))
        if move is None:
            raise BoardError(f"there is no move to {args.command}")
        if is_attached:
            return board.copy(), move  # which can still be shown once the file is closed
        if target and (board.version > before or args.out):
            board.save(target)
        return board, move


def _made(make: Callable[[Board], Move | None], board: Board, keep_playing: bool) -> Move | None:
    """Make a move, first setting `keep_playing` if asked. A failed move takes that back too."""
    if board.keep_playing or not keep_playing:
        return make(board)
    board.keep_playing = True
    try:
        return make(board)
    except BaseException:
        board.keep_playing = False
        raise


def focus(board: Board, at: tuple[int, int] | None, size: tuple[int, int] = _ROUND_A_MOVE) -> Rect:
    """A part of the board round `at`, or else round the last move or the origin."""
    last = None if at else board.last_move
    return board.bounds.around(*at or (last and last.at) or (0, 0), *size)


def _move_fields(move: Move) -> dict[str, Any]:
    fields = {name: getattr(move, name) for name in ("kind", "at", "count", "exploded", "complete")}
    return fields | {
        "cells": {"area": move.count, "bounds": move.cells.bounds},
        "changed": bool(move),
    }


def _describe(move: Move, command: str, board: Board) -> str:
    words: str = "solve" if move.kind == "play" else move.kind
    words += "" if move.at is None else f" {move.at}"
    cells = f"{move.count:,} cell{'s' * (move.count != 1)}"
    if not move:
        outcome = "nothing changed"
    elif command == "undo":
        outcome = f"{cells} hidden again" if move.count else "taken back"
    else:
        outcome = f"{cells} revealed" if move.count else "done"
        if len(move.exploded) > _MINES_NAMED:
            outcome += f", {len(move.exploded):,} mines exploded"
        else:
            outcome += "".join(f", mine {mine} exploded" for mine in move.exploded)
    if not (move.complete or command == "undo"):
        limit = ", and a component is past the solver's work limit"
        outcome += limit if move.kind == "play" else ", and `resume` floods on"
    prefix = f"{command} " if command in ("undo", "redo") else ""
    return f"{prefix}{words}: {outcome}; the game is {board.state}"


def show(args: Namespace) -> None:
    board = Board.load(args.file, size=args.size)
    if args.at and not board.bounds.contains(*args.at):
        raise BoardError(f"--at {args.at} is outside the board, which is {board.bounds}")
    rect = Rect(*args.rect).clip(board.bounds) if args.rect else focus(board, args.at, _SHOWN)
    if not rect.area:
        raise BoardError(f"--rect {args.rect} holds no cell of the board")
    if args.png:
        if same_file(args.png, args.file):
            raise BoardError(f"{args.png} is the input, so --png does not replace it")
        check_png(args.png)
        if args.pixels < 1:
            raise BoardError(f"--pixels must be at least 1, not {args.pixels}")
        part = rect if args.rect or args.at else None
        image = board.image(part, size=args.pixels, show_mines=args.show_mines)
        save_png(image, args.png)
        report({"png": str(args.png), "width": image.width, "height": image.height}, args.json)
    elif args.json:
        report({"rect": rect, "grid": symbols(board, rect, args.show_mines)}, True)
    else:
        print_grid(board, rect, args.at, args.show_mines)


def info(args: Namespace) -> None:
    board = Board.load(args.file, size=args.size)
    facts = _facts(board)
    if facts["mines"] is not None:
        facts |= board.stats()._asdict()
    report(facts, args.json)


def _facts(board: Board) -> dict[str, Any]:
    infinite, density = board.bounds.top < 0, board.density
    return {
        "infinite": infinite,
        "rows": None if infinite else board.bounds.height,
        "cols": None if infinite else board.bounds.width,
        "mines": len(board.mines) if density is None else None,
        "density": density,
        "seed": board.seed,
        "no_guess": board.no_guess if infinite else None,
        "state": board.state,
        "revealed_count": board.revealed_count,
        "flags": len(board.flags),
        "pending": board.pending_count,
        "undo": board.undo_count,
        "redo": board.redo_count,
        "keep_playing": board.keep_playing,
    }
