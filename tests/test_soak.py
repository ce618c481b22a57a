"""The short form of `make soak`."""

import pytest

from sparse_mines import COMPILED, Board

from .soak import soak


def test_random_operations_match_the_reference():
    soak(5000 if COMPILED else 600)


def test_the_soak_notices_a_wrong_rule(monkeypatch):
    monkeypatch.setattr(Board, "unflag", Board.flag)
    with pytest.raises(AssertionError):
        soak(600)
