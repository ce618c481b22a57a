"""A game that lives in its file, within one process."""

import copy
import os
import pickle
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sparse_mines import COMPILED, Board, BoardError, FormatError, Rect, solver
from sparse_mines._formats import locking
from sparse_mines._formats.journal import game_file

from ...board.test_all_or_nothing import CHANGES, before_and_after, interrupt, mid_game, snapshot
from ...limits import files_limited_to, posix_only
from ..saved.games import GAMES
from ..saved.test_saves import assert_same_game, file_of
from .games import every_change, start

VERSIONS = [Path(__file__).parent.parent / f"database{number}" / "world.mines" for number in (1, 2)]
RELEASED = VERSIONS[0]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.mines"


@pytest.mark.parametrize("file", VERSIONS)
def test_a_file_of_any_version_opens_and_plays_on(path, file):
    shutil.copy(file, path)
    assert_same_game(Board.load(path), every_change(start()))
    assert_same_game(Board.from_bytes(path.read_bytes()), every_change(start()))
    with Board.open(path) as board, Board.open(path) as other:
        assert_same_game(board.copy(), every_change(start()))
        assert path.read_bytes() == file.read_bytes()
        expected = every_change(start())
        assert board.flag(80, 80) == expected.flag(80, 80) == other.last_move
    assert_same_game(Board.load(path), expected)


@pytest.mark.parametrize("sync", [True, False])
def test_once_closed_it_is_one_file_with_the_whole_game(path, sync):
    new = start()
    with Board.open(path, new, sync=sync) as board:
        every_change(board)
    assert list(path.parent.iterdir()) == [path] and new == start()
    assert_same_game(Board.from_bytes(path.read_bytes()), every_change(start()))


@pytest.mark.parametrize("play", GAMES)
def test_a_saved_game_of_any_version_is_taken_over_whole(path, play):
    shutil.copy(file_of(play), path)
    path.chmod(0o640)
    mode = path.stat().st_mode
    with Board.open(path, Board(1, 1)) as board:
        assert path.read_bytes().startswith(b"SQLite") and path.stat().st_mode == mode
        assert_same_game(board, play())


cells = st.tuples(st.integers(0, 11), st.integers(0, 11))
near = cells.map(lambda cell: Rect(*cell, 1, 1).grow(2))
ACTIONS = st.one_of(
    cells.map(lambda cell: lambda b: b.reveal(*cell, within=Rect(*cell, 1, 1).grow(2))),
    cells.map(lambda cell: lambda b: b.reveal(*cell)),
    cells.map(lambda cell: lambda b: b.flag(*cell) or b.unflag(*cell)),
    cells.map(lambda cell: lambda b: b.chord(*cell)),
    cells.map(lambda cell: lambda b: b.make_safe(*cell)),
    st.lists(cells, max_size=4).map(lambda many: lambda b: b.reveal_many(many)),
    st.lists(cells, max_size=4).map(lambda many: lambda b: b.flag_many(many)),
    near.map(lambda rect: lambda b: b.resume(rect)),
    near.map(lambda rect: lambda b: solver.play(b, rect, flag=True)),
    st.booleans().map(lambda value: lambda b: setattr(b, "keep_playing", value)),
    st.sampled_from([Board.undo, Board.redo, lambda b: b.unflag_many(b.flags)]),
)


def outcome(action, board):
    try:
        return action(board)
    except BoardError as error:
        return str(error)


