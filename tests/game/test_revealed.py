"""The three places in which a revealed cell can be."""

import gc

import numpy as np
import pytest

from sparse_mines import Board, Rect
from sparse_mines._game.revealed import RevealedCells
from sparse_mines._mines.hash_set import MineSet
from sparse_mines._mines.listed import ListedMines

from ..reference import cells_in
from ..strategies import as_array, cells_of_pieces, spans_in

BOUNDS = Rect(0, 0, 9, 20)


def test_every_reading_follows_one_rule(monkeypatch):
    monkeypatch.setattr("sparse_mines._game.revealed.DICT_CELLS", 2)
    revealed = RevealedCells(MineSet(ListedMines.of(BOUNDS, as_array([(0, 0), (4, 9), (4, 15)]))))
    revealed.flooded, revealed.exploded_count = revealed.flooded.add(spans_in([(2, 7, 5, 11)])), 2
    revealed.add({(0, 0): 9, (0, 1): 1, (8, 8): 0})
    revealed.make_room({(4, 9): 9, (1, 1): 1})
    revealed.add({(4, 9): 9, (1, 1): 1})
    assert revealed.recent == {(4, 9): 9, (1, 1): 1}
    revealed.remove(as_array([(0, 1), (1, 1)]))

    expected = sorted(cells_in((2, 7, 5, 11)) - {(4, 15)} | {(0, 0), (8, 8)})
    assert [cell for cell in sorted(cells_in(BOUNDS)) if revealed.has(*cell)] == expected
    assert cells_of_pieces(revealed.among(spans_in([BOUNDS]))) == expected
    revealed.show(BOUNDS, codes := np.full(BOUNDS[2:], 255, np.uint8))
    assert list(map(tuple, np.argwhere(codes != 255).tolist())) == expected
    assert revealed.buried(BOUNDS).tolist() == [[4, 15]]
    assert revealed.exploded(BOUNDS).tolist() == [[0, 0], [4, 9]]
    assert [revealed.code(*cell) for cell in [(0, 0), (3, 9), (8, 8), (4, 15)]] == [9, 1, 0, None]


def cleared(board):
    for cell in cells_in(board.bounds) - set(board.mines):
        board.reveal(*cell)
    return board


def test_an_ordinary_game_lives_wholly_in_the_dict():
    board = cleared(Board.random(16, 30, 99, seed=1))
    in_dict = board._game.position.revealed.recent
    assert {cell: "B12345678"[code] for cell, code in in_dict.items()} == board.revealed
    assert board.state == "won"


def long_game():
    return cleared(Board.random(200, 200, 6000, seed=1))


def long_pan():
    world = Board.infinite(density=0.05, seed=1, safe=(0, 0))
    world.reveal(0, 0, within=(-100, -100, 200, 200))
    for frame in range(300):
        world.resume((-100, 8 * frame - 100, 200, 200))
    return world


@pytest.mark.heavy
@pytest.mark.parametrize(("play", "most"), [(long_game, 200), (long_pan, 8 * 300)])
def test_long_play_leaves_the_garbage_collector_little_to_visit(play, most):
    play()  # which fills every cache
    gc.collect()
    before, board = len(gc.get_objects()), play()
    gc.collect()
    assert len(gc.get_objects()) - before < most and board.revealed_count > 30_000
