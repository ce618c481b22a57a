"""Plays every kind of move beside the reference, and compares all that a board can show."""

import copy
import pickle

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from sparse_mines import Board, BoardError, GameOverError
from sparse_mines.solver import play

from ..reference import Game, around, cells_in
from ..strategies import assert_canonical, layouts, rects

picks = st.integers(0, 10**6)
several = st.lists(picks, max_size=12)
margins = st.none() | st.tuples(*[st.integers(1, 6)] * 4)


def pick(cells, number):
    return sorted(cells)[number * 7919 % len(cells)]


def saved_and_loaded(board):
    return Board.from_bytes(board.to_bytes())


def pickled(board):
    return pickle.loads(pickle.dumps(board))


class Play(RuleBasedStateMachine):
    @initialize(
        layout=layouts(20),
        density=st.sampled_from([None, None, 0.02, 0.08]),
        keep_playing=st.sampled_from([True, True, False]),
        history=st.sampled_from([None, None, 0, 2]),
        seed=picks,
    )
    def start(self, layout, density, keep_playing, history, seed):
        rows, cols, mines = layout
        options = {"keep_playing": keep_playing, "history": history}
        if density:
            self.board = Board.seeded(rows, cols, density, seed=seed, **options)
            mines = map(tuple, self.board.mines.within(self.board.bounds).tolist())
        else:
            self.board = Board(rows, cols, mines, **options)
        self.game = Game(cells_in((0, 0, rows, cols)), mines)
        self.history, self.past, self.future = history, [], []

    def some(self, among, numbers):
        return [pick(among or self.game.cells, number) for number in numbers]

    def assert_changes(self, move, before):
        """They turn a client's copy of the board as it was into the board as it is."""
        differing = [c for c in sorted(self.game.cells) if before.code(c) != self.game.code(c)]
        assert self.board.changes(move).tolist() == [[*c, self.game.code(c)] for c in differing]

    def record(self, move, before, kind, at, opened=frozenset()):
        changed = bool(opened) or before.flags != self.game.flags
        assert (move.kind, move.at, move.count, bool(move)) == (kind, at, len(opened), changed)
        assert set(move.cells) == opened
        assert move.exploded == tuple(sorted(opened & self.game.mines))
        assert_canonical(move.cells)
        self.assert_changes(move, before)
        if changed:
            self.future.clear()
            if kind != "resume":
                self.past.append((kind, at, before))
            if self.history is not None and len(self.past) > self.history:
                del self.past[0]

    def click(self, kind, cell, clicks, margin):
        within = None
        if margin:
            up, left, down, right = margin
            within = (cell[0] - up, cell[1] - left, up + down + 1, left + right + 1)
        play, before = getattr(self.board, kind), self.game.copy()
        if clicks and self.game.state != "playing" and not self.board.keep_playing:
            with pytest.raises(GameOverError):
                play(*cell, within=within)
            return
        move = play(*cell, within=within)
        opened, stopped = self.game.click(clicks, within)
        self.record(move, before, kind, cell, opened)
        assert move.complete == (not stopped)

    @rule(number=picks, margin=margins, safe=st.booleans())
    def reveal(self, number, margin, safe):
        choices = self.game.cells - self.game.mines - self.game.revealed if safe else None
        cell = pick(choices or self.game.cells, number)
        self.click("reveal", cell, [cell] * self.game.enterable(cell), margin)

    @rule(number=picks, margin=margins, ready=st.booleans())
    def chord(self, number, margin, ready):
        choices = [cell for cell in self.game.revealed if ready and self.game.chord_clicks(cell)]
        cell = pick(choices or self.game.cells, number)
        self.click("chord", cell, self.game.chord_clicks(cell), margin)

    @rule(number=picks, among=st.sampled_from(["cells", "mines", "pending"]))
    def flag(self, number, among):
        cell, before = pick(getattr(self.game, among) or self.game.cells, number), self.game.copy()
        if cell not in self.game.revealed:
            self.game.flags.add(cell)
            self.game.pending.discard(cell)
        self.record(self.board.flag(*cell), before, "flag", cell)

    @rule(number=picks, flagged=st.booleans())
    def unflag(self, number, flagged):
        cell = pick((flagged and self.game.flags) or self.game.cells, number)
        before = self.game.copy()
        self.game.flags.discard(cell)
        self.record(self.board.unflag(*cell), before, "unflag", cell)

    @rule(numbers=several, safe=st.booleans(), margin=st.none() | st.integers(0, 3))
    def reveal_many(self, numbers, safe, margin):
        cells, within = self.some(safe and self.game.cells - self.game.mines, numbers), None
        if cells and margin is not None:
            corner, far = np.min(cells, axis=0) - margin, np.max(cells, axis=0) + margin
            within = (*corner.tolist(), *(far + 1 - corner).tolist())
        over = self.game.state != "playing" and not self.board.keep_playing
        if over and any(map(self.game.enterable, cells)):
            with pytest.raises(GameOverError):
                self.board.reveal_many(cells, within=within)
            return
        before, move = self.game.copy(), self.board.reveal_many(cells, within=within)
        stopped = {cell for click in cells for cell in self.game.click([click], within)[1]}
        self.record(move, before, "reveal_many", None, self.game.revealed - before.revealed)
        assert move.complete == (not stopped)

    @rule(numbers=several, among=st.sampled_from(["cells", "mines", "pending"]))
    def flag_many(self, numbers, among):
        cells, before = self.some(getattr(self.game, among), numbers), self.game.copy()
        self.game.flags |= set(cells) - self.game.revealed
        self.game.pending -= self.game.flags
        self.record(self.board.flag_many(cells), before, "flag_many", None)

    @rule(numbers=several, flagged=st.booleans())
    def unflag_many(self, numbers, flagged):
        cells, before = self.some(flagged and self.game.flags, numbers), self.game.copy()
        self.game.flags -= set(cells)
        self.record(self.board.unflag_many(cells), before, "unflag_many", None)

    @rule(within=st.none() | rects(), flag=st.booleans())
    def solve(self, within, flag):
        """tests/solver checks which cells it chooses."""
        if self.game.state != "playing" and not self.board.keep_playing:
            return
        before, move = self.game.copy(), play(self.board, within, flag=flag)
        opened = self.game.click(set(move.cells) - self.game.mines, within)[0]
        self.game.flags |= self.game.mines & set(self.board.flags) if flag else set()
        self.record(move, before, "play", None, opened)

    def unseen(self):
        seen = self.game.revealed
        return self.game.cells - seen - {near for cell in seen for near in around(cell)}

    def would_show(self, mines):
        return Game(self.game.cells, mines, self.game.revealed).seen() != self.game.seen()

    def take_on(self, mines):
        if mines != self.game.mines:
            self.future.clear()
        for game in [self.game] + [game for _, _, game in self.past]:
            game.mines = mines

    @rule(adds=several, removes=several, careful=st.booleans())
    def edit_mines(self, adds, removes, careful):
        room = self.unseen() if careful else self.game.cells
        add, remove = self.some(room, adds[:3]), self.some(room & self.game.mines, removes[:3])
        mines = self.game.mines.union(add).difference(remove)
        if set(add) & set(remove) or self.would_show(mines):
            with pytest.raises(BoardError, match=r"\(\d+, \d+\)"):
                self.board.edit_mines(add, remove)
        else:
            self.board.edit_mines(add, remove)
            self.take_on(mines)

    @rule(number=picks, careful=st.booleans())
    def make_safe(self, number, careful):
        old, unseen = self.game.mines, self.unseen()
        (cell,) = self.some(careful and unseen & old, [number])
        spared, twin = {cell, *around(cell)}, self.board.copy()
        homes, moving = unseen - old - spared, len(old & spared) * (self.board.density is None)
        if len(homes) < moving or self.would_show(old - spared):
            with pytest.raises(BoardError):
                self.board.make_safe(*cell)
            return
        self.board.make_safe(*cell)
        new = set(map(tuple, self.board.mines.within(self.board.bounds).tolist()))
        assert old - new == old & spared and new - old <= homes and len(new - old) == moving
        twin.make_safe(*cell)
        assert twin == self.board
        self.take_on(new)

    @rule(within=st.none() | rects())
    def resume(self, within):
        before, move = self.game.copy(), self.board.resume(within)
        seeds = self.game.pending & (cells_in(within) if within else self.game.cells)
        self.record(move, before, "resume", None, self.game.click(seeds, within)[0])
        assert move.complete

    @rule(back=st.booleans(), times=st.integers(1, 3))
    def travel(self, back, times):
        source, target = (self.past, self.future) if back else (self.future, self.past)
        for _ in range(times):
            move = self.board.undo() if back else self.board.redo()
            if not source:
                assert move is None
                return
            kind, at, game = source.pop()
            target.append((kind, at, self.game))
            assert (move.kind, move.at) == (kind, at)
            assert set(move.cells) == game.revealed ^ self.game.revealed
            assert move.count == move.cells.area
            before, self.game = self.game, game
            self.assert_changes(move, before)

    @rule(clone=st.sampled_from([copy.deepcopy, saved_and_loaded, pickled]))
    def carry_on_with_a_copy(self, clone):
        original, self.board = self.board, clone(self.board)
        assert self.board == original
        original.undo()  # neither must reach the copy
        original.edit_mines(add=self.unseen())

    @rule(rect=rects())
    def look_at_a_part(self, rect):
        board, game, part = self.board, self.game, cells_in(rect)
        assert board.view(rect).tolist() == game.view(rect)
        assert set(board.hidden(rect)) == (game.cells & part) - game.revealed
        assert board.frontier(rect).tolist() == [f for f in game.frontier() if (f[0], f[1]) in part]
        assert list(map(tuple, board.mines.within(rect).tolist())) == sorted(game.mines & part)

    @rule(numbers=several, rect=rects())
    def ask_about_many(self, numbers, rect):
        board, game = self.board, self.game
        cells = self.some(game.cells, numbers) + self.some(cells_in(rect), numbers)
        assert board.at(cells).tolist() == list(map(game.code, cells))
        assert board.mines.contains(cells).tolist() == [cell in game.mines for cell in cells]
        assert board.flags.contains(cells).tolist() == [cell in game.flags for cell in cells]

    @rule(rect=rects(), numbers=st.tuples(picks, picks))
    def look_from_afar(self, rect, numbers):
        top, left, height, width = rect
        down, across = numbers[0] % (height + 1), numbers[1] % (width + 1)
        shares = self.board.overview(rect, (down, across))
        assert (shares.shape, shares.dtype) == ((down, across), np.float32)
        for (y, x), share in np.ndenumerate(shares):
            rows = range(top + y * height // down, top + (y + 1) * height // down)
            cols = range(left + x * width // across, left + (x + 1) * width // across)
            shown = [(row, col) in self.game.revealed for row in rows for col in cols]
            assert share == pytest.approx(np.mean(shown))

    @invariant()
    def agree(self):
        board, game = self.board, self.game
        assert board.view().tolist() == game.view(board.bounds)
        assert list(board.revealed.items()) == [(c, game.shows(c)) for c in sorted(game.revealed)]
        assert (board.revealed_count, board.state) == (len(game.revealed), game.state)
        assert (board.flags, set(board.pending)) == (game.flags, game.pending)
        assert (board.undo_count, board.redo_count) == (len(self.past), len(self.future))


def test_every_move_matches_the_reference(gears):
    examples = settings().max_examples // 2
    run_state_machine_as_test(
        Play, settings=settings(max_examples=examples, stateful_step_count=40)
    )
