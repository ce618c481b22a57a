"""Reading a list of mines; saving and drawing the headline board."""

import tempfile
from pathlib import Path

import numpy as np

from sparse_mines import Board

from .measure import VERSUS, Runner, check, duration, heading, race, versus
from .sparse import CLICK, SIDE, random_mines


def run() -> None:
    heading("Files and pictures", *VERSUS)
    mines = random_mines(10**6)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "mines.csv")
        np.savetxt(path, mines, "%d", ",", header="row,col", comments="")
        times = race(
            3,
            Runner(lambda _: np.loadtxt(path, int, delimiter=",", skiprows=1)),
            ours=Runner(lambda _: Board.load(path, size=(SIDE, SIDE))),
        )
        check(Board.load(path, size=(SIDE, SIDE)) == Board(SIDE, SIDE, mines), "the mines differ")
        versus("loading 10^6 lines of CSV", times["ours"], "`np.loadtxt`", times["floor"])
        board = Board(SIDE, SIDE, random_mines(10**4))
        board.reveal(*CLICK)
        board.save(path := Path(folder, "game.mines"))
        check(Board.load(path) == board, "the save differs")
        drawing = race(3, ours=Runner(lambda _: board.image()))["ours"]
        print(
            f"\nThe board of 10^4 mines after its click saves to "
            f"{path.stat().st_size / 1000:.0f} kB and draws whole in {duration(drawing)}."
        )