@given(
    st.sets(cells, max_size=20),
    st.sampled_from([None, 0, 2]),
    st.sampled_from([1, 400, 10**6]),
    st.lists(st.tuples(st.sampled_from([0, 0, 0, 1]), ACTIONS), min_size=8, max_size=25),
)
@settings(max_examples=settings().max_examples // (1 if COMPILED else 3))
def test_two_boards_on_one_file_play_one_game(tmp_path_factory, mines, history, weight, turns):
    path = tmp_path_factory.mktemp("two") / "game.mines"
    alone = Board(12, 12, mines, keep_playing=True, history=history)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(game_file, "_snapshot_weight", lambda _: weight)
        with Board.open(path, alone, sync=False) as a, Board.open(path, sync=False) as b:
            for who, action in turns:
                assert outcome(action, (a, b)[who]) == outcome(action, alone)
            assert a.version == b.version == alone.version
            for board in (a.copy(), b.copy(), Board.load(path)):
                assert_same_game(board, alone.copy())


def test_catching_up_makes_only_the_changes_of_others(path, monkeypatch):
    with Board.open(path, Board(9, 9)) as a, Board.open(path) as b:
        monkeypatch.setattr(game_file, "decode", None)
        a.flag(1, 1), a.flag(2, 2), a.reveal(5, 5), a.undo()
        assert set(b.flags) == {(1, 1), (2, 2)} and b.redo_count == 1


@pytest.mark.heavy
def test_the_file_stays_small_however_long_the_play(path):
    with Board.open(path, Board(9, 9, history=0), sync=False) as board:
        for _ in range(3000):
            board.flag(1, 1), board.unflag(1, 1)
            assert path.stat().st_size < 50_000


def test_copies_and_other_paths_are_unattached(path):
    with Board.open(path, Board(9, 9)) as board:
        board.save(other := path.with_name("other.mines"))
        twins = board.copy(), copy.deepcopy(board), pickle.loads(pickle.dumps(board))
        for twin in (*twins, Board.load(path)):
            twin.flag(1, 1), twin.close(), twin.flag(2, 2)
        assert not board.flags and other.read_bytes().startswith(b"\x89MINES")


def test_a_save_onto_it_replaces_the_game_for_everyone(path):
    with Board.open(path, Board(9, 9)) as board:
        board.flag(8, 8)
        flags, version, file = board.flags, board.version, path.stat().st_ino
        board.save(path)
        assert board.version == version
        start().save(path)
        assert board == start() and flags == {(40, 40)} and board.version > version
        assert board.flag(-5, -5) and (-5, -5) in Board.load(path).flags
        assert path.stat().st_ino == file


def test_cells_that_were_checked_for_a_replaced_game_are_not_played(path):
    def cells():
        Board(2, 2).save(path)
        yield 8, 8

    with Board.open(path, Board(9, 9)) as board, pytest.raises(BoardError, match="replaced"):
        board.flag_many(cells())
    assert Board.load(path) == Board(2, 2)


def test_after_closing_every_call_is_refused(path):
    board = Board.open(path, Board(9, 9))
    mines = board.mines
    board.close(), board.close()
    for call in (board.view, board.undo, board.to_bytes, board.copy, mines.__len__):
        with pytest.raises(BoardError, match="closed"):
            call()
    assert "closed" in repr(board)


def test_paths_that_hold_no_game_are_left_alone(path):
    with pytest.raises(FileNotFoundError):
        Board.open(path)
    with pytest.raises(TypeError, match="new"):
        Board.open(path, "EEM")
    for contents, words in [
        (b"EEM\n", "no saved game"),
        (b"", "no saved game"),
        (Board(9, 9).to_bytes()[:-1], "cut off"),
        (RELEASED.read_bytes()[:50], "cut off"),
        (RELEASED.read_bytes()[:5000], "damaged"),
    ]:
        path.write_bytes(contents)
        with pytest.raises(FormatError, match=words):
            Board.open(path, Board(1, 1))
        assert path.read_bytes() == contents and list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    ("sql", "words"),
    [
        ("PRAGMA application_id = 7", "another program"),
        ("PRAGMA user_version = 3", "newer"),
        ("CREATE TRIGGER t AFTER INSERT ON changes BEGIN DELETE FROM changes; END", "tables"),
        ("DROP TABLE changes", "tables"),
        ("DELETE FROM changes", "start with a saved game"),
        ("DELETE FROM changes WHERE number = 0", "start with a saved game"),
        ("DELETE FROM changes WHERE number = 3", "change 3 is missing"),
        ("UPDATE changes SET kind = 5 WHERE kind = 4", "checksum"),
        ("UPDATE changes SET data = 1.5 WHERE number = 2", "checksum"),
    ],
)
def test_a_foreign_or_damaged_database_is_named_as_such(path, sql, words):
    shutil.copy(RELEASED, path)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(sql)
    contents = path.read_bytes()
    for read in (Board.open, Board.load, lambda _: Board.from_bytes(contents)):
        with pytest.raises(FormatError, match=words):
            read(path)
    assert path.read_bytes() == contents


