"""File helpers that all layers share: what a path holds, and writes that are whole or absent."""

import errno
import os
import secrets
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeAlias

from .checks import wrong_type
from .errors import BoardError
from .peeking import SQLITE_MAGIC, start_of

PathLike: TypeAlias = str | os.PathLike[str]

MAGIC = b"\x89MINES\r\n"  # how a saved game starts
APPLICATION_ID = b"MINE"  # in the header of a database, says that a game lives in it
MARK = "sparse_mines"  # in a raster or picture, says that it is an output and may be replaced


def as_path(path: Any) -> Path:
    if not isinstance(path, (str, bytes, os.PathLike)):
        raise wrong_type("path", "a string or a Path", path)
    if isinstance(path, bytes) and path.startswith(MAGIC):
        raise BoardError("path holds a saved game, not its name; Board.from_bytes takes that")
    name = os.fsdecode(path)
    if "\0" in name:
        raise BoardError(f"path {name!r} holds a null character, which no file name can")
    return Path(name)


def os_error(code: int, path: Path) -> OSError:
    return OSError(code, os.strerror(code), str(path))


def same_file(first: Path, second: Path) -> bool:
    if first.exists() and second.exists():
        return first.samefile(second)
    return first.resolve() == second.resolve()


def is_saved_game(path: Path) -> bool:
    """Whether it holds a game: an ordinary saved one, or one that lives in the file."""
    start = start_of(path)
    return start.startswith(MAGIC) or is_game_header(start)


def is_game_file(path: Path) -> bool:
    """Whether a game lives in it, as after `Board.open`."""
    return is_game_header(start_of(path))


def is_game_header(start: bytes) -> bool:
    return start.startswith(SQLITE_MAGIC) and start[68:72] == APPLICATION_ID


def is_our_picture(path: Path) -> bool:
    return f"tEXtSoftware\0{MARK}".encode() in start_of(path)


def refuse_foreign(path: Path, is_ours: Callable[[Path], bool], kind: str) -> None:
    """Raise if replacing `path` would destroy data other than an earlier output of this `kind`."""
    if start_of(path) and not is_ours(path):
        raise FileExistsError(errno.EEXIST, f"File exists and is no {kind}", str(path))


_held = threading.local()  # Its attributes are named after the locks that this thread holds.


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Takes turns with other processes. A save replaces the file, so the lock lies beside it."""
    from filelock import FileLock

    real = Path(os.path.realpath(path))
    name = os.fsdecode(os.fsencode(real.name)[:200])  # so that a long name leaves room for more
    lock_path = real.with_name(f".{name}.lock")
    if hasattr(_held, str(lock_path)):
        yield
        return
    if not real.parent.is_dir():
        raise os_error(errno.ENOENT, path)
    try:
        held = FileLock(lock_path).acquire(poll_interval=0.002)
    except OSError as error:
        raise os_error(error.errno or errno.EIO, path) from error
    with held:
        try:
            setattr(_held, str(lock_path), True)
            yield
        finally:
            delattr(_held, str(lock_path))
            # A waiter that then locks the deleted file notices, and starts again with a new one.
            with suppress(OSError):
                lock_path.unlink()


@contextmanager
def replacing(path: Path, folder: bool = False) -> Iterator[Path]:
    """Yields a new, empty file or folder that takes the place of `path` if the block succeeds."""
    target = Path(os.path.realpath(path))  # a link keeps pointing at the new content
    _check_replaceable(path, folder)
    draft = target.with_name(f".{target.name[:40]}.{secrets.token_hex(6)}.tmp")
    try:
        if folder:
            draft.mkdir()
        else:
            draft.touch(exist_ok=False)
        if target.exists():
            shutil.copymode(target, draft)
        yield draft
        if folder:
            _swap_folder(draft, target)
        else:
            with open(draft, "rb+") as file:
                os.fsync(file.fileno())
            os.replace(draft, target)
        _sync_folder(target.parent)
    except OSError as error:
        if error.errno and (error.filename is None or draft.name in str(error.filename)):
            raise os_error(error.errno, path) from error  # name the caller's file, not the draft
        raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        with suppress(OSError):
            draft.unlink()


def _check_replaceable(path: Path, folder: bool) -> None:
    if not path.exists():
        return
    if path.is_dir() != folder:
        raise os_error(errno.ENOTDIR if folder else errno.EISDIR, path)
    if not (folder or path.is_file()):
        raise OSError(f"{path} is a device or a pipe, not a file that can be replaced")
    if not os.access(path, os.W_OK):
        raise os_error(errno.EACCES, path)


def _sync_folder(folder: Path) -> None:
    """A rename survives a loss of power only once the folder that lists the file is on disk."""
    try:
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
    except OSError as error:
        # Windows cannot open a folder, and some network file systems cannot sync one.
        if error.errno not in (errno.EACCES, errno.EINVAL):
            raise


def _swap_folder(draft: Path, target: Path) -> None:
    """No system call replaces a folder, so the old one steps aside until the new one stands."""
    old = draft.with_suffix(".old")
    try:
        if target.exists():
            target.rename(old)
        draft.rename(target)
    finally:
        if old.exists() and not target.exists():
            old.rename(target)
        shutil.rmtree(old, ignore_errors=True)
