"""Coverage-guided fuzzing of one file reader: `make fuzz`. Only BoardError may come out."""

import contextlib
import sys
import tempfile
from pathlib import Path

import atheris
import numpy as np

with atheris.instrument_imports(include=["sparse_mines._formats"]):
    from sparse_mines import BoardError, Rect
    from sparse_mines._formats import load
    from sparse_mines._formats.journal import game_file  # noqa: F401
    from sparse_mines._formats.saved import container
    from sparse_mines._formats.saved.columns import Columns

from .formats.journal.games import rows_of, with_row
from .formats.text.samples import FRESH, HEX, LISTS, PLAYED

SAVES = [path.read_bytes() for path in sorted(Path("tests/formats").glob("version*/*.mines"))]
DATABASE = Path("tests/formats/database1/world.mines").read_bytes()
SEEDS = {
    "saved": SAVES,
    "columns": [bytes([game, 3, 0, 0, 1]) for game in range(len(SAVES))],
    "database": [DATABASE],
    "changes": [bytes([number, kind]) + data for number, kind, data in rows_of(DATABASE)[1:]],
    "grid": [text.encode() for text in FRESH + PLAYED if "[" not in text],
    "literal": [text.encode() for text in FRESH + PLAYED if "[" in text],
    "list": [text.encode() for text in LISTS],
    "mbf": [HEX.encode(), bytes.fromhex(HEX)],
}


def forged(recipe):
    """A save with true checksums whose columns are edited, four bytes of `recipe` to an edit."""
    saved = SAVES[sum(recipe[:1]) % len(SAVES)]
    columns = list(Columns(*container.unpack(saved)))
    for which, at, how, amount in zip(*[iter(recipe[1:])] * 4, strict=False):
        column = columns[which % len(columns)]
        spot = slice(at * len(column) // 256, at * len(column) // 256 + 1)
        if how < 224:
            column[spot] += np.int64(amount - 128) << (how if how < 64 else 0)
        else:
            edited = np.delete(column, spot) if how % 2 else np.insert(column, spot.start, amount)
            columns[which % len(columns)] = edited
    return container.pack([[column] for column in columns], max(saved[8], 2))


def attempt(reader, data):
    data = forged(data) if reader == "columns" else data
    if reader == "changes":  # a row with a true checksum: its number, its kind, and its data
        data = with_row(DATABASE, sum(data[:1]), sum(data[1:2]), data[2:])
    suffixes = {"saved": [".mines"], "mbf": [".mbf", ""]}.get(reader, [""])
    for suffix in suffixes:
        for size in [None] if reader == "columns" else [None, Rect(0, 0, 3, 4)]:
            with contextlib.suppress(BoardError):
                load.parse(data, suffix, size)


if __name__ == "__main__":
    name, *options = sys.argv[1:]
    Path("build").mkdir(exist_ok=True)
    corpus = tempfile.mkdtemp(prefix=f"fuzz-{name}-", dir="build")
    for number, seed in enumerate(SEEDS[name]):
        Path(corpus, str(number)).write_bytes(seed)
    limits = ["-timeout=5", "-rss_limit_mb=2000", "-artifact_prefix=build/"]
    atheris.Setup([sys.argv[0], corpus, *limits, *options], lambda data: attempt(name, data))
    atheris.Fuzz()
