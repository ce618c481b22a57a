"""Reads the fields of a request. Whole numbers come as text, since JavaScript rounds past 2**53."""

import re
from collections.abc import Sequence
from typing import Any

from .. import BoardError, Rect

_WHOLE = re.compile(r"-?[0-9]{1,24}")


class Fields:
    def __init__(self, given: object) -> None:
        if not isinstance(given, dict):
            raise BoardError("a request must be a JSON object")
        self._given: dict[str, Any] = given

    def __contains__(self, name: str) -> bool:
        return self._given.get(name) is not None

    def text(self, name: str) -> str:
        value = self._given.get(name)
        if not isinstance(value, str):
            raise BoardError(f"{name} must be given, as text")
        return value

    def switch(self, name: str) -> bool:
        return self._given.get(name) is True

    def whole(self, name: str, least: int = -(10**24), most: int = 10**24, called: str = "") -> int:
        """A refusal names the field as it is `called` on the page, if that differs."""
        text, name = self.text(name), called or name
        if not _WHOLE.fullmatch(text):
            raise BoardError(f"{name} must be a whole number of at most 24 digits")
        number = int(text)
        if not least <= number <= most:
            raise BoardError(f"{name} must be from {least:,} to {most:,}, not {number:,}")
        return number

    def fraction(self, name: str, called: str) -> float:
        try:
            return float(self.text(name))
        except ValueError:
            raise BoardError(f"{called} must be a number") from None

    def cell(self, row: str = "row", col: str = "col") -> tuple[int, int]:
        return self.whole(row), self.whole(col)

    def rect(self) -> Rect:
        return Rect(
            self.whole("top"), self.whole("left"), self.whole("height", 1), self.whole("width", 1)
        )

    def bins(self, most: int) -> tuple[Rect, int]:
        """A rectangle, and the `bits` of the bins that it is cut into."""
        rect, bits = self.rect(), self.whole("bits", 0, 70)
        rows, cols = rect.height >> bits, rect.width >> bits
        if (rows << bits, cols << bits) != rect[2:] or rows * cols > most:
            raise BoardError(f"a screen must be whole bins, and {most:,} of them at most")
        return rect, bits


def cell_text(cell: Sequence[int]) -> list[str]:
    """A cell as a reply gives it."""
    return list(map(str, cell))
