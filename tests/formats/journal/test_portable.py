"""What a game's file must bear on every system: no test here forks or makes a link."""

import shutil
import subprocess
import sys

import pytest

from sparse_mines import Board, FormatError
from sparse_mines._formats.journal.database import Database

PLAYER = """
import sys
from sparse_mines import Board
path, row = sys.argv[1], int(sys.argv[2])
input()
with Board.open(path, Board(9, 999), sync=row % 2 == 0) as board:
    for col in range(int(sys.argv[3])):
        board.flag(row, col)
        print(col, flush=True)
        if col % 10 == 0:
            assert (row, col) in Board.load(path).flags
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a game, 100% ünusual #1.mines"


def start_players(path, count, moves):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    commands = ([sys.executable, "-c", PLAYER, path, str(row), str(moves)] for row in range(count))
    players = [subprocess.Popen(command, **pipes) for command in commands]
    for player in players:
        player.stdin.write(b"\n")
        player.stdin.flush()
    return players


def test_players_race_to_make_a_file_and_lose_no_move(path):
    players = start_players(path, 3, 60)
    assert [player.communicate()[1] for player in players] == [b""] * 3
    assert len(Board.load(path).flags) == 180
    assert list(path.parent.iterdir()) == [path]


def test_a_killed_player_leaves_the_file_free_and_whole(path):
    [player] = start_players(path, 1, 999)
    made = [player.stdout.readline() for _ in range(20)]
    player.kill()
    made += player.communicate()[0].split()
    with Board.open(path) as board:
        assert len(board.flags) >= len(made)
        assert board.flag(8, 0)


@pytest.mark.parametrize("kind", ["backup", "saved game"])
def test_a_game_that_is_copied_over_an_open_file_is_followed(path, kind):
    with Board.open(path, Board(9, 9)) as board, Board.open(path) as other:
        board.flag(0, 0)
        copy = path.with_name("copy")
        shutil.copyfile(path, copy) if kind == "backup" else board.save(copy)
        other.flag(1, 1)
        shutil.copyfile(copy, path)
        board.flag(2, 2)
        assert other.flags == Board.load(path).flags == {(0, 0), (2, 2)}


def test_a_save_mends_a_file_that_was_damaged_while_it_was_open(path):
    with Board.open(path, Board(9, 9)) as board, Board.open(path) as other:
        board.flag(0, 0)
        path.write_bytes(path.read_bytes()[:5000])
        with pytest.raises(FormatError):
            board.flag(1, 1)
        board.save(path)
        other.flag(2, 2)
        assert board.flags == Board.load(path).flags == {(0, 0), (2, 2)}


def test_a_file_can_be_renamed_between_calls_and_a_new_game_started(path):
    with Board.open(path, Board(9, 9)) as board:
        board.flag(0, 0)
        archive = path.rename(path.with_name("archive.mines"))
        with pytest.raises(FileNotFoundError):
            board.flag(1, 1)
        Board.open(path, Board(5, 5)).close()
        board.flag(2, 2)
    assert (Board.load(archive).flags, Board.load(path).flags) == ({(0, 0)}, {(2, 2)})


def test_a_call_does_not_read_the_whole_file_again(path, monkeypatch):
    with Board.open(path, Board(9, 9)) as board, Board.open(path) as other:
        board.flag(0, 0)
        monkeypatch.delattr(Database, "contents")
        board.flag(1, 1)
        assert board.flags == other.flags == other.flags == {(0, 0), (1, 1)}
