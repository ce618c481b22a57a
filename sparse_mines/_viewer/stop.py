"""`Stop`: how long work learns that nobody is waiting for it any more."""

import threading

from .. import BoardError


class Stop(threading.Event):
    """It is set when the page gives up on a request. Long work checks it between its steps."""

    def check(self) -> None:
        if self.is_set():
            raise BoardError("stopped")
