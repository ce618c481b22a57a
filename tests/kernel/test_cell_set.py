import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sparse_mines import Rect
from sparse_mines._kernel.cell_set import CellSet

from ..reference import around, cells_in
from ..strategies import as_array, cells_of_pieces, rects, spans_in

cell_lists = st.lists(st.tuples(st.integers(-40, 40), st.integers(-40, 40)), max_size=60)


@given(
    st.lists(st.tuples(st.sampled_from(["add", "remove", "toggle"]), cell_lists), max_size=5),
    rects(-45, 40, 80),
    st.sampled_from([0, 10**18 - 50, -(10**18) + 50]),
)
def test_behaves_as_a_set(gears, changes, window, shift):
    held, cells = CellSet(), set()
    window = Rect(window[0] + shift, window[1] - shift, *window[2:])
    for how, given_cells in changes:
        points = as_array(given_cells) + np.array([shift, -shift])
        changed, earlier, earlier_cells = set(map(tuple, points.tolist())), held.copy(), set(cells)
        if how == "toggle":
            held.toggle_all(as_array(changed))
            cells ^= changed
        else:
            held.put_all(points, how == "add")
            cells = cells | changed if how == "add" else cells - changed
        assert held.contains(points).tolist() == [tuple(p) in cells for p in points.tolist()]
        for each, expected in ((held, cells), (earlier, earlier_cells)):
            assert list(map(tuple, each.within(window).tolist())) == sorted(
                expected & cells_in(window)
            )
    for near in {beside for cell in cells for beside in around(cell)}:
        assert held.count_round(*near) == len(cells & {near, *around(near)})
    inside = cells & cells_in(window)
    assert {
        (r + window.top, c + window.left) for r, c in np.argwhere(held.mask(window)).tolist()
    } == inside
    assert inside <= set(cells_of_pieces([held.near(spans_in([window]))])) <= cells


def test_a_large_window_reads_only_the_blocks_in_it():
    held = CellSet()
    held.put_all(as_array((i, 10**9 * i) for i in range(3000)), True)
    window = Rect(0, 10**9 * 7, 3000, 10**8)
    assert held.blocks_near(window).tolist() == [[0, 10**9 * 7 // 8]]
