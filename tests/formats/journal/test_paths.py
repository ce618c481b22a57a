"""An open board follows its path, whatever people do to the file there."""

import errno
import itertools
import os
import shutil
import signal
import sqlite3
import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from sparse_mines import Board, FormatError
from sparse_mines._formats import locking
from sparse_mines._formats.journal import game_file, store
from sparse_mines._formats.journal.database import Database
from sparse_mines._formats.saved import encode

from .test_open import RELEASED
from .test_processes import FORK, die_in_the_next_commit, ended_well, started

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="forks, and moves files that are open"),
    pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning"),
]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.mines"


def stop_the_clock(monkeypatch):
    def look(self, look=store.Store._look):
        identity, (size, *_) = look(self)
        return identity, (size,)

    monkeypatch.setattr(store.Store, "_look", look)


def act(board, method, *arguments):
    """What a call leaves a player with: its error, the game, and the version."""
    error = None
    try:
        getattr(board, method)(*arguments)
    except (FileNotFoundError, FormatError) as raised:
        error = type(raised)
    return error, board.to_bytes(), board.version


def serve(board, pipe):
    while request := pipe.recv():
        pipe.send(act(board, *request))


def facts(board):
    return board.bounds, board.seed, set(board.flags), board.revealed_count, board.undo_count


cells = st.tuples(st.integers(0, 8), st.integers(0, 8))
calls = st.one_of(
    st.tuples(st.sampled_from(["flag", "unflag", "reveal"]), cells).map(lambda c: (c[0], *c[1])),
    st.sampled_from([("undo",), ("redo",), ("copy",), ("copy",)]),
)


class Desk(RuleBasedStateMachine):
    """Three players, one of them in another process, and a person who tidies their folder.

    `game` is what the path should hold: a board, or the error that a change should raise.
    """

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.path, self.names = self.folder / "game.mines", itertools.count()
        self.game = Board.random(9, 9, 5, seed=0, keep_playing=True)
        self.boards = [Board.open(self.path, self.game, sync=sync) for sync in (False, True)]
        self.pipe, other_end = FORK.Pipe()
        self.child = started(serve, self.boards[0], other_end)
        self.seen = [(self.game.copy(), 0)] * 3
        self.backups = [(RELEASED.read_bytes(), Board.load(RELEASED))]
        self.archives = {}

    def teardown(self):
        self.pipe.send(None)
        self.child.join()
        for board in self.boards:
            board.close()
        self.archives_are_untouched()
        shutil.rmtree(self.folder)

    def has_game(self):
        return isinstance(self.game, Board)

    @rule(player=st.integers(0, 2), call=calls)
    def play(self, player, call):
        before = self.path.read_bytes() if self.path.exists() else None
        if player == 2:
            self.pipe.send(call)
        error, saved, version = self.pipe.recv() if player == 2 else act(self.boards[player], *call)
        last, last_version = self.seen[player]
        if self.has_game():
            getattr(self.game, call[0])(*call[1:])
            assert error is None and facts(Board.load(self.path)) == facts(self.game)
        else:
            assert error is (None if call == ("copy",) else self.game)
        if error or call == ("copy",):
            assert before == (self.path.read_bytes() if self.path.exists() else None)
        now = Board.from_bytes(saved)
        assert facts(now) == facts(self.game if self.has_game() else last)
        assert version >= last_version + (facts(now) != facts(last))
        self.seen[player] = now, version

    @precondition(has_game)
    @rule(by_saving=st.booleans())
    def back_up(self, by_saving):
        data = self.game.to_bytes() if by_saving else self.path.read_bytes()
        self.backups.append((data, self.game.copy()))

    @rule(which=st.integers(0, 9), by_renaming=st.booleans())
    def restore(self, which, by_renaming):
        data, game = self.backups[which % len(self.backups)]
        self.put(data, by_renaming)
        self.game = game.copy()

    @rule(data=st.sampled_from([b"", b"*..\n", RELEASED.read_bytes()[:5000]]), how=st.booleans())
    def spoil(self, data, how):
        self.put(data, how)
        self.game = FormatError

    def put(self, data, by_renaming):
        target = self.folder / "draft" if by_renaming else self.path
        target.write_bytes(data)
        target.replace(self.path)

    @precondition(lambda self: self.path.exists())
    @rule(keep=st.booleans())
    def take_away(self, keep):
        if keep:
            archive = self.path.rename(self.folder / f"{next(self.names)}.old")
            self.archives[archive] = archive.read_bytes()
        else:
            self.path.unlink()
        self.game = FileNotFoundError

    @precondition(lambda self: self.game is not FormatError)
    @rule(seed=st.integers(1, 3))
    def start_anew(self, seed):
        self.game = Board.random(9, 9, 5, seed=seed, keep_playing=True)
        if self.path.exists():
            self.game.save(self.path)
        else:
            Board.open(self.path, self.game).close()

    @precondition(has_game)
    @rule(sync=st.booleans())
    def crash_and_open_afresh(self, sync):
        def crash():
            board = Board.open(self.path, sync=sync)
            die_in_the_next_commit()
            board.keep_playing = False

        assert ended_well(started(crash))
        assert facts(Board.load(self.path)) == facts(self.game)

    @invariant()
    def archives_are_untouched(self):
        assert all(path.read_bytes() == data for path, data in self.archives.items())


