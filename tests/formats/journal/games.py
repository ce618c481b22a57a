"""The game in the folders `database1` and `database2`. Never rewrite those: they must open."""

import sqlite3
import zlib
from contextlib import closing

from sparse_mines import Board


def start():
    board = Board.infinite(density=0.05, seed=7, safe=(0, 0), history=6)
    board.flag(40, 40)
    return board


def every_change(board):
    """One of each kind of row."""
    board.reveal(0, 0, within=(-9, -9, 18, 18))
    board.resume((-9, 0, 18, 18))
    board.flag(*next(iter(board.pending)))
    board.keep_playing = True
    board.reveal(*board.mines.within((-9, -9, 18, 18))[0])
    board.flag_many([(50, 50), (51, 51)])
    board.unflag(40, 40)
    board.edit_mines(add=[(99, 99)], remove=board.mines.within((60, 60, 9, 9)))
    board.unflag_many([(50, 50)])
    board.flag(70, 70)
    board.undo(), board.undo(), board.redo()
    return board


def rows_of(contents):
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.deserialize(contents)
        return connection.execute("SELECT number, kind, data FROM changes").fetchall()


def with_row(contents, number, kind, data):
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        connection.deserialize(contents)
        checksum = zlib.crc32(data, (8 * number + kind) & 0xFFFFFFFF)  # as in version 1
        connection.execute(
            "REPLACE INTO changes VALUES (?, ?, ?, ?)", (number, kind, checksum, data)
        )
        return connection.serialize()
