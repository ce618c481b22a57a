import errno
import os
import struct
import zlib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from sparse_mines import Board, BoardError, FormatError, Region, TooLargeError
from sparse_mines._formats.saved import container
from sparse_mines._formats.saved.columns import Columns

from ...limits import files_limited_to, peak_bytes, posix_only
from .games import GAMES, VERSION_OF

VERSION_1 = Path(__file__).parent.parent / "version1"
SAVED = (VERSION_1 / "world.mines").read_bytes()


def file_of(play):
    return VERSION_1.with_name(f"version{VERSION_OF[play]}") / f"{play.__name__}.mines"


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
def test_the_files_of_every_version_open(play):
    assert_same_game(Board.load(file_of(play)), play())


@pytest.mark.parametrize("play", GAMES)
def test_an_old_file_is_saved_again_whole_in_a_version_that_holds_it(play):
    assert file_of(play).read_bytes()[8] == VERSION_OF[play]
    again = Board.load(file_of(play)).to_bytes()
    assert again[8] == max(VERSION_OF[play], 2)
    assert_same_game(Board.from_bytes(again), play())


def test_bytes_and_files_are_one_format(tmp_path):
    board = GAMES[-1]()
    board.save(tmp_path / "game.mines")
    assert (tmp_path / "game.mines").read_bytes() == board.to_bytes()
    assert_same_game(Board.from_bytes(memoryview(bytearray(board.to_bytes()))), board)
    with pytest.raises(TypeError, match=r"Board\.load"):
        Board.from_bytes("game.mines")
    with pytest.raises(BoardError, match="from_bytes"):
        Board.load(board.to_bytes())
    with pytest.raises(FormatError, match="does not start"):
        Board.from_bytes(b"EEM")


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


@posix_only
def test_a_save_keeps_links_and_permissions(tmp_path):
    path, link = tmp_path / "game.mines", tmp_path / "link.mines"
    path.touch(0o600)
    link.symlink_to(path)
    Board(2, 3).save(link)
    assert link.is_symlink() and Board.load(path) == Board(2, 3)
    assert path.stat().st_mode & 0o777 == 0o600


@posix_only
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
        (4, 100, FormatError, "newer"),
        (1, 2**60, TooLargeError, "claims"),
        (1, 2**28, FormatError, "cannot hold"),
    ],
)
def test_sound_headers_with_unsound_claims(tmp_path, version, words, error, message):
    fields = SAVED[:8] + struct.pack("<IQ", version, words) + SAVED[20:32]
    with pytest.raises(error, match=message):
        load(tmp_path, fields + struct.pack("<I", zlib.crc32(fields)) + SAVED[36:])


def forgeries(saved):
    """Every number of the file nudged, made extreme, dropped or doubled, with true checksums."""
    columns = list(Columns(*container.unpack(saved)))
    for number, column in enumerate(columns):
        for at in sorted({*range(min(len(column), 70)), *range(0, len(column), 29)}):
            value = column[at : at + 1]
            for new in (value - 1, value + 1, [-(2**63)], [2**62], [], [value[0]] * 2):
                edited = np.concatenate([column[:at], np.array(new, np.int64), column[at + 1 :]])
                forged = [*columns[:number], edited, *columns[number + 1 :]]
                yield container.pack([[column] for column in forged], max(saved[8], 2))


def assert_sound(board):
    """At every point of its history, what the board counts is what it shows."""
    rect = (-40, -40, 80, 80)
    while board.redo():
        pass
    while True:
        codes, hidden = board.view(rect), board.hidden(rect)
        assert np.array_equal(hidden.mask(rect), (codes == 255) | (codes == 10))
        assert len(board.flags) == len(list(board.flags))
        assert board.flags.isdisjoint(board.pending) and board.revealed.keys().isdisjoint(
            board.flags
        )
        if board.density is None:
            assert board.revealed_count == board.bounds.area - board.hidden().area
        if board.undo() is None:
            break
    board.resume(rect)
    assert board.pending.isdisjoint(Region([rect]))


@pytest.mark.heavy
@pytest.mark.parametrize("play", GAMES)
@pytest.mark.slow
def test_a_forged_file_is_refused_or_is_a_sound_game(tmp_path, play):
    outcomes = Counter()
    for data in forgeries(file_of(play).read_bytes()):
        try:
            board = load(tmp_path, data)
        except (FormatError, TooLargeError):
            outcomes["refused"] += 1
        else:
            outcomes["loaded"] += 1
            assert_sound(board)
    assert outcomes["loaded"] >= 20 and outcomes["refused"] >= 200


def test_too_large_a_game_is_refused_and_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.setattr(container, "MAX_WORDS", 1000)
    board = Board.random(10**6, 10**6, 100_000, seed=1)
    with peak_bytes() as peak, pytest.raises(TooLargeError):
        board.save(tmp_path / "game.mines")
    assert peak.bytes < 100_000 and not list(tmp_path.iterdir())


def test_other_threads_play_on_while_a_game_is_saved(monkeypatch, tmp_path):
    """They undo and overwrite the very moves that the save has still to write."""
    board, pack = GAMES[-2](), container.pack

    def play_on():
        while board.undo():
            pass
        board.flag_many([(row, 9) for row in range(30)])

    def slow_pack(columns, version):
        with ThreadPoolExecutor(1) as other:
            other.submit(play_on).result(timeout=10)
        return pack(columns, version)

    monkeypatch.setattr(container, "pack", slow_pack)
    board.save(tmp_path / "game.mines")
    assert board.undo_count == 1
    assert_same_game(Board.load(tmp_path / "game.mines"), GAMES[-2]())


def test_a_save_is_the_same_in_batches_of_any_size(monkeypatch):
    whole = [play().to_bytes() for play in GAMES]
    monkeypatch.setattr(container, "_BATCH", 3)
    monkeypatch.setattr("sparse_mines._game.history.entries._READ_AT_ONCE", 2)
    for play, data in zip(GAMES, whole, strict=True):
        assert_same_game(Board.from_bytes(play().to_bytes()), Board.from_bytes(data))
