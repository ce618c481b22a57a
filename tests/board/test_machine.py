"""Plays every kind of move beside the reference, and compares all that a board can show."""

import copy
import pickle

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

from sparse_mines import Board, GameOverError

from ..reference import Game, cells_in
from ..strategies import assert_canonical, layouts, rects

picks = st.integers(0, 10**6)
margins = st.none() | st.tuples(*[st.integers(1, 6)] * 4)


def pick(cells, number):
    return sorted(cells)[number * 7919 % len(cells)]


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

    def record(self, move, before, kind, at, opened=frozenset()):
        changed = bool(opened) or before.flags != self.game.flags
        assert (move.kind, move.at, move.count, bool(move)) == (kind, at, len(opened), changed)
        assert set(move.cells) == opened
        assert move.exploded == tuple(sorted(opened & self.game.mines))
        assert_canonical(move.cells)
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
            self.game = game

    @rule(clone=st.sampled_from([copy.deepcopy, lambda board: pickle.loads(pickle.dumps(board))]))
    def carry_on_with_a_copy(self, clone):
        original, self.board = self.board, clone(self.board)
        assert self.board == original
        original.undo()  # must not reach the copy

    @rule(rect=rects())
    def look_at_a_part(self, rect):
        board, game, part = self.board, self.game, cells_in(rect)
        assert board.view(rect).tolist() == game.view(rect)
        assert set(board.hidden(rect)) == (game.cells & part) - game.revealed
        assert board.frontier(rect).tolist() == [f for f in game.frontier() if (f[0], f[1]) in part]
        assert list(map(tuple, board.mines.within(rect).tolist())) == sorted(game.mines & part)

    @invariant()
    def agree(self):
        board, game = self.board, self.game
        assert board.view().tolist() == game.view(board.bounds)
        assert list(board.revealed.items()) == [(c, game.shows(c)) for c in sorted(game.revealed)]
        assert (board.revealed_count, board.state) == (len(game.revealed), game.state)
        assert (board.flags, set(board.pending)) == (game.flags, game.pending)


def test_every_move_matches_the_reference(gears):
    examples = settings().max_examples // 3
    run_state_machine_as_test(
        Play, settings=settings(max_examples=examples, stateful_step_count=30)
    )
