"""What a save may replace, and how it reaches the disk."""

import os
import stat

import pytest

from sparse_mines import Board


@pytest.mark.parametrize("name", ["mines.csv", "game.mines"])
@pytest.mark.parametrize("content", [b"row,col\n0,2\n", b"\n", b"\x89PNG\r\n"])
def test_a_save_spares_a_file_that_is_no_saved_game(tmp_path, name, content):
    (path := tmp_path / name).write_bytes(content)
    with pytest.raises(FileExistsError, match="no saved game") as refusal:
        Board(2, 3).save(path)
    assert refusal.value.filename == str(path)
    assert path.read_bytes() == content and list(tmp_path.iterdir()) == [path]


@pytest.mark.filterwarnings("error")
def test_a_save_replaces_an_empty_file_and_a_saved_game_under_any_name(tmp_path):
    (path := tmp_path / "game.csv").touch()
    for board in (Board(2, 3), Board(4, 5)):
        board.save(path)
        assert Board.load(path) == board


@pytest.mark.skipif(os.name != "posix", reason="only POSIX can sync a folder")
def test_the_file_is_synced_before_the_rename_and_its_folder_after(tmp_path, monkeypatch):
    path, synced = tmp_path / "game.mines", []

    def note(handle):
        synced.append((stat.S_ISDIR(os.fstat(handle).st_mode), path.exists()))

    monkeypatch.setattr(os, "fsync", note)
    Board(2, 3).save(path)
    assert synced == [(False, False), (True, True)]