def test_a_save_spares_another_programs_database(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE mine (x)")
    with pytest.raises(FileExistsError):
        Board(1, 1).save(path)


@pytest.mark.parametrize("sync", [True, False])
def test_a_full_disk_changes_nothing(path, sync):
    with Board.open(path, Board(10**6, 10**6), sync=sync) as board:
        board.flag(1, 1), board.undo()
        many = [(row * 7919 % 10**6, row * row % 10**6) for row in range(5000)]
        with pytest.raises(OSError) as caught, files_limited_to(path.stat().st_size + 100):
            board.flag_many(many)
        assert caught.value.filename == str(path)
        assert (len(board.flags), board.redo_count, Board.load(path).redo_count) == (0, 1, 1)
        assert board.flag_many(many) and Board.load(path) == board


def test_a_file_that_was_deleted_takes_no_move(path):
    with Board.open(path, Board(9, 9)) as board:
        path.unlink()
        with pytest.raises(FileNotFoundError):
            board.flag(1, 1)
        assert not board.flags


def test_a_writer_that_holds_the_file_too_long_is_an_error(path, monkeypatch):
    monkeypatch.setattr(locking, "PATIENCE", 0.05)
    with Board.open(path, Board(9, 9)) as board, closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(TimeoutError):
            board.flag(1, 1)
        assert not board.flags
        other.rollback()
        assert board.flag(1, 1)


def test_it_is_found_again_after_a_change_of_folder(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    with Board.open(path.name, Board(9, 9)) as board:
        os.chdir("/")
        board.flag(1, 1), board.save(path)
    assert Board.load(path).flags == {(1, 1)}


@pytest.mark.heavy
@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("name", ["flag", "explode", "undo", "keep_playing"])
@pytest.mark.slow
def test_after_ctrl_c_at_any_line_the_board_and_its_file_agree(tmp_path, name):
    change, outcomes = CHANGES[name], set()
    allowed = [seen[1:] for seen in before_and_after(change)]
    for line in range(0, 10**4, 2):
        with Board.open(path := tmp_path / f"{line}", mid_game(), sync=False) as board:
            struck = interrupt(lambda: change(board), line)
            seen = snapshot(board.copy())[1:]
            assert seen == snapshot(Board.load(path))[1:] and board.flag(13, 13)
        outcomes.add(allowed.index(seen))
        if not struck:
            break
    assert outcomes == {0, 1}


def test_a_save_brings_back_a_file_that_was_deleted(path):
    with Board.open(path, Board(9, 9)) as board:
        path.unlink()
        board.save(path)
    assert Board.load(path) == Board(9, 9)


def test_an_edit_is_judged_alike_however_the_log_was_trimmed(path, monkeypatch):
    monkeypatch.setattr("sparse_mines._game.flood.span_flood.WORK_LIMIT", 5000)
    monkeypatch.setattr("sparse_mines._game.flood.span_flood.WINDOW_LIMIT", 2000)
    world = Board.infinite(density=0.01, seed=1, safe=(0, 0), history=1)
    world.reveal(0, 0, within=(-10, -10, 21, 21))
    world.resume((10**12, 0, 3000, 3000), jump=True)
    cell = next(
        cell for cell in world.pending if (world.view(Rect(*cell, 1, 1).grow(1)) == 255).all()
    )
    with Board.open(path, world, sync=False) as board:
        board.flag(*cell)
        for col in range(40):
            board.flag(-1000, col)
        board.edit_mines(add=[cell])
        assert Board.load(path) == board


@posix_only
@pytest.mark.parametrize("name", ["/".join(["d" * 100] * 5), "z" * 250])
def test_a_game_is_not_taken_over_where_sqlite_could_not_open_it(tmp_path, name):
    (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    Board(3, 3).save(path)
    with pytest.raises(OSError, match="too long"):
        Board.open(path)
    assert Board.load(path) == Board(3, 3)
