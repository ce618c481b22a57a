"""File helpers that all layers share: what a path holds, and writes that are whole or absent."""

import errno
import os
import secrets
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeAlias

from .checks import wrong_type
from .errors import BoardError

PathLike: TypeAlias = str | os.PathLike[str]

_START_BYTES = 4096
# Windows cannot rename over a file while anyone reads it, so we keep trying for this many seconds.
_READERS_PATIENCE = 5


def as_path(path: Any) -> Path:
    if not isinstance(path, (str, bytes, os.PathLike)):
        raise wrong_type("path", "a string or a Path", path)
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


def start_of(path: Path) -> bytes:
    """The first bytes of a file, or none if there is no ordinary file."""
    if not path.is_file():  # Peeking into a pipe would eat its start.
        return b""
    with open(path, "rb", buffering=0) as file:
        return file.read(_START_BYTES)


def refuse_foreign(path: Path, is_ours: Callable[[Path], bool], kind: str) -> None:
    """Raise if replacing `path` would destroy data other than an earlier output of this `kind`."""
    if start_of(path) and not is_ours(path):
        raise FileExistsError(errno.EEXIST, f"File exists and is no {kind}", str(path))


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
            _sync_file(draft)
            _rename_over(draft, target)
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


def _sync_file(path: Path) -> None:
    with open(path, "rb+") as file:
        os.fsync(file.fileno())
        if sys.platform == "darwin":  # There `fsync` leaves the data in the drive's own cache.
            import fcntl

            with suppress(OSError):  # Some file systems cannot do more.
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def _rename_over(draft: Path, target: Path) -> None:
    deadline = time.monotonic() + _READERS_PATIENCE
    while True:
        try:
            return os.replace(draft, target)
        except PermissionError:
            if sys.platform != "win32" or time.monotonic() > deadline:
                raise
        time.sleep(0.01)


def _sync_folder(folder: Path) -> None:
    """A rename survives a loss of power only once the folder that lists the file is on disk.

    Some systems cannot sync a folder. An error would also say, wrongly, that nothing was changed.
    """
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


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
