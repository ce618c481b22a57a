"""Shares out the parts of one call's work among threads that end with the call.

The calling thread works too, and each thread takes the next part when it is free. So a helper that
starts late, or never, costs only time. The parts never depend on the number of threads, and so
neither does any result.
"""

import os
import threading
from _thread import start_new_thread
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from .compiled import COMPILED

Part = TypeVar("Part")
Result = TypeVar("Result")

# A helper that has not begun after this many seconds ran out of memory while it was starting.
_PATIENCE = 1.0


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _limit() -> int | None:
    text = os.environ.get("SPARSE_MINES_THREADS", "").strip()
    if text and not (text.isdecimal() and int(text) > 0):
        raise ValueError(f"SPARSE_MINES_THREADS must be a whole number from 1 up, not {text!r}")
    if not COMPILED:
        return 1  # Uncompiled loops hold the GIL, so threads would only take turns.
    return int(text) if text else None


_LIMIT = _limit()


def most_threads() -> int:
    """How many threads one call may use, counting the caller's own."""
    return min(usable_cores(), _LIMIT) if _LIMIT else usable_cores()


def in_parallel(work: Callable[[Part], Result], parts: Sequence[Part]) -> list[Result]:
    """`work` of each part, in order. A part that has parts of its own works through them alone."""
    if len(parts) < 2 or _this_thread.job is not None:
        return [work(part) for part in parts]
    job = _Job(work, parts)
    try:
        _this_thread.job = job
        job.start_helpers(min(most_threads(), len(parts)) - 1)
        job.take_parts()
        job.wait()
    finally:
        _this_thread.job = None
        job.todo.clear()
        job.wait()  # If an error or Ctrl-C brought us here, each helper still has a part in hand.
    if job.error is not None:
        raise job.error
    return job.results


class _Job:
    def __init__(self, work: Callable[[Any], Any], parts: Sequence[Any]) -> None:
        self.work, self.todo = work, deque(enumerate(parts))
        self.results: list[Any] = [None] * len(parts)
        self.error: BaseException | None = None
        self.helpers: list[_Helper] = []

    def start_helpers(self, count: int) -> None:
        for _ in range(count):
            self.helpers.append(_Helper())
            try:
                # `Thread.start` would wait for ever on a thread that has no memory to begin.
                start_new_thread(self.helpers[-1].run, (self,))
            except (RuntimeError, MemoryError):
                self.helpers.pop()
                return

    def take_parts(self) -> None:
        while task := self.next_part():
            number, part = task
            self.results[number] = self.work(part)

    def next_part(self) -> tuple[int, Any] | None:
        with suppress(IndexError):
            return self.todo.popleft()
        return None

    def wait(self) -> None:
        while self.helpers:
            self.helpers[-1].wait()
            del self.helpers[-1:]


class _Helper:
    def __init__(self) -> None:
        self._starting, self._working = threading.Lock(), threading.RLock()
        self._starting.acquire()

    def run(self, job: _Job) -> None:
        with self._working:
            self._starting.release()
            try:
                _this_thread.job = job
                job.take_parts()
            except BaseException as error:
                job.error = error
                job.todo.clear()

    def wait(self) -> None:
        if self._starting.acquire(timeout=_PATIENCE):
            self._starting.release()
        with self._working:
            pass


class _ThisThread(threading.local):
    job: _Job | None = None


_this_thread = _ThisThread()


def _before_fork() -> None:
    """A signal handler may fork in the middle of a call, and the child will have no helpers."""
    if _this_thread.job is not None:
        _this_thread.job.wait()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork)
