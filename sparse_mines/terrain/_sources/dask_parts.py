"""Cuts parts from a Dask array, at a cost that does not depend on the rest of it."""

import sys
from bisect import bisect_left, bisect_right
from functools import partial
from itertools import accumulate
from typing import Any


class DaskParts:
    """Dask's own slices keep the whole graph. We spell that out once, and cull it for each part."""

    def __init__(self, array: Any) -> None:
        self._array, self._tasks = array, dict(array.__dask_graph__())
        self._keys = array.__dask_keys__()
        self._edges = [list(accumulate(sizes, initial=0)) for sizes in array.chunks]

    def __getitem__(self, index: tuple[slice, ...]) -> Any:
        """A Dask `Delayed` with only the tasks that these pixels need."""
        from dask.delayed import Delayed
        from dask.optimization import cull

        blocks, inner = [], []
        for side, edges in zip(index, self._edges, strict=True):
            first, end = bisect_right(edges, side.start) - 1, bisect_left(edges, side.stop)
            blocks.append(range(first, end))
            inner.append(slice(side.start - edges[first], side.stop - edges[first]))
        keys = [[self._keys[row][col] for col in blocks[1]] for row in blocks[0]]
        name, join = f"part-{self._array.name}-{index}", partial(_joined, tuple(inner))
        return Delayed(name, cull(self._tasks, keys)[0] | {name: (join, keys)})


def _joined(inner: tuple[slice, ...], blocks: list[list[Any]]) -> Any:
    from dask.array.core import concatenate3

    return concatenate3(blocks)[inner]


def client_holding(part: Any) -> Any:
    """The client on whose cluster a part is persisted, if it is."""
    distributed = sys.modules.get("distributed")
    futures = distributed.futures_of(part) if distributed else []
    return futures[0].client if futures else None


def computed(part: Any) -> Any:
    client = client_holding(part)
    # The tiles are the parallelism, so no more threads are wanted.
    return part.compute(scheduler=client.get if client else "synchronous")
