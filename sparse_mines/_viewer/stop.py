"""`Stop`: how long work learns that nobody is waiting for it any more."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .. import BoardError

_POLL = 0.05  # seconds between checks while waiting for a lock


class Stop(threading.Event):
    """It is set when the page gives up on a request. Long work checks it between its steps."""

    def __init__(self, is_closing: Callable[[], bool] = lambda: False) -> None:
        """The work also stops once the server `is_closing`."""
        super().__init__()
        self._is_closing = is_closing

    def check(self) -> None:
        if self.is_set() or self._is_closing():
            raise BoardError("stopped")

    @contextmanager
    def holding(self, lock: threading.Lock) -> Iterator[None]:
        """As `with lock`, but the wait for it can be stopped."""
        while not lock.acquire(timeout=_POLL):
            self.check()
        try:
            self.check()
            yield
        finally:
            lock.release()
