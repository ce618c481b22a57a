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
        windows.flooded(MIDDLE, work=10**5, spans=10**5, buried=0)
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
        windows.flooded(MIDDLE, work=10**6, spans=10, buried=0)
    assert windows.around(MIDDLE).height == FIRST_SIDE


def test_beside_a_straight_wall_windows_grow_although_they_gain_little():
    windows, passed = grown(0), 0
    while (window := windows.around(MIDDLE)).width < 10**6:
        assert passed < 10 and (windows.most_mines() or window.width) >= window.width
        windows.flooded(MIDDLE, work=window.width, spans=3, buried=0)
        passed += 1


def test_along_a_corridor_the_window_lies_ahead():
    windows = grown(0)
    windows.flooded((500, 500), work=20_000, spans=10, buried=0)
    window = windows.around((500, 540))
    assert window.right - 540 > 5 * (540 - window.left) and window.top == 500 - FIRST_RADIUS


def test_only_a_flood_that_sweeps_over_its_mines_leaps():
    hemmed, swept = grown(1), grown(1)
    hemmed.flooded(MIDDLE, work=10**4, spans=2000, buried=8000)
    swept.flooded(MIDDLE, work=10**4, spans=20, buried=9900)
    leap = swept.around(MIDDLE).height
    assert leap > 3 * hemmed.around(MIDDLE).height
    swept.shrink()
    assert hemmed.around(MIDDLE).height < swept.around(MIDDLE).height < leap


def test_a_window_that_shatters_narrows_but_stays_tall_and_widens_again():
    windows = grown(6)
    wide = windows.around(MIDDLE)
    while windows.narrow(windows.around(MIDDLE)):
        pass
    assert windows.around(MIDDLE)[2:] == (wide.height, FIRST_SIDE)
    for _ in range(40):
        windows.flooded(MIDDLE, work=1, spans=1, buried=0)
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
        else:
            windows.flooded(cell, a, b // 1000 if event == 2 else b, b)


def test_a_window_is_given_up_for_a_larger_one_only_once():
    windows = grown(1)
    last = windows.around(MIDDLE)
    windows.flooded(MIDDLE, work=10**5, spans=10**5, buried=0)
    assert windows.will_take_in(MIDDLE, last)
    assert not windows.will_take_in(MIDDLE, last)
    assert not windows.will_take_in(MIDDLE, windows.around(MIDDLE))