@pytest.mark.heavy
@pytest.mark.parametrize("coarse_clock", [False, True])
@pytest.mark.slow
def test_any_mix_of_moves_and_mishaps(monkeypatch, coarse_clock):
    monkeypatch.setattr(game_file, "_LEAST_WEIGHT", 400)
    monkeypatch.setattr(os, "fsync", lambda _: None)
    if coarse_clock:  # so that an overwrite of the same size leaves no trace but in the contents
        stop_the_clock(monkeypatch)
    examples = settings().max_examples // 3
    run_state_machine_as_test(Desk, settings=settings(max_examples=examples))


def test_a_copy_with_as_many_commits_is_noticed(path, monkeypatch):
    stop_the_clock(monkeypatch)
    with Board.open(path, Board(9, 9)) as board:
        shutil.copy(path, twin := path.with_name("twin"))
        with Board.open(twin) as other:
            other.flag(2, 2)
        assert board.flag(1, 1) and board.flags == {(1, 1)}
        shutil.copy(twin, path)
        assert board.flags == {(2, 2)} and board.flag(3, 3)
    assert Board.load(path).flags == {(2, 2), (3, 3)}


def test_it_follows_a_link_and_a_folder_that_are_replaced(tmp_path):
    (folder := tmp_path / "games").mkdir()
    (link := tmp_path / "link").symlink_to(folder / "game")
    with Board.open(link, Board(9, 9), sync=False) as board:
        board.flag(1, 1)
        old = folder.rename(tmp_path / "old")
        folder.mkdir()
        Board.open(link, Board(5, 5)).close()
        assert board.flag(2, 2) and Board.load(folder / "game").flags == {(2, 2)}
        link.unlink(), link.symlink_to(folder.rename(tmp_path / "moved") / "game")
        assert board.flag(4, 4) and Board.load(link).flags == {(2, 2), (4, 4)}
        link.unlink(), link.symlink_to(old / "game")
        assert board.flag(3, 3) and Board.load(old / "game").flags == {(1, 1), (3, 3)}


def test_a_watcher_leaves_the_journal_of_another_game_alone(path):
    def crash():
        board = Board.open(path, Board(5, 5))
        board.flag(1, 1), die_in_the_next_commit(), board.flag(2, 2)

    with Board.open(path, Board(9, 9)) as watcher:
        watcher.flag(4, 4)
        archive = path.rename(path.with_name("archive"))
        assert ended_well(started(crash))
        assert watcher.flags == {(1, 1)}
    assert Board.load(archive).flags == {(4, 4)}


def test_a_file_with_the_name_of_the_journal_is_spared(path):
    with Board.open(path, Board(9, 9)) as board:
        Board(3, 3).save(other := path.with_name("game.mines-journal"))
        for call in (lambda: board.flag(1, 1), lambda: Board.load(path)):
            with pytest.raises(FileExistsError, match="journal"):
                call()
    assert Board.load(other) == Board(3, 3)


@pytest.mark.heavy
def test_damage_never_gives_an_earlier_game_nor_takes_a_move_that_is_lost(path):
    with Board.open(path, Board(40, 40), sync=False) as board:
        for col in range(14):
            board.flag(0, col)
        whole = path.read_bytes()
        for page, offset, bit in itertools.product(range(0, len(whole), 4096), range(12), (1, 4)):
            damaged = bytearray(whole)
            damaged[page + offset + 100 * (page == 0)] ^= bit
            path.write_bytes(damaged)
            os.utime(path, ns=(0, page + 8 * offset + bit))  # The clock may be too coarse to tell.
            with suppress(FormatError):
                assert len(Board.load(path).flags) == 14
            try:
                board.flag(9, 9)
            except FormatError:
                assert path.read_bytes() == damaged
            else:
                assert len(Board.load(path).flags) == 15


