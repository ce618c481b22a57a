"""Stored changes with true checksums and false contents are refused, or give a sound game."""

from collections import Counter

import numpy as np
import pytest

from sparse_mines import Board, FormatError, TooLargeError
from sparse_mines._formats.journal.rows import EDIT, MOVE, SMALL_MOVE

from ..saved.test_saves import assert_sound, forgeries
from .games import rows_of, with_row
from .test_open import RELEASED, VERSIONS


def forged_rows(kind, data):
    for other in range(-1, 8):
        yield other, data
    yield from ((kind, each) for each in (data[:-1], data[:-16], data + bytes(16), b""))
    if kind in (MOVE, EDIT):
        yield from ((kind, each) for each in list(forgeries(data))[::3])
    for at in range(len(data) // 8 if kind == SMALL_MOVE else 0):
        for step in (-1, 1, 2**62):
            words = np.frombuffer(data, "<i8").copy()
            words[at] += step
            yield kind, words.tobytes()


@pytest.mark.heavy
@pytest.mark.slow
def test_a_forged_change_is_refused_or_is_sound():
    contents, outcomes = RELEASED.read_bytes(), Counter()
    rows = rows_of(contents)
    assert {kind for _, kind, _ in rows} == set(range(7))
    for number, kind, data in rows[1:]:
        for forged in forged_rows(kind, data):
            try:
                board = Board.from_bytes(with_row(contents, number, *forged))
            except (FormatError, TooLargeError):
                outcomes["refused"] += 1
            else:
                outcomes["loaded"] += 1
                assert_sound(board)
    assert outcomes["loaded"] >= 20 and outcomes["refused"] >= 200


@pytest.mark.heavy
@pytest.mark.parametrize("file", VERSIONS)
@pytest.mark.slow
def test_a_flipped_byte_is_refused_or_harmless(file):
    contents, whole, refused = file.read_bytes(), Board.load(file), 0
    for at in [at for at, byte in enumerate(contents) if byte or at < 120]:
        damaged = bytearray(contents)
        damaged[at] ^= 0x10
        try:
            assert Board.from_bytes(damaged) == whole, at
        except FormatError:
            refused += 1
    assert refused > 500
