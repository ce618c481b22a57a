import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from sparse_mines import Region, TooLargeError
from sparse_mines._kernel import spans
from sparse_mines._sets import union

from ..limits import peak_bytes
from ..strategies import cells_of_pieces, rects, spans_in


@given(st.lists(st.lists(rects(-9, 30, 30), max_size=3), max_size=9))
@example([[(-7, 4, 27, 5), (-1, 20, 21, 2), (-5, 20, 11, 7)]])
def test_the_union_and_its_slabs_hold_every_cell_in_order(gears, shapes):
    pieces = list(map(spans_in, shapes))
    cells = sorted(set(cells_of_pieces(pieces)))
    assert union.union(pieces) == spans_in([(*cell, 1, 1) for cell in cells])
    assert [cell for slab in union.slabs(pieces) for cell in cells_of_pieces([slab])] == cells


def staggered(count):
    return [(i, 4 * i, 10**8, 1) for i in range(count)]


@pytest.mark.heavy
def test_a_union_is_refused_before_its_memory_is_taken():
    with peak_bytes() as peak, pytest.raises(TooLargeError, match="spans"):
        Region(staggered(20_000))
    assert peak.bytes < 16 * spans.MAX_NEW_SPANS / 3


def test_only_the_result_counts_against_the_limit(monkeypatch):
    monkeypatch.setattr(spans, "MAX_NEW_SPANS", 2000)
    monkeypatch.setattr(union, "SLAB_SPANS", 0)
    cover = (200, 0, 10**9, 10**9), (-1, 0, 10**9, 10**9)
    with pytest.raises(TooLargeError):
        Region([*staggered(200), cover[0]])
    assert Region([*staggered(200), cover[1]]) == Region([cover[1]])
