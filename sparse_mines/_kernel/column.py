"""A list of 64-bit integers that compiled code can add to without making a Python object."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray


class Column:
    """Lower its `size` to drop numbers from the end."""

    def __init__(self, numbers: NDArray[np.int64] | None = None) -> None:
        """It may start as the numbers of an array, row by row. It then shares their memory."""
        self.size = 0 if numbers is None else numbers.size
        # The numbers come first in the array, and then room for more.
        self.array = np.empty(32, np.int64) if numbers is None or not self.size else numbers.ravel()
        self.numbers = self.array.data

    def reserve(self, more: int) -> None:
        if self.size + more > len(self.numbers):
            larger = np.empty(2 * self.size + more, np.int64)
            larger[: self.size] = self.array[: self.size]
            numbers = larger.data
            self.array, self.numbers = larger, numbers  # neither can fail, so both change together

    def append(self, number: int) -> None:
        self.reserve(1)
        self.numbers[self.size] = number
        self.size += 1

    def pop(self) -> int:
        self.size -= 1
        return self.numbers[self.size]

    def fill(self, count: int, number: int) -> None:
        """Hold just so many copies of one number."""
        self.size = 0
        self.reserve(count)
        for i in range(count):
            self.numbers[i] = number
        self.size = count

    def copy(self) -> NDArray[np.int64]:
        return self.array[: self.size].copy()

    def put(self, at: int, numbers: NDArray[np.int64]) -> int:
        """Write an array's numbers, row by row, into reserved room. Returns where they end."""
        if numbers.size:
            self.array[at : at + numbers.size].reshape(numbers.shape)[:] = numbers
        return at + numbers.size

    def extend(self, numbers: NDArray[np.int64]) -> None:
        self.reserve(numbers.size)
        self.size = self.put(self.size, numbers)
