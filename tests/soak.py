"""Plays many random operations beside the reference, in memory and in files: `make soak`."""

import random
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from sparse_mines import Board, BoardError, Rect

from .gears import ENGINE, SPANS_ONLY
from .reference import Game, cells_in

TURNS = 100  # in one game
KINDS = {
    "reveal": 8, "chord": 3, "flag": 4, "unflag": 3, "resume": 3, "reveal_many": 1, "flag_many": 1,
    "unflag_many": 1, "undo": 9, "redo": 3, "edit": 1,
}  # fmt: skip


class Match:
    """One game, played by the reference and through one or more boards that share it."""

    def __init__(self, rng, boards, mines):
        self.rng, self.boards, self.limit = rng, boards, boards[0].history
        self.game = Game(cells_in(boards[0].bounds), mines)
        self.cells, self.past, self.future = sorted(self.game.cells), [], []

    def turn(self):
        rng = self.rng
        board, [kind] = rng.choice(self.boards), rng.choices(list(KINDS), KINDS.values())
        if kind in ("undo", "redo"):
            self.travel(board, kind)
        elif kind == "edit":
            self.edit(board, *rng.choices(self.cells, k=2))
        else:
            self.move(board, kind, rng.choice(self.cells))
        assert board.revealed_count == len(self.game.revealed)
        if rng.random() < 0.1:
            self.compare(rng.choice(self.boards))

    def move(self, board, kind, cell):
        game, before, rng = self.game, self.game.copy(), self.rng
        near = Rect(*cell, 1, 1).grow(rng.choice([1, 2, 5, 99])).clip(board.bounds)
        many = kind.endswith("_many")
        cells = rng.choices(sorted(cells_in(near)), k=6) if many else [cell]
        arguments = [cells] if many else cell
        if kind == "resume":
            move, cells = board.resume(near), game.pending & cells_in(near)
        elif "flag" in kind:
            move = getattr(board, kind)(*arguments)
        else:
            move = getattr(board, kind)(*arguments, within=near)
            cells = game.chord_clicks(cell) if kind == "chord" else cells
        if kind.startswith("unflag"):
            game.flags -= set(cells)
        elif kind.startswith("flag"):
            game.flags |= set(cells) - game.revealed
            game.pending -= game.flags
        else:
            game.click(cells, near)
        touched = (game.revealed - before.revealed) | (game.flags ^ before.flags)
        assert board.changes(move).tolist() == [[*c, game.code(c)] for c in sorted(touched)]
        if touched:
            self.future = []
            if kind != "resume":
                self.remember(before)

    def remember(self, game):
        self.past.append(game)
        del self.past[: 0 if self.limit is None else max(len(self.past) - self.limit, 0)]

    def travel(self, board, kind):
        source = self.past if kind == "undo" else self.future
        assert (getattr(board, kind)() is not None) == bool(source)
        if source:
            (self.future.append if kind == "undo" else self.remember)(self.game)
            self.game = source.pop()

    def edit(self, board, add, remove):
        edited = self.game.copy()
        edited.mines = (self.game.mines | {add}) - {remove}
        if add == remove or edited.seen() != self.game.seen():
            with pytest.raises(BoardError):
                board.edit_mines([add], [remove])
            return
        board.edit_mines([add], [remove])
        if edited.mines != self.game.mines:
            self.future = []
            for game in (*self.past, self.game):
                game.mines = edited.mines

    def compare(self, board):
        assert board.view().tolist() == self.game.view(board.bounds)
        assert (board.pending, board.state) == (self.game.pending, self.game.state)
        assert (board.undo_count, board.redo_count) == (len(self.past), len(self.future))


def play_a_game(seed, folder):
    rng = random.Random(seed)
    rows, cols = rng.randint(1, 18), rng.randint(1, 18)
    density = rng.choice([0.005, 0.02, 0.05, 0.1, 0.2])
    options = {"seed": seed, "keep_playing": True, "history": rng.choice([None, None, 0, 1, 5])}
    board = Board.seeded(rows, cols, density, **options)
    if rng.random() < 0.7:
        board = Board.random(rows, cols, int(rows * cols * density), **options)
    with ExitStack() as stack:
        patch, boards = stack.enter_context(pytest.MonkeyPatch.context()), [board]
        for name, value in rng.choice([{}, SPANS_ONLY, ENGINE]).items():
            patch.setattr(f"sparse_mines.{name}", value)
        if seed % 3 == 0:
            path = folder / f"{seed}.mines"
            stack.callback(path.unlink)
            boards = [stack.enter_context(Board.open(path, board, sync=False)) for _ in range(2)]
        match = Match(rng, boards, map(tuple, board.mines.within(board.bounds).tolist()))
        for _ in range(TURNS):
            match.turn()
        match.compare(Board.load(path) if len(boards) > 1 else Board.from_bytes(board.to_bytes()))


def soak(operations):
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(operations // TURNS):
            try:
                play_a_game(seed, Path(folder))
            except BaseException as error:
                error.add_note(f"in the game of seed {seed}")
                raise


if __name__ == "__main__":
    soak(int(sys.argv[1]))
    print(f"{int(sys.argv[1]):,} operations matched the reference")
