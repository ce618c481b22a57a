"""Cuts parts from a Dask array, at a cost that does not depend on the rest of it."""

import sys
from bisect import bisect_left, bisect_right
from itertools import accumulate, product
from typing import Any


class DaskParts:
    """Dask's own slices keep the whole graph. We spell that out once, and cull it for each part."""

    def __init__(self, array: Any) -> None:
        self._array, self._tasks = array, dict(array.__dask_graph__())
        self._keys = array.__dask_keys__()
        self._edges = [list(accumulate(sizes, initial=0)) for sizes in array.chunks]

    def __getitem__(self, index: tuple[slice, ...]) -> Any:
        """A Dask array with only the tasks that these pixels need."""
        import dask.array
        from dask.optimization import cull

        blocks, chunks, inner = [], [], []
        for side, edges, sizes in zip(index, self._edges, self._array.chunks, strict=True):
            first, end = bisect_right(edges, side.start) - 1, bisect_left(edges, side.stop)
            blocks.append(range(first, end))
            chunks.append(sizes[first:end])
            inner.append(slice(side.start - edges[first], side.stop - edges[first]))
        name = f"part-{self._array.name}-{blocks}"
        aliases = {
            (name, i, j): self._keys[row][col]
            for (i, row), (j, col) in product(*map(enumerate, blocks))
        }
        tasks = cull(self._tasks, list(aliases.values()))[0] | aliases
        return dask.array.Array(tasks, name, tuple(chunks), self._array.dtype)[tuple(inner)]


def client_holding(part: Any) -> Any:
    """The client on whose cluster a Dask array is persisted, if it is."""
    distributed = sys.modules.get("distributed")
    futures = distributed.futures_of(part) if distributed else []
    return futures[0].client if futures else None


def computed(part: Any) -> Any:
    client = client_holding(part)
    # The tiles are the parallelism, so no more threads are wanted.
    return part.compute(scheduler=client.get if client else "synchronous")
