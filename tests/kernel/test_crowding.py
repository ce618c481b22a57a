from hypothesis import given

from sparse_mines import Rect
from sparse_mines._kernel.crowding import CROWDED, LONE, PAIRED, crowding

from ..reference import cells_in
from ..strategies import as_array, layouts, rects


def expected(mine, mines, rect):
    near = [(r - mine[0], c - mine[1]) for r, c in mines & cells_in(Rect(*mine, 1, 1).grow(3))]
    near.remove((0, 0))
    has_gap = any(0 in step and max(map(abs, step)) > 1 for step in near)
    if mine not in cells_in(rect) or len(near) > 1 or has_gap:
        return CROWDED
    return PAIRED if near else LONE


def check(mines, rect):
    found = crowding(as_array(sorted(mines)), Rect(*rect)).clip(max=CROWDED).tolist()
    assert found == [expected(mine, mines, rect) for mine in sorted(mines)]


@given(layouts(60), rects(-3, 9, 70))
def test_crowding_matches_a_count_of_the_neighbours(gears, layout, rect):
    check(set(layout[2]), rect)


def test_every_pair_at_every_place_in_a_bucket():
    for col in range(-8, 8):
        for other in cells_in((10, col - 4, 5, 9)) - {(10, col)}:
            check({(0, 0), (10, col), other}, (0, -20, 20, 40))


def test_mines_that_only_share_a_bucket_are_lone():
    mines = as_array((5, step * 2**30) for step in range(9))
    assert crowding(mines, Rect(0, 0, 9, 2**40)).tolist() == [LONE] * 9
