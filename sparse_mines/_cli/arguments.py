"""The commands and their options."""

import argparse
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn

from .. import __version__
from . import browser, demo, games, rasters, solving

_EXAMPLES = {
    "new": [
        "new game.mines --size 1000000x1000000 --mines 10000 --seed 1 --safe 5,5",
        "new world.mines --infinite --density 0.2 --no-guess",
        "new fair.mines --size 16x30 --mines 99 --safe 3,3 --no-guess",
    ],
    "reveal": ["reveal game.mines 5 5", "reveal grid.txt 3 0 --out game.mines"],
    "chord": ["chord game.mines 5 5"],
    "flag": ["flag world.mines -3 12"],
    "unflag": ["unflag world.mines -3 12"],
    "resume": [
        "resume world.mines --within -100,-100,200,200",
        "resume world.mines --within 1000000000000,0,200,200 --jump",
    ],
    "undo": ["undo game.mines"],
    "redo": ["redo game.mines"],
    "hint": ["hint game.mines", "hint position.txt --mines 99"],
    "solve": ["solve game.mines --guess", "solve world.mines --within -100,-100,200,200"],
    "show": ["show game.mines --at 5,5", "show game.mines --png game.png"],
    "info": ["info game.mines --json", "info mines.csv --size 1000x1000"],
    "play": ["play", "play game.mines --port 0 --no-browser"],
    "terrain": [
        "terrain slope.tif --lonlat 7.65,45.97 --above 30 --out reach.tif",
        "terrain dem.tif --starts edge --above 2 --clearance 0 --nodata safe --area",
    ],
    "demo": ["demo"],
}


class UsageError(Exception):
    pass


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")


def parse(argv: Sequence[str]) -> argparse.Namespace:
    # argparse would take the value in `--at -5,-5` for an option.
    words: list[str] = []
    for word in argv:
        negative = re.fullmatch(r"-[\d.].*[,e].*", word)
        if negative and words and re.fullmatch(r"--[a-z-]+", words[-1]):
            words[-1] += f"={word}"
        else:
            words.append(word)
    parser = _parser()
    args = parser.parse_args(words)
    if args.command == "new" and args.infinite and args.density is None:
        parser.error("an infinite board takes --density, not --mines")
    if args.command == "new" and args.no_guess and not args.infinite:
        if args.mines is None or args.safe is None:
            parser.error("--no-guess needs --infinite; or else --size, --mines, and --safe")
        if args.history is not None:
            parser.error("a --no-guess game keeps all its history; leave out --history")
    return args


def _number(text: str) -> float:
    """Integers stay exact."""
    return int(text) if re.fullmatch(r"\s*[+-]?\d+\s*", text) else float(text)


def _several(kind: Callable[[str], Any], form: str) -> dict[str, Any]:
    """The settings of an option whose value is spelled like `form`, as in ROW,COL."""

    def read(text: str) -> tuple[Any, ...]:
        parts = re.split("[x,]", text.lower())
        try:
            if form.endswith("...") or len(parts) == len(re.split("[x,]", form)):
                return tuple(map(kind, parts))
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"expected {form}, not {text!r}")

    return {"type": read, "metavar": form}


_CELL = _several(int, "ROW,COL")
_SIZE = _several(int, "ROWSxCOLS")
_RECT = _several(int, "TOP,LEFT,HEIGHT,WIDTH")


def _starts(text: str) -> Any:
    return text if text == "edge" else list(map(_CELL["type"], text.strip("; ").split(";")))


def _help_text(examples: list[str]) -> dict[str, Any]:
    epilog = "examples:\n" + "\n".join(f"  sparse-mines {example}" for example in examples)
    return {"epilog": epilog, "formatter_class": argparse.RawDescriptionHelpFormatter}


