"""Makes a fork wait until no other thread is using a game's file.

A child has only the thread that forked. Had another been in a transaction, the child's SQLite would
believe for ever that the file is locked, and the child would share that thread's lock on the path.
"""

import os
import threading
from collections.abc import Callable
from typing import Protocol, TypeVar
from weakref import WeakKeyDictionary

from ..._base.gate import Gate

Result = TypeVar("Result")


class HasHandles(Protocol):
    def after_fork(self) -> None:
        """Let go of what belongs to the parent."""


_joining = threading.RLock()
_gates: WeakKeyDictionary[Gate, HasHandles | None] = WeakKeyDictionary()
_held: list[Gate] = []


def wait_for(gate: Gate, behind_it: HasHandles | None = None) -> None:
    """Have each later fork wait until no call is inside this gate."""
    with _joining:
        _gates[gate] = behind_it


def held_off(call: Callable[[], Result]) -> Result:
    """Run a call that uses a file other than through the gate of its game."""
    wait_for(gate := Gate())
    try:
        return gate.read(call)
    finally:
        forget(gate)


def forget(gate: Gate) -> None:
    """The collector would do this too, but Ctrl-C is lost if it strikes in such a callback."""
    with _joining:
        _gates.pop(gate, None)


def _before() -> None:
    _joining.acquire()
    for gate in sorted(_gates, key=id):  # in the order that calls on two boards take
        gate.lock.acquire()
        _held.append(gate)


def _after() -> None:
    while _held:
        _held.pop().lock.release()
    _joining.release()


def _after_in_child() -> None:
    for holder in list(_gates.values()):
        if holder is not None:
            holder.after_fork()
    _after()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before, after_in_parent=_after, after_in_child=_after_in_child)
