"""`Stop`: how long work learns that nobody is waiting for it any more."""

import threading
from collections.abc import Callable

from .. import BoardError


class Stop(threading.Event):
    """It is set when the page gives up on a request. Long work checks it between its steps."""

    def __init__(self, is_closing: Callable[[], bool] = lambda: False) -> None:
        """The work also stops once the server `is_closing`."""
        super().__init__()
        self._is_closing = is_closing

    def check(self) -> None:
        if self.is_set() or self._is_closing():
            raise BoardError("stopped")