def _parser() -> _Parser:
    parser = _Parser(
        prog="sparse-mines",
        description="Minesweeper on boards and rasters far too large to allocate.",
        **_help_text([_EXAMPLES[name][0] for name in ("new", "reveal", "show", "info", "terrain")]),
    )
    parser.add_argument("--version", action="version", version=f"sparse-mines {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, run: Callable[[argparse.Namespace], None], summary: str) -> _Parser:
        sub = commands.add_parser(
            name, help=summary, description=summary, **_help_text(_EXAMPLES[name])
        )
        sub.set_defaults(run=run)
        sub.add_argument("--json", action="store_true", help="print the result for a script")
        return sub

    _add_new(command("new", games.new, "start a game"))
    for name, summary in (
        ("reveal", "click a cell"),
        ("chord", "click round a digit whose mines are flagged"),
        ("flag", "flag a cell"),
        ("unflag", "take a flag away"),
        ("resume", "carry on a flood that stopped early"),
        ("undo", "take back the last move"),
        ("redo", "make an undone move again"),
    ):
        _add_move(command(name, games.play, summary), name)
    _add_hint(command("hint", solving.hint, "name a safe cell, or else the best guess"))
    _add_solve(command("solve", solving.solve, "reveal all that can be shown safe"))
    _add_show(command("show", games.show, "print a part of the board, or draw it"))
    _add_input(command("info", games.info, "describe a game"))
    _add_play(command("play", browser.run, "play in a browser"))
    _add_terrain(command("terrain", rasters.run, "find what can be reached on a raster"))
    command("demo", demo.run, "click once on a board of a trillion cells")
    return parser


def _add_input(parser: _Parser) -> None:
    parser.add_argument("file", type=Path, help="a saved game, a grid, a list of mines or MBF")
    parser.add_argument("--size", **_SIZE, help="the board's size, for a list of mines")


def _add_new(parser: _Parser) -> None:
    parser.add_argument("file", type=Path, help="where to save the game")
    shape = parser.add_mutually_exclusive_group(required=True)
    shape.add_argument("--size", **_SIZE, help="a finite board")
    shape.add_argument("--infinite", action="store_true", help="a board without edges")
    mines = parser.add_mutually_exclusive_group(required=True)
    mines.add_argument("--mines", type=int, metavar="COUNT", help="exactly this many mines")
    mines.add_argument("--density", type=float, help="each cell's chance to be a mine, 0 to 1")
    parser.add_argument("--seed", type=int, help="the same seed gives the same mines")
    parser.add_argument("--safe", **_CELL, help="keep this cell and its neighbours clear")
    parser.add_argument("--no-guess", action="store_true", help="winnable from --safe by logic")
    parser.add_argument("--keep-playing", action="store_true", help="play on after the game ends")
    parser.add_argument("--history", type=int, metavar="MOVES", help="keep only so many to undo")
    parser.add_argument("--force", action="store_true", help="replace an existing file")


def _add_move(parser: _Parser, name: str) -> None:
    _add_input(parser)
    if name in ("reveal", "chord", "flag", "unflag"):
        parser.add_argument("row", type=int)
        parser.add_argument("col", type=int)
    if name in ("reveal", "chord", "resume"):
        parser.add_argument("--within", **_RECT, help="stop the flood at this rectangle")
    if name == "resume":
        parser.add_argument("--jump", action="store_true", help="even if --within is far away")
    if name in ("reveal", "chord", "solve"):
        parser.add_argument("--keep-playing", action="store_true", help="from now on, play on")
    parser.add_argument(
        "--out", type=Path, metavar="FILE", help="save here; leave the input as it is"
    )


def _add_hint(parser: _Parser) -> None:
    _add_input(parser)
    parser.add_argument("--within", **_RECT, help="look only in this rectangle")
    parser.add_argument(
        "--mines", type=int, metavar="N", help="read the file as a position with N mines in all"
    )


def _add_solve(parser: _Parser) -> None:
    _add_move(parser, "solve")
    parser.add_argument("--within", **_RECT, help="play only here; an infinite board needs it")
    parser.add_argument("--guess", action="store_true", help="guess when nothing is certain")
    parser.add_argument("--flag", action="store_true", help="flag the mines that are proved")


def _add_show(parser: _Parser) -> None:
    _add_input(parser)
    place = parser.add_mutually_exclusive_group()
    place.add_argument("--at", **_CELL, help="the cells round this one (default: the last move)")
    place.add_argument("--rect", **_RECT, help="the board's cells in this rectangle")
    parser.add_argument("--show-mines", action="store_true", help="show hidden mines too")
    parser.add_argument("--png", type=Path, metavar="FILE", help="draw; by default the whole board")
    parser.add_argument("--pixels", type=int, default=1024, help="the picture's longest side")


def _add_play(parser: _Parser) -> None:
    parser.add_argument("file", type=Path, nargs="?", help="keep the game in this file")
    parser.add_argument("--size", **_SIZE, help="the board's size, for a list of mines")
    parser.add_argument("--port", type=int, default=8642, help="0 picks one (default: 8642)")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def _add_terrain(parser: _Parser) -> None:
    parser.add_argument("source", help="a .npy file, a Zarr store or a raster that GDAL reads")
    start = parser.add_mutually_exclusive_group(required=True)
    start.add_argument("--click", **_CELL, help="start at this pixel")
    start.add_argument("--xy", **_several(float, "X,Y"), help="start here, in the raster's CRS")
    start.add_argument("--lonlat", **_several(float, "LON,LAT"), help="start here, in degrees")
    start.add_argument("--starts", type=_starts, metavar="edge|ROW,COL;...", help="start at many")
    parser.add_argument("--above", type=float, help="larger values are hazards")
    parser.add_argument("--below", type=float, help="smaller values are hazards")
    parser.add_argument(
        "--equal",
        **_several(_number, "VALUE,..."),
        action="extend",
        help="these values are hazards",
    )
    parser.add_argument(
        "--nodata", choices=["outside", "hazard", "safe"],
        help="what missing pixels are (default: outside)",
    )  # fmt: skip
    parser.add_argument(
        "--clearance",
        type=int,
        default=1,
        metavar="PIXELS",
        help="keep so far from hazards (default: 1)",
    )
    parser.add_argument(
        "--connectivity", type=int, choices=[4, 8], default=8, help="4 stops at diagonals"
    )
    parser.add_argument("--wrap", action="store_true", help="join the first and last columns")
    parser.add_argument("--crs", help="for a source that has none, such as EPSG:4326")
    parser.add_argument(
        "--transform", **_several(float, "A,B,C,D,E,F"), help="likewise, as in Affine"
    )
    parser.add_argument("--band", type=int, default=1, help="counted from 1")
    parser.add_argument("--tile", type=int, metavar="SIDE", help="default: to suit the source")
    parser.add_argument("--workers", type=int, metavar="THREADS", help="default: every core")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    parser.add_argument("--out", type=Path, metavar="FILE", help="write a .tif, .zarr or .npy")
    parser.add_argument(
        "--values", choices=["codes", "mask"], default="codes", help="what --out holds"
    )
    parser.add_argument("--overwrite", action="store_true", help="replace files that are not ours")
    parser.add_argument("--png", type=Path, metavar="FILE", help="draw the result")
    parser.add_argument("--area", action="store_true", help="measure the reached ground, in m2")
