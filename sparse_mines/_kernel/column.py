"""A list of 64-bit integers that compiled code can add to without making a Python object."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray


class Column:
    """Lower its `size` to drop numbers from the end."""

    def __init__(self) -> None:
        self.numbers = np.empty(32, np.int64).data
        self.size = 0

    def reserve(self, more: int) -> None:
        if self.size + more > len(self.numbers):
            larger = np.empty(2 * self.size + more, np.int64)
            larger[: self.size] = self.part(0, self.size)
            self.numbers = larger.data

    def append(self, number: int) -> None:
        self.reserve(1)
        self.numbers[self.size] = number
        self.size += 1

    def extend(self, array: NDArray[np.int64]) -> None:
        """Add every number of an array, row by row."""
        if array.size:
            self.reserve(array.size)
            self.part(self.size, self.size + array.size).reshape(array.shape)[:] = array
            self.size += array.size

    def part(self, first: int, end: int) -> NDArray[np.int64]:
        """A view, good until the column next changes."""
        return np.asarray(self.numbers)[first:end]
