"""Runs tile functions on threads, on any executor or on a Dask cluster."""

import pickle
import sys
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import (
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
    wait,
)
from contextlib import ExitStack
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, Self

from .._base.checks import as_int_in, wrong_type
from .._base.errors import BoardError
from .._base.extras import progress_bar
from .._base.geometry import Rect
from .._base.threads import usable_cores
from ._frames import Terrain
from ._sources.source import comes_from


class Pool:
    """A queue of calls on tiles. On leaving its `with` block nothing more runs.

    Only a few calls are handed over at a time, so results do not pile up and a stop is prompt.
    """

    def __init__(self, terrain: Terrain, workers: object, executor: Any, progress: bool) -> None:
        self._terrain = terrain
        self._progress = progress
        count = None if workers is None else as_int_in(workers, "workers", 1)
        distributed, self._client = sys.modules.get("distributed"), None
        if distributed and isinstance(executor, distributed.Client):
            self._client = executor
            self._check_scheduler()
            count = count or sum(executor.nthreads().values())
            executor = executor.get_executor(pure=False)  # Dask would merge equal calls.
        elif executor is not None and not isinstance(executor, Executor):
            raise wrong_type("executor", "a concurrent.futures.Executor or a Dask Client", executor)
        elif isinstance(executor, ProcessPoolExecutor):
            _check_pickles(terrain.hazard)
        self.workers = count or getattr(executor, "_max_workers", None) or usable_cores()
        self._executor = executor
        self.shares_memory = executor is None or isinstance(executor, ThreadPoolExecutor)
        self._waiting: deque[tuple[Callable[..., Any], Rect, tuple[Any, ...]]] = deque()
        self._running: dict[Future[Any], Rect] = {}
        self._finished: SimpleQueue[Future[Any]] = SimpleQueue()

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            self._bar = None
            if self._progress:
                self._bar = stack.enter_context(progress_bar("terrain", "tile"))
            stack.enter_context(self._terrain.source.session())
            if self._executor is None:
                threads = ThreadPoolExecutor(self.workers, "sparse_mines")
                self._executor = stack.enter_context(threads)
            stack.callback(self._stop)
            self._exit = stack.pop_all()
        return self

    def __exit__(self, *error: Any) -> None:
        self._exit.__exit__(*error)

    def _stop(self) -> None:
        started = [future for future in self._running if not future.cancel()]
        if self.shares_memory:
            wait(started)  # They hold the source's files.

    def submit(self, function: Callable[..., Any], tile: Rect, *arguments: Any) -> None:
        """Queue `function(terrain, tile, *arguments)`."""
        self._waiting.append((function, tile, arguments))
        if self._bar is not None:
            self._bar.total += 1

    def results(self) -> Iterator[tuple[Rect, Any]]:
        """Each tile and its result, as it finishes. The caller may queue more meanwhile."""
        while self._waiting or self._running:
            while self._waiting and len(self._running) < 2 * self.workers:
                self._start(*self._waiting.popleft())
            try:
                future = self._finished.get(timeout=0.2)  # Windows sees Ctrl-C only between waits
            except Empty:
                self._check_scheduler()
                continue
            yield self._running.pop(future), self._result_of(future)
            if self._bar is not None:
                self._bar.update()

    def _start(self, function: Callable[..., Any], tile: Rect, arguments: tuple[Any, ...]) -> None:
        if self.shares_memory:
            future = self._executor.submit(function, self._terrain, tile, *arguments)
        else:
            # As one object, so that Dask does not search the arguments for collections.
            task = partial(function, self._terrain.for_worker(tile), tile, *arguments)
            self._check_scheduler()
            future = self._executor.submit(_run_elsewhere, task)
        self._running[future] = tile
        future.add_done_callback(self._finished.put)

    def _result_of(self, future: Future[Any]) -> Any:
        try:
            return future.result()
        except Exception as error:
            is_lost = isinstance(error, CancelledError) or comes_from(error, "distributed")
            if self._client and is_lost:
                raise ConnectionError(f"Dask lost its scheduler or workers: {error!r}") from error
            raise

    def _check_scheduler(self) -> None:
        if self._client and self._client.status != "running":
            raise ConnectionError("the connection to the Dask scheduler is lost")


def _run_elsewhere(task: Callable[[], Any]) -> Any:
    """An error whose cause does not survive pickling would come home as a bare `Exception`."""
    try:
        return task()
    except Exception as error:
        failure = error
    failure.add_note("".join(traceback.format_exception(failure.__cause__ or failure)).rstrip())
    failure.__cause__ = failure.__context__ = None
    try:
        pickle.loads(pickle.dumps(failure))
    except Exception:
        plain = next(kind for kind in type(failure).__mro__ if kind.__module__ == "builtins")
        raise plain(str(failure)) from None
    raise failure


def _check_pickles(hazard: object) -> None:
    try:
        pickle.dumps(hazard)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise BoardError(
            f"a process pool needs hazard to pickle, and it does not ({error}); define it at "
            "the top of a module, or use above, below or equal"
        ) from None