@pytest.mark.parametrize("in_a_file", [False, True])
@pytest.mark.parametrize("harm", ["cut at 20", "cut at 5000", "magic", "id", "middle"])
def test_a_save_replaces_a_damaged_game(path, in_a_file, harm):
    board = Board.random(999, 999, 9000, seed=1)
    Board.open(path, board).close() if in_a_file else board.save(path)
    data = bytearray(path.read_bytes())
    if harm.startswith("cut"):
        del data[int(harm.split()[-1]) :]
    else:
        data[{"magic": 2, "id": 69, "middle": len(data) - 2000}[harm]] ^= 1
    path.write_bytes(data)
    board.save(path)
    assert Board.load(path) == board


def test_the_tables_of_analyze_are_no_damage(path):
    Board.open(path, Board(9, 9, [(4, 4)])).close()
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("ANALYZE")
    assert Board.load(path) == Board(9, 9, [(4, 4)])


def test_a_commit_that_fails_after_taking_effect_is_a_move(path, monkeypatch):
    def run_and_fail(database, sql, *values, run=Database.run):
        rows = run(database, sql, *values)
        if sql == "COMMIT":
            raise OSError(errno.EIO, "the folder could not be synced")
        return rows

    with Board.open(path, Board(9, 9)) as board:
        monkeypatch.setattr(Database, "run", run_and_fail)
        assert board.flag(1, 1) and board.flags == Board.load(path).flags == {(1, 1)}
        Board(3, 3).save(path)
        assert board == Board(3, 3)


def test_damage_behind_another_players_move_is_found_and_a_save_mends_it(path):
    with Board.open(path, Board.random(999, 999, 9000, seed=1)) as a, Board.open(path) as b:
        b.flag(0, 0)
        data = bytearray(path.read_bytes())
        data[len(data) // 2] ^= 1
        path.write_bytes(data)
        with pytest.raises(FormatError, match="damaged"):
            a.flag(1, 1)
        a.save(path)
        assert a.flag(1, 1) and b.flags == {(0, 0), (1, 1)}


def test_a_backup_by_a_signal_handler_does_not_disturb_catching_up(path):
    def back_up(frame, event, _):
        if event == "call" and frame.f_code.co_name == "checked_moves" and not saves:
            saves.append(path.with_name("backup"))
            board.save(saves[0]), board.save(path)

    with Board.open(path, Board(9, 9)) as board, Board.open(path) as other:
        saves = []
        other.flag(1, 1)
        sys.setprofile(back_up)
        try:
            board.flag(2, 2)
        finally:
            sys.setprofile(None)
        assert saves and (len(board.flags), board.undo_count) == (2, 2) and other == board


def test_a_player_who_is_a_few_moves_behind_a_fold_does_not_load_the_game_again(path, monkeypatch):
    folds = []
    with Board.open(path, Board(99, 99), sync=False) as busy, Board.open(path) as slow:
        monkeypatch.setattr(game_file, "decode", None)
        monkeypatch.setattr(game_file, "encode", lambda game: folds.append(1) or encode(game))
        for row in range(0, 96, 4):
            for col in range(0, 96, 4):
                busy.reveal(row, col, within=(row, col, 3, 3))
            assert slow.revealed_count == busy.revealed_count
    assert len(folds) > 24


@pytest.mark.heavy
@pytest.mark.parametrize("sync", [False, True])
@pytest.mark.parametrize("closes", [False, True])
def test_a_signal_as_any_function_begins_leaves_the_file_free(path, monkeypatch, sync, closes):
    def handler(*_):
        if closes:
            board.close()
        raise KeyboardInterrupt

    def strike(frame, event, _):
        if event == "call" and next(calls) == number:
            signal.raise_signal(signal.SIGUSR1)

    monkeypatch.setattr(locking, "PATIENCE", 0.05)
    usual, kept = signal.signal(signal.SIGUSR1, handler), []
    try:
        with Board.open(path, Board(9999, 9), sync=False) as other:
            for number in itertools.count():
                with Board.open(path, sync=sync) as board:
                    calls = itertools.count()
                    try:
                        sys.setprofile(strike)
                        board.flag(number, 0)
                    except KeyboardInterrupt as error:
                        kept.append(error)  # as a prompt does, with every frame and its files
                    finally:
                        sys.setprofile(None)
                    assert other.flag(number, 1)
                if next(calls) <= number:
                    break
    finally:
        signal.signal(signal.SIGUSR1, usual)
    assert len(kept) > 30
