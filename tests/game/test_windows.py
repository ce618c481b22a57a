"""The choice of windows, without any mines: the tests tell it how each window went."""

from hypothesis import given
from hypothesis import strategies as st

from sparse_mines import Rect
from sparse_mines._game.flood.windows import FIRST_RADIUS, Windows

LIMIT, MIDDLE = Rect(0, 0, 10**9, 10**9), (10**8, 10**8)
FIRST_SIDE = 2 * FIRST_RADIUS + 1


def grown(times):
    windows = Windows(LIMIT, 10**6)
    for _ in range(times):
        windows.flooded(MIDDLE, work=10**5, gain=10**5)
    return windows


def test_the_first_window_is_small_and_takes_whatever_it_holds():
    windows = grown(0)
    assert windows.around(MIDDLE)[2:] == (FIRST_SIDE, FIRST_SIDE) and windows.most_mines() is None


def test_windows_that_pay_grow_until_one_takes_in_the_limit():
    sides = [grown(times).around(MIDDLE).height for times in range(12)]
    assert sides[1] > 3 * sides[0] and sides == sorted(sides) and sides[-1] == LIMIT.height
    assert grown(3).most_mines() == 10**6


def test_windows_that_do_not_pay_shrink_back():
    windows = grown(4)
    for _ in range(20):
        windows.flooded(MIDDLE, work=10**5, gain=10)
    assert windows.around(MIDDLE).height == FIRST_SIDE


def test_beside_a_straight_wall_windows_grow_although_they_gain_little():
    windows, passed = grown(0), 0
    while (window := windows.around(MIDDLE)).width < 10**6:
        assert passed < 10 and (windows.most_mines() or window.width) >= window.width
        windows.flooded(MIDDLE, work=window.width, gain=3)
        passed += 1


def test_along_a_corridor_the_window_lies_ahead():
    windows = grown(0)
    windows.flooded((500, 500), work=2000, gain=10)
    window = windows.around((500, 540))
    assert window.right - 540 > 5 * (540 - window.left) and window.top == 500 - FIRST_RADIUS


def test_only_open_country_is_leapt_and_never_just_after_shrinking():
    windows = grown(1)
    first = windows.around(MIDDLE)
    assert not windows.skip(first, mines=1000, obstacles=100)
    assert windows.skip(first, mines=1000, obstacles=1)
    second = windows.around(MIDDLE)
    windows.shrink()
    third = windows.around(MIDDLE)
    assert first.height < third.height < second.height
    assert not windows.skip(third, mines=1000, obstacles=1)
    assert not Windows(Rect(0, 0, 50, 50), 10**6).skip(Rect(0, 0, 50, 50), mines=9, obstacles=0)


def test_a_window_that_shatters_narrows_but_stays_tall_and_widens_again():
    windows = grown(6)
    wide = windows.around(MIDDLE)
    while windows.narrow(windows.around(MIDDLE)):
        pass
    assert windows.around(MIDDLE)[2:] == (wide.height, FIRST_SIDE)
    for _ in range(40):
        windows.flooded(MIDDLE, work=1, gain=1)
    assert windows.around(MIDDLE) == LIMIT


places = st.tuples(st.integers(0, 10**9 - 1), st.integers(0, 10**9 - 1))


@given(st.lists(st.tuples(places, st.integers(0, 3), st.integers(0, 10**6), st.integers(0, 10**6))))
def test_whatever_happens_a_window_holds_its_cell_and_keeps_to_the_limit(events):
    windows = grown(0)
    for cell, event, a, b in events:
        window = windows.around(cell)
        assert window.contains(*cell) and window.clip(LIMIT) == window
        if event == 0 and windows.most_mines():
            windows.shrink()
        elif event == 1:
            windows.narrow(window)
        elif event == 2:
            windows.skip(window, a, b // 1000)
        else:
            windows.flooded(cell, a, b)


def test_a_long_thin_outline_is_crossed_in_slabs_until_one_cannot_fit():
    limit = Rect(0, 0, 10**9, 10**9)
    windows = Windows(limit, 10**8)
    windows.flooded((0, 0), 10**5, 10**5, rows=5000, widest=2)
    below, above = windows.around((10**6, 7)), windows.around((10**6, 7), downward=False)
    assert below.width == above.width == limit.width
    assert above.top < below.top < 10**6 < above.bottom < below.bottom
    while windows.around((0, 0)).width == limit.width:
        windows.shrink()
    windows.flooded((0, 0), 10**5, 10**5, rows=5000, widest=2)
    assert windows.around((0, 0)).width < limit.width
