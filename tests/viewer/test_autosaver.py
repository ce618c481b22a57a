import pytest

from sparse_mines import Board
from sparse_mines._viewer import autosaver
from sparse_mines._viewer.server import open_game


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(autosaver, "DELAY", 3600)  # so that the test says when to save
    Board(9, 9, [(1, 1)]).save(tmp_path / "game.mines")
    return tmp_path / "game.mines"


def test_a_saved_game_is_replaced_only_after_asking(tab_on, path):
    tab = tab_on(open_game(path))
    assert tab.ask("new", density=0.2)["ask"]
    tab.game.autosaver.save()
    assert Board.load(path).density is None
    tab.ask("new", density=0.2, replace=True)
    tab.game.autosaver.save()
    assert Board.load(path).density == 0.2


def test_moves_made_in_the_file_are_taken_on(tab_on, path):
    tab, board = tab_on(open_game(path)), Board.load(path)
    board.flag(1, 1)
    board.save(path)
    assert tab.ask("status")["status"]["minesLeft"] == "0"


def test_when_both_have_moved_neither_game_is_lost(tab_on, path):
    tab, board = tab_on(open_game(path)), Board.load(path)
    tab.ask("flag", row=2, col=2)
    board.flag(1, 1)
    board.save(path)
    tab.game.autosaver.save()
    assert "game-2.mines" in tab.ask("status")["status"]["trouble"]
    assert Board.load(path).flags == {(1, 1)}
    assert Board.load(path.with_stem("game-2")).flags == {(2, 2)}


def test_a_failed_save_is_told_and_tried_again(tab_on, path):
    tab = tab_on(open_game(path))
    tab.ask("flag", row=2, col=2)
    moved = path.parent.rename(path.parent.with_suffix(".away"))
    tab.game.autosaver._save_or_retry()
    assert "could not be saved" in tab.ask("status")["status"]["trouble"]
    moved.rename(path.parent)
    tab.game.autosaver._save_or_retry()
    assert not tab.ask("status")["status"]["trouble"]
    assert Board.load(path).flags == {(2, 2)}


def test_a_grid_is_played_as_it_stands_and_left_alone(tab_on, tmp_path):
    (grid := tmp_path / "grid.txt").write_text("*..\n...\n")
    tab = tab_on(open_game(grid))
    tab.ask("open", row=0, col=0)
    assert (tab.status["state"], tab.status["file"]) == ("lost", None)


def test_a_game_saved_before_its_first_click_is_still_safe(tab_on, path):
    board = Board.random(9, 9, 30, seed=1)
    board.save(path)
    tab, (row, col) = tab_on(open_game(path)), next(iter(board.mines))
    tab.ask("open", row=row, col=col)
    assert tab.status["state"] == "playing"


def test_a_file_that_could_never_be_saved_is_refused_at_once(tmp_path):
    with pytest.raises(FileNotFoundError):
        open_game(tmp_path / "nowhere" / "game.mines")
