"""Flags, chords, the end of the game, undo and floods that stop early."""

import pytest

from sparse_mines import Board, GameOverError, Region
from sparse_mines._game.flood import span_flood, windows

from ..reference import Game, around, cells_in


def test_unflagging_does_not_restart_a_flood():
    board = Board(1, 5)
    board.flag(0, 2)
    assert board.reveal(0, 0).count == 2
    assert board.unflag(0, 2) and not board.reveal(0, 1)
    assert board.revealed_count == 2
    assert board.chord(0, 1).count == 3 and board.state == "won"


def test_flags_wall_off_a_cell():
    board = Board(5, 5)
    for cell in around((2, 2)):
        board.flag(*cell)
    assert board.reveal(0, 0).count == 16
    assert board.flags == set(around((2, 2))) and board[2, 2] == "E"


def test_a_chord_needs_its_flags_and_trusts_them():
    board = Board(3, 3, [(0, 0)])
    assert board.reveal(1, 1).count == 1
    assert not board.chord(1, 1)
    board.flag(2, 2)
    assert not board.reveal(1, 1)
    move = board.chord(1, 1)
    assert (move.exploded, move.count, board.state) == (((0, 0),), 7, "lost")


def test_a_finished_game_refuses_only_changes_by_reveal_and_chord():
    board = Board(1, 9, [(0, 8)])
    board.reveal(0, 0, within=(0, 0, 1, 2))
    board.reveal(0, 8)
    with pytest.raises(GameOverError, match="lost"):
        board.reveal(0, 5)
    assert not board.reveal(0, 0) and not board.chord(0, 0)
    assert board.flag(0, 4) and board.resume().count == 2
    board.keep_playing = True
    assert board.reveal(0, 5).count == 3


def test_a_chord_opens_and_undo_closes_a_trillion_cells():
    board = Board(10**6, 10**6, [(0, 0)])
    board.reveal(1, 1)
    board.flag(0, 0)
    move = board.chord(1, 1)
    assert move.count == 10**12 - 2 and board.state == "won"
    assert board.undo() == move
    assert (board.revealed_count, board.state, board[9, 9]) == (1, "playing", "E")
    assert board.redo() == move and board[9, 9] == "B"


def test_a_line_of_flags_walls_off_a_huge_opening():
    board = Board(300, 10**18)
    for row in range(300):
        board.flag(row, 10**12)
    assert board.reveal(0, 0).cells == Region([(0, 0, 300, 10**12)])


def test_an_empty_infinite_board_is_won_at_once():
    board = Board.infinite(density=0, safe=(0, 0))
    move = board.reveal(0, 0)
    assert (move.count, move.complete, board.state) == (4 * 10**36, True, "won")


@pytest.mark.heavy
@pytest.mark.parametrize("density", [1e-12, 0.05])
def test_an_endless_opening_stops_at_the_work_limit(density):
    board = Board.infinite(density=density, seed=1, safe=(0, 0))
    move = board.reveal(0, 0, within=(-(10**17), -(10**17), 10**18, 10**18))
    assert not move.complete and board.pending and board.state == "playing"
    assert move.count * density > 10**6
    assert board.undo().count == move.count and not board.pending


@pytest.mark.parametrize("density", [0.004, 0.07])
def test_resuming_gives_the_cells_of_one_unlimited_click(gears, monkeypatch, density):
    monkeypatch.setattr(windows, "FIRST_RADIUS", 3)
    monkeypatch.setattr(span_flood, "WORK_LIMIT", 1)
    monkeypatch.setattr(span_flood, "WINDOW_LIMIT", 20)
    board = Board.seeded(90, 90, density, seed=3, safe=(45, 45))
    mines = set(map(tuple, board.mines.within(board.bounds).tolist()))
    moves = [board.reveal(45, 45)]
    while not moves[-1].complete:
        assert board.pending and not mines & set(board.pending)
        moves.append(board.resume())
    opened, _ = Game(cells_in(board.bounds), mines).click([(45, 45)])
    assert len(moves) > 2 and not board.pending
    assert set(board.revealed) == opened and sum(move.count for move in moves) == len(opened)
    whole = board.undo()
    assert (whole.kind, whole.count, whole.complete) == ("reveal", len(opened), True)
    assert not board.revealed and not board.pending


def test_panning_over_an_endless_opening(gears):
    board = Board.infinite(density=0.05, seed=2, safe=(0, 0))
    area = (-25, -80, 50, 100)
    mines = map(tuple, board.mines.within(area).tolist())
    game = Game(cells_in(area), mines)
    board.reveal(0, 0, within=(-9, -9, 18, 18))
    game.click([(0, 0)], (-9, -9, 18, 18))
    for left in range(-9, -70, -4):
        viewport = (-9, left, 18, 18)
        assert board.resume(viewport).complete
        game.click(game.pending & cells_in(viewport), viewport)
        assert board.view(viewport).tolist() == game.view(viewport)
    assert set(board.pending) == game.pending
    assert board.frontier().tolist() == game.frontier()
    assert set(board.revealed) == game.revealed


def test_an_undone_move_is_complete_if_its_own_flood_was():
    board = Board(1, 100, [(0, 50)])
    board.reveal(0, 99, within=(0, 95, 1, 5))
    board.reveal(0, 0, within=(0, 0, 1, 10))
    board.resume((0, 0, 1, 20))
    assert not board.undo().complete and not board.redo().complete
    board.resume((0, 0, 1, 60))
    assert board.undo().complete and board.redo().complete


@pytest.mark.heavy
def test_the_work_limit_counts_the_mines_beside_a_thin_window():
    board = Board.infinite(density=1e-12, seed=1, safe=(-500, 0))
    move = board.reveal(-500, 0, within=(-550, 0, 100, 10**18))
    assert not move.complete and board._game.position.field.cost(move.cells.bounds) < 4 * 10**6


@pytest.mark.heavy
def test_tall_openings_beside_many_mines_do_not_shatter():
    def spans_made(count, height=10**6):
        mines = [(8 * i + 10, 2 * count + 50 + side) for i in range(count) for side in (0, 1)]
        board = Board(height, 2 * count + 100, mines)
        for i in range(count):
            board.reveal(5 + i, 2 * i, within=(5 + i, 2 * i, height, 1))
        board.reveal(0, 0)
        assert board.state == "won"
        return sum(piece.size for piece in board._game.history.undone()[1].pieces)

    assert spans_made(2000) < 2.5 * spans_made(1000)  # in one window it would be 4 times


def test_flags_combine_with_huge_sets_without_expanding_them():
    board = Board(10**18, 10**18, [(5, 5), (9, 9)])
    cells, revealed = board.reveal(0, 0).cells, board.revealed.keys()
    board.flag(5, 5)
    assert board.hidden() - board.flags == {(9, 9)} and not board.hidden() - board.mines
    assert board.flags.isdisjoint(cells) and not board.flags & revealed
    assert board.flags - cells == board.flags & board.hidden() == {(5, 5)}
    assert (board.flags | cells).area == 10**36 - 1
    assert cells == revealed != set() and board.revealed.items() != {}.items()
