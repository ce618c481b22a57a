import errno
import os
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sparse_mines import Board, BoardError, FormatError, TooLargeError
from sparse_mines._formats.saved import container, replay
from sparse_mines._formats.saved.columns import Columns

from ...limits import files_limited_to
from .games import GAMES

VERSION_1 = Path(__file__).parent.parent / "version1"
SAVED = (VERSION_1 / "world.mines").read_bytes()


def assert_same_game(loaded, board):
    """Now, and at every point of the history."""
    settings_of = lambda b: (b.seed, b.keep_playing, b.history, b.state)  # noqa: E731
    for step in (Board.redo, Board.undo):
        while True:
            assert loaded == board and settings_of(loaded) == settings_of(board)
            move = step(board)
            assert step(loaded) == move
            if move is None:
                break


@pytest.mark.parametrize("play", GAMES)
def test_version_1_files_open(play):
    assert_same_game(Board.load(VERSION_1 / f"{play.__name__}.mines"), play())


@pytest.mark.parametrize("play", GAMES)
def test_a_save_keeps_everything(gears, tmp_path, play):
    play().save(tmp_path / "game")
    assert_same_game(Board.load(tmp_path / "game"), play())


def test_load_can_override_what_was_saved():
    board = Board.load(VERSION_1 / "world.mines", keep_playing=False, history=1)
    assert not board.keep_playing and board.undo() and board.undo() is None
    assert Board.load(VERSION_1 / "world.mines", history=None).history is None
    with pytest.raises(FormatError, match="size"):
        Board.load(VERSION_1 / "dense.mines", size=(4, 3))


def test_the_headline_board_is_small(tmp_path):
    board = Board.random(10**6, 10**6, 10_000, seed=1)
    board.reveal(5, 5)
    board.save(tmp_path / "game.mines")
    assert (tmp_path / "game.mines").stat().st_size < 60_000


def test_a_full_disk_leaves_the_old_save(tmp_path):
    path = tmp_path / "game.mines"
    path.write_bytes(SAVED)
    with pytest.raises(OSError) as caught, files_limited_to(500):
        Board.random(999, 999, 5000, seed=1).save(path)
    assert (caught.value.errno, caught.value.filename) == (errno.EFBIG, str(path))
    assert path.read_bytes() == SAVED and list(tmp_path.iterdir()) == [path]


def test_a_save_keeps_links_and_permissions(tmp_path):
    path, link = tmp_path / "game.mines", tmp_path / "link.mines"
    path.touch(0o600)
    link.symlink_to(path)
    Board(2, 3).save(link)
    assert link.is_symlink() and Board.load(path) == Board(2, 3)
    assert path.stat().st_mode & 0o777 == 0o600


def test_paths_that_cannot_be_saved_to(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path, error in [
        (tmp_path, IsADirectoryError),
        (tmp_path / "absent" / "game", FileNotFoundError),
        (tmp_path / "pipe", OSError),
        ("nul\0", BoardError),
        (3, TypeError),
    ]:
        with pytest.raises(error):
            Board(1, 1).save(path)
    assert [path.name for path in tmp_path.iterdir()] == ["pipe"]


def load(tmp_path, data):
    (tmp_path / "game.mines").write_bytes(data)
    return Board.load(tmp_path / "game.mines")


def test_every_cut_is_called_a_cut(tmp_path):
    for length in range(len(SAVED)):
        with pytest.raises(FormatError, match="cut off"):
            load(tmp_path, SAVED[:length])


def test_every_flipped_byte_is_called_damage(tmp_path):
    for at in range(len(SAVED) + 1):
        data = bytearray(SAVED + b"\0" * (at == len(SAVED)))
        data[at] ^= 0x10
        with pytest.raises(FormatError, match="is damaged"):
            load(tmp_path, data)


@pytest.mark.parametrize(
    ("version", "words", "error", "message"),
    [
        (2, 100, FormatError, "newer"),
        (1, 2**60, TooLargeError, "claims"),
        (1, 2**28, FormatError, "cannot hold"),
    ],
)
def test_sound_headers_with_unsound_claims(tmp_path, version, words, error, message):
    fields = SAVED[:8] + struct.pack("<IQ", version, words) + SAVED[20:32]
    with pytest.raises(error, match=message):
        load(tmp_path, fields + struct.pack("<I", zlib.crc32(fields)) + SAVED[36:])


def exercise(data):
    """Whatever passes the checks must be a game that plays."""
    try:
        history, _ = replay.decode(data)
    except BoardError:
        return None
    board = Board.__new__(Board)._adopt(history, True)
    rect = (-40, -40, 80, 80)
    for step in (board.redo, board.undo, board.undo, lambda: board.resume(rect)):
        step()
        assert board.view(rect).shape == (80, 80) and board.hidden(rect).area <= 6400
    return board


@settings(max_examples=5 * settings().max_examples)
@given(st.sampled_from(GAMES), st.data())
def test_forged_contents_with_true_checksums(play, data):
    saved = (VERSION_1 / f"{play.__name__}.mines").read_bytes()
    columns = [column.tolist() for column in container.unpack(saved, len(Columns._fields))]
    for _ in range(data.draw(st.integers(1, 2))):
        column = data.draw(st.sampled_from(columns))
        at = data.draw(st.integers(0, len(column)))
        value = st.integers(-3, 40) | st.integers(-(2**63), 2**63 - 1)
        column[at : at + 1] = data.draw(
            st.lists(value, min_size=1, max_size=1) | st.lists(value, max_size=2)
        )
    board = exercise(container.pack([np.array(column, np.int64) for column in columns]))
    if board is not None and "density" not in repr(board):
        assert board.revealed_count == board.bounds.area - board.hidden().area
