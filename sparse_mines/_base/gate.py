# cython: binding=True
"""The one way in to a game, which makes every change all or nothing.

A change has two halves. The first *prepares* it: it does all that is slow or may fail, and alters
nothing that a reader sees. The second writes it into tables, and Ctrl-C or a lack of memory could
stop that anywhere. So a prepared change is *published* by one assignment, which notes down the
function that does the writing. Whoever comes through the gate next, and finds such a note, runs
the function again before looking at anything. No caller ever sees the tables half written.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, wraps
from pathlib import Path
from threading import RLock
from typing import Any, Protocol, TypeVar, cast

from sparse_mines._base.compiled import COMPILED

Result = TypeVar("Result")
Method = TypeVar("Method", bound=Callable[..., Any])
Operand = TypeVar("Operand")


class Journal(Protocol):
    """Where a game's changes are kept beyond memory, and where other processes make theirs."""

    path: Path
    is_closed: bool

    def run(self, writing: bool, call: Callable[[], Result]) -> Result:
        """Bring the game up to date, and run a call. One that is `writing` takes its turn."""

    def lives_in(self, path: Path) -> bool:
        """Whether a path leads to the very file that was opened."""

    def record(self, change: Any) -> None:
        """Keep a prepared change. If this raises, the change is not published."""

    def close(self) -> None: ...


class Gate:
    """Lets one thread in at a time. Readers take turns too, because they fill caches.

    It runs a call for its caller instead of being a context manager, since Ctrl-C could strike in
    an `__enter__` of ours just after it had taken the lock.
    """

    def __init__(self) -> None:
        self.lock: Any = RLock()
        self._unfinished: Callable[[], None] | None = None
        self.journal: Journal | None = None

    def read(self, call: Callable[..., Result], args: Any = (), kwargs: Any = None) -> Result:
        if self.journal is None or self.lock._is_owned():
            return self.hold(call, args, kwargs)
        return self._with_journal(False, partial(call, *args, **kwargs or {}))

    def write(self, call: Callable[..., Result], args: Any, kwargs: Any) -> Result:
        """Run a call that may `publish` a change."""
        if self.lock._is_owned():  # by this very thread, which may be in a signal handler
            raise RuntimeError("a board cannot be changed in the middle of another call on it")
        if self.journal is None:
            return self.hold(call, args, kwargs)
        return self._with_journal(True, partial(call, *args, **kwargs))

    def _with_journal(self, writing: bool, call: Callable[[], Result]) -> Result:
        journal: Any = self.journal
        result: Result = self.hold(journal.run, (writing, call))
        return result

    def hold(self, call: Callable[..., Result], args: Any = (), kwargs: Any = None) -> Result:
        """Run a call with the lock held and no change unfinished, but without the journal."""
        if not COMPILED:
            # Only a `with` is sure to release the lock wherever Ctrl-C strikes. It is on one line
            # so that not even an error from a debugger can come between the block and the release.
            with self.lock: return self._run(call, args, kwargs)  # fmt: skip  # noqa: E701
        # No signal interrupts compiled code, and Cython's `with` crashes if memory runs out.
        self.lock.acquire()
        try:
            return self._run(call, args, kwargs)
        finally:
            self.lock.release()

    def _run(self, call: Callable[..., Result], args: Any, kwargs: Any) -> Result:
        self._finish()
        return call(*args, **kwargs) if kwargs else call(*args)

    def publish(self, finish: Callable[[], None]) -> None:
        """Make a prepared change true. `finish` writes it, and must be safe to run again."""
        self._unfinished = finish
        self._finish()

    def _finish(self) -> None:
        finish = self._unfinished
        if finish is not None:
            finish()
            self._unfinished = None


class Gated:
    """A board, or a live view of one. Each method that touches the game has a decorator below."""

    _game: Gate


def reads(method: Method) -> Method:
    @wraps(method)
    def gated(*args: Any, **kwargs: Any) -> Any:
        return args[0]._game.read(method, args, kwargs)

    return cast(Method, gated)


def writes(method: Method) -> Method:
    @wraps(method)
    def gated(*args: Any, **kwargs: Any) -> Any:
        return args[0]._game.write(method, args, kwargs)

    return cast(Method, gated)


def reads_both(method: Callable[[Operand, Any], Result]) -> Callable[[Operand, Any], Result]:
    """For an operator, either of whose operands may or may not be behind a gate."""

    @wraps(method)
    def gated(self: Operand, other: Any) -> Result:
        return read_all((self, other), partial(method, self, other))

    return gated


def read_all(objects: tuple[object, ...], call: Callable[[], Result]) -> Result:
    """Run a call inside the gates of all those objects that have one.

    Every thread enters them in the same order, so that none can deadlock.
    """
    for gate in sorted([each._game for each in objects if isinstance(each, Gated)], key=id):
        call = partial(gate.read, call)
    return call()
