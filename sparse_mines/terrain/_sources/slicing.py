"""Cuts from an array what one tile needs, at a cost that does not depend on the rest."""

import io
import pickle
import sys
from graphlib import TopologicalSorter
from typing import Any

import numpy as np

from .source import comes_from

# An array whose pickle has more bytes than this is sent to workers a tile at a time.
_SMALL_PICKLE = 2**16


def computed(part: Any) -> Any:
    if not comes_from(part, "dask"):
        return np.asanyarray(part)
    client = client_holding(part)
    # The tiles are the parallelism, so no more threads are wanted.
    return part.compute(scheduler=client.get if client else "synchronous")


def client_holding(array: Any) -> Any:
    """The Dask client on whose cluster the array is persisted, if it is."""
    distributed = sys.modules.get("distributed")
    futures = distributed.futures_of(array) if distributed else []
    return futures[0].client if futures else None


def with_own_graph(part: Any) -> Any:
    """A slice of a Dask array, with only its own tasks. Dask's culling visits every other too."""
    import dask.array
    from dask.blockwise import Blockwise
    from dask.core import flatten, keys_in_tasks

    graph, tasks = part.__dask_graph__(), {}
    keys, wanted = _Keys(graph), set(flatten(part.__dask_keys__()))
    for name in reversed(list(TopologicalSorter(graph.dependencies).static_order())):
        layer = graph.layers[name]
        if isinstance(layer, Blockwise):  # a rule for tasks, which must not be spelled out whole
            own = {key for key in wanted if isinstance(key, tuple) and key[0] == layer.output}
            layer = layer.cull(own, keys)[0] if own else {}
        todo = list(wanted)
        while todo:
            key = todo.pop()
            if key not in tasks and key in layer:
                tasks[key] = layer[key]
                needs = keys_in_tasks(keys, [tasks[key]])
                wanted |= needs
                todo += needs
        wanted = {key for key in wanted if key not in tasks}
    return dask.array.Array(tasks, part.name, part.chunks, meta=part._meta)


class _Keys:
    """Tells whether a key is in a Dask graph, without listing the graph's keys."""

    def __init__(self, graph: Any) -> None:
        from dask.blockwise import Blockwise

        layers = graph.layers.values()
        self._names = {layer.output for layer in layers if isinstance(layer, Blockwise)}
        self._listed = [layer for layer in layers if not isinstance(layer, Blockwise)]

    def __contains__(self, key: Any) -> bool:
        if isinstance(key, tuple) and key and isinstance(key[0], str) and key[0] in self._names:
            return True
        return any(key in layer for layer in self._listed)


def pickles_small(array: Any) -> bool:
    if comes_from(array, "dask"):
        return False
    try:
        _SmallPickler(_SmallBuffer()).dump(array)
    except Exception:  # It is too large, or cannot be pickled at all.
        return False
    return True


class _SmallBuffer(io.BytesIO):
    def write(self, data: Any) -> int:
        if self.tell() + memoryview(data).nbytes > _SMALL_PICKLE:
            raise OverflowError
        return super().write(data)


class _SmallPickler(pickle.Pickler):
    """Gives up on a large object without first copying it."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, np.ndarray) and value.nbytes > _SMALL_PICKLE:
            raise OverflowError
        return NotImplemented
