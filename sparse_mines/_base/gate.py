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
from threading import Lock, RLock
from typing import Any, TypeVar, cast

from sparse_mines._base.compiled import COMPILED

_COMPILED = COMPILED  # as a C constant

Result = TypeVar("Result")
Method = TypeVar("Method", bound=Callable[..., Any])
Operand = TypeVar("Operand")


class Gate:
    """Lets one thread in at a time. Readers take turns too, because they fill caches.

    It runs a call for its caller instead of being a context manager, since Ctrl-C could strike in
    an `__enter__` of ours just after it had taken the lock.

    An `escort` is handed each call, after a bool that says whether it may write, and must run it.
    A call that is made from inside another one needs none.
    """

    def __init__(self) -> None:
        self.lock: Any = RLock()
        # One of these says that the thread with the lock is in a call. Uncompiled, Ctrl-C could
        # leave a flag set, so a second lock serves as one.
        self._is_in_call, self._call_lock = False, None if _COMPILED else Lock()
        self._unfinished: Callable[[], None] | None = None
        self.escort: Callable[[bool, Callable[[], Any]], Any] | None = None

    def read(self, call: Callable[..., Result], args: Any = (), kwargs: Any = None) -> Result:
        return self._enter(False, call, args, kwargs)

    def write(self, call: Callable[..., Result], args: Any = (), kwargs: Any = None) -> Result:
        """Run a call that may `publish` a change."""
        return self._enter(True, call, args, kwargs)

    def _enter(self, writing: bool, call: Callable[..., Result], args: Any, kwargs: Any) -> Result:
        if not _COMPILED:
            # Only a `with` is sure to release a lock wherever Ctrl-C strikes. It is on one line so
            # that not even an error from a debugger can come between the block and the release.
            with self.lock: return self._locked(writing, call, args, kwargs)  # fmt: skip  # noqa: E701
        # No signal interrupts compiled code, and Cython's `with` crashes if memory runs out.
        self.lock.acquire()
        try:
            return self._locked(writing, call, args, kwargs)
        finally:
            self.lock.release()

    def _locked(self, writing: bool, call: Callable[..., Result], args: Any, kwargs: Any) -> Result:
        self._finish()
        # This very thread may be in one, and now in a signal handler.
        if self._is_in_call or (self._call_lock is not None and self._call_lock.locked()):
            if writing:
                raise RuntimeError("a board cannot be changed in the middle of another call on it")
            return call(*args, **kwargs) if kwargs else call(*args)
        if self._call_lock is not None:
            with self._call_lock: return self._run(writing, call, args, kwargs)  # fmt: skip  # noqa: E701
        self._is_in_call = True
        try:
            return self._run(writing, call, args, kwargs)
        finally:
            self._is_in_call = False

    def _run(self, writing: bool, call: Callable[..., Result], args: Any, kwargs: Any) -> Result:
        if self.escort is None:
            return call(*args, **kwargs) if kwargs else call(*args)
        result: Result = self.escort(writing, partial(call, *args, **kwargs or {}))
        return result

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
    """An object behind a gate. Each method that touches what it guards has a decorator below."""

    @property
    def _gate(self) -> Gate:
        raise NotImplementedError


def reads(method: Method) -> Method:
    @wraps(method)
    def gated(*args: Any, **kwargs: Any) -> Any:
        return args[0]._gate.read(method, args, kwargs)

    return cast(Method, gated)


def writes(method: Method) -> Method:
    @wraps(method)
    def gated(*args: Any, **kwargs: Any) -> Any:
        return args[0]._gate.write(method, args, kwargs)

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
    for gate in sorted([each._gate for each in objects if isinstance(each, Gated)], key=id):
        call = partial(gate.read, call)
    return call()
