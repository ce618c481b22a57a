"""`Clock`: how long a game has been played. The server keeps it, so every tab shows the same."""

from time import monotonic
from typing import NamedTuple, Self

from .. import Board, State
from .facts import is_over


class Clock(NamedTuple):
    is_whole: bool  # false if the game was begun before the server saw it
    counted: float = 0  # the seconds up to `since`
    since: float | None = None  # None while it stands still

    def seconds(self) -> float:
        return self.counted + (0 if self.since is None else monotonic() - self.since)

    def after_a_change_to(self, board: Board) -> Self:
        if not board.revealed_count:
            return type(self)(is_whole=True)
        is_running = not is_over(board) and board.state != State.WON
        return self._replace(counted=self.seconds(), since=monotonic() if is_running else None)

    def reading(self) -> dict[str, float | bool]:
        is_running = self.since is not None
        return {"seconds": self.seconds(), "isRunning": is_running, "isWhole": self.is_whole}
