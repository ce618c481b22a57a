"""`Delta`: what a move changes, in the form that is applied, taken back and saved."""

from typing import Literal, NamedTuple, TypeAlias

from .._base.geometry import NO_POINTS, Point, Points
from .._kernel.spans import Spans

Kind: TypeAlias = Literal[
    "reveal", "chord", "flag", "unflag", "resume", "reveal_many", "flag_many", "unflag_many", "play"
]
LIFTS_FLAGS = ("unflag", "unflag_many")
Step: TypeAlias = tuple[bool, Spans]  # cells that join (True) or leave (False) the pending ones


class Delta(NamedTuple):
    kind: Kind
    at: Point | None
    count: int = 0  # type: ignore[assignment]  # how many cells it reveals
    cells: dict[Point, int] | Points = NO_POINTS  # those revealed singly; in a dict, with codes
    exploded: Points = NO_POINTS  # the mines among them, sorted
    pieces: tuple[Spans, ...] = ()  # those flooded: disjoint, and passing over some mines
    steps: tuple[Step, ...] = ()  # in order
    flags: Points = NO_POINTS  # the flags that it lifts if it is an unflag, or else sets
    complete: bool = True
