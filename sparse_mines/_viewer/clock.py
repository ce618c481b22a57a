"""`Clock`: how long a game has been played. The server keeps it, so every tab shows the same."""

from time import monotonic
from typing import NamedTuple, Self


class Clock(NamedTuple):
    is_whole: bool  # false if the game was begun before the server saw it
    counted: float = 0  # the seconds up to `since`
    since: float | None = None  # None while it stands still

    def seconds(self) -> float:
        return self.counted + (0 if self.since is None else monotonic() - self.since)

    def set_running(self, is_running: bool) -> Self:
        return self._replace(counted=self.seconds(), since=monotonic() if is_running else None)

    def reading(self) -> dict[str, float | bool]:
        is_running = self.since is not None
        return {"seconds": self.seconds(), "isRunning": is_running, "isWhole": self.is_whole}
