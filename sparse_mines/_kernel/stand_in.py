"""What the uncompiled kernel needs of `cython`, which is installed only to build."""

from contextlib import nullcontext
from operator import call as cast
from typing import Any

__all__ = [
    "address_at",
    "cast",
    "compiled",
    "heed_interrupts",
    "longlong",
    "may_be_shared",
    "nogil",
    "untrack",
]

compiled = False
longlong = int
nogil = nullcontext()


def address_at(items: list[Any], i: int) -> int:
    """Where an item of a list lies in memory."""
    return id(items[i])


def heed_interrupts() -> None:
    """A compiled loop must ask whether Ctrl-C was pressed. The interpreter asks by itself."""


def may_be_shared(items: list[Any], i: int) -> bool:
    """Whether anything but this place in the list might refer to the item."""
    return True


def untrack(pair: tuple[int, int]) -> None:
    """Compiled, this spares the garbage collector from finding out that a tuple is in no cycle."""
