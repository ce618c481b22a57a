"""Makes a fork wait until no other thread is using a game's file.

A child has only the thread that forked. Had another been in a transaction, the child's SQLite would
believe for ever that the file is locked, and that game's gate would never open.
"""

import os
import threading
from weakref import WeakSet

from ..._base.gate import Gate

brief_use = threading.RLock()  # Hold it to use a file other than through the gate of its game.
_gates: WeakSet[Gate] = WeakSet()
_held: list[Gate] = []


def wait_for(gate: Gate) -> None:
    """Have each later fork wait until no call is inside this gate."""
    with brief_use:
        _gates.add(gate)


def _before() -> None:
    brief_use.acquire()
    for gate in sorted(_gates, key=id):  # in the order that calls on two boards take
        gate.lock.acquire()
        _held.append(gate)


def _after() -> None:
    while _held:
        _held.pop().lock.release()
    brief_use.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before, after_in_parent=_after, after_in_child=_after)
