import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import ndimage

from sparse_mines import COMPILED, Board, BoardError, Cell, Rect, Region, TooLargeError
from sparse_mines._game.flood import span_flood
from sparse_mines._game.jump import search

SQUARE = np.ones((3, 3), bool)
FAR = Rect(10**12, -(10**15), 60, 80)


def mask_of(cells, rect):
    mask = np.zeros(rect[2:], bool)
    mask[tuple((cells - rect[:2]).T)] = True
    return mask


def blanks_in(board, rect):
    frame = rect.grow(1)
    return ~ndimage.binary_dilation(mask_of(board.mines.within(frame), frame), SQUARE)[1:-1, 1:-1]


def part(array, rect, whole):
    top, left = rect.top - whole.top, rect.left - whole.left
    return array[top : top + rect.height, left : left + rect.width]


def for_ever(board, whole):
    """What resuming would reveal, if the flood could not leave `whole`."""
    hidden, seeds = board.view(whole) == Cell.HIDDEN, board.pending.mask(whole)
    blanks = blanks_in(board, whole) & hidden
    reached = ndimage.binary_propagation(seeds & blanks, SQUARE, blanks)
    return seeds | ndimage.binary_dilation(reached, SQUARE) & hidden


def world(density, seed=1, **options):
    board = Board.infinite(density=density, seed=seed, safe=(0, 0), **options)
    board.reveal(0, 0, within=(-20, -20, 40, 40))
    return board


def ring(rect):
    return (Region([rect]) - Region([rect.grow(-1)])).to_array()


@pytest.mark.heavy
@pytest.mark.parametrize("density", [0, 1e-9, 0.005, 0.05, 0.08])
@pytest.mark.parametrize(
    "rect", [FAR, Rect(10**18 - 90, 10**18 - 70, 90, 70), Rect(-77, 9000, 1, 1)]
)
def test_a_jump_reveals_the_part_of_the_endless_area_in_the_rectangle(density, rect):
    board, whole = world(density, seed=3), rect.grow(900)
    whole = whole.clip(board.bounds)
    labels, _ = ndimage.label(blanks_in(board, whole), SQUARE)
    endless = labels == 1 + np.bincount(labels.ravel())[1:].argmax()
    expected = part(ndimage.binary_dilation(endless, SQUARE), rect, whole)
    before = board.pending
    move = board.resume(rect, jump=True)
    assert move.complete
    assert np.array_equal(move.cells.mask(rect), expected)
    assert move.count == expected.sum()
    entered = np.zeros_like(endless)
    part(entered, rect, whole)[:] = part(endless, rect, whole)
    entered = ndimage.binary_dilation(entered, SQUARE)
    part(entered, rect, whole)[:] = False
    assert (board.pending - before).area == entered.sum()
    assert np.array_equal(board.pending.mask(whole), entered)


@pytest.mark.heavy
@pytest.mark.parametrize("seed", range(4))
def test_jumps_agree_with_a_real_flood_from_the_click(seed):
    board, whole = world(0.05, seed), Rect(-400, -400, 1200, 2400)
    flooded = board.copy()
    flooded.resume(whole)
    for rect in (Rect(300, 1400, 200, 200), Rect(350, 1550, 40, 200), Rect(100, 700, 3, 90)):
        assert board.resume(rect, jump=True).complete
        assert np.array_equal(board.view(rect), flooded.view(rect))
    board.resume(whole)
    assert np.array_equal(board.view(whole.grow(-200)), flooded.view(whole.grow(-200)))


SIDE = 420  # at density 0.01 an area counts as endless once it is 120 cells across
BOARD = Rect(0, 0, SIDE, SIDE)
boxes = st.builds(
    lambda *numbers: Rect(*numbers).clip(BOARD),
    *[st.integers(0, SIDE - 3)] * 2,
    *[st.sampled_from([3, 9, 40, 130, 200, SIDE])] * 2,
)
actions = st.tuples(
    st.sampled_from(["click", "fence", "lift", "resume", "jump", "jump", "undo", "reload"]), boxes
)


@pytest.mark.heavy
@settings(max_examples=60)
@given(
    st.sampled_from([0.001, 0.01, 0.09, 0.11]),
    st.integers(0, 99),
    boxes,
    st.lists(actions, max_size=7),
    st.sampled_from([0, 1, None]),
    st.sampled_from([40, 2**16]),
)
def test_whatever_a_player_has_done_a_jump_is_exact(density, seed, last, actions, history, mines):
    board = Board.seeded(SIDE, SIDE, density, seed=seed, keep_playing=True, history=history)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, "WINDOW_MINES", mines)
        for action, box in [("click", Rect(200, 200, 9, 9)), *actions, ("jump", last)]:
            if action == "click":
                board.reveal(box.top + box.height // 2, box.left + box.width // 2, within=box)
            elif action == "fence":
                board.flag_many(ring(box))
            elif action == "lift":
                board.unflag_many(board.flags)
            elif action == "resume":
                board.resume(box)
            elif action == "undo":
                board.undo()
            elif action == "reload":
                board = Board.from_bytes(board.to_bytes())
            else:
                expected = for_ever(board, BOARD)
                move = board.resume(box, jump=True)
                assert move.complete  # so small a board can always be searched to the end
                assert np.array_equal(move.cells.mask(box), part(expected, box, BOARD))
                assert np.array_equal(for_ever(board, BOARD) | move.cells.mask(BOARD), expected)


@pytest.mark.parametrize("history", [0, None])
@pytest.mark.parametrize("how", ["flags", "lifted flags", "lifted and saved", "added mines"])
def test_a_flood_that_is_walled_in_reaches_nothing_outside(how, history):
    board, fence = world(0.001, history=history), Rect(-400, -400, 800, 800)
    assert board.copy().resume(FAR, jump=True).count
    board.resume((0, 0, 1, 1), jump=True)  # so that what it learns must be kept up to date
    if how == "added mines":
        board.edit_mines(add=ring(fence))
    else:
        board.flag_many(ring(fence))
    if how.startswith("lifted"):
        for edge in (Region([fence]) - Region([fence.grow(-9)])).rects() * 2:
            board.resume(edge, jump=True)
        board.unflag_many(board.flags)
        assert board.pending_count
    if how == "lifted and saved":
        board = Board.from_bytes(board.to_bytes())
    move = board.resume(FAR, jump=True)
    assert (move.count, move.complete) == (0, True)
    assert board.resume((200, 200, 50, 50), jump=True).count > 2000


def test_a_flood_does_not_jump_into_a_ring_of_flags_but_through_a_gap():
    board, fence = world(0.001), FAR.grow(300)
    board.flag_many(ring(fence))
    move = board.resume(FAR, jump=True)
    assert (move.count, move.complete) == (0, True)
    board.unflag_many(ring(fence)[:9])
    move = board.resume(FAR, jump=True)
    assert move.complete
    assert move.count > 0.99 * FAR.area


def test_a_ring_too_large_to_search_leaves_the_jump_unsure(monkeypatch):
    monkeypatch.setattr(span_flood, "WORK_LIMIT", 5000)
    board = world(0.001)
    board.flag_many(ring(FAR.grow(3000)))
    move = board.resume(FAR, jump=True)
    assert (bool(move), move.complete) == (False, False)


def test_flags_on_mines_and_digits_leave_it_sure(monkeypatch):
    monkeypatch.setattr(span_flood, "WORK_LIMIT", 20_000)
    board = world(0.001)
    board.flag_many(board.mines.within(FAR.grow(2000)) + np.array([1, 0]))
    move = board.resume(FAR, jump=True)
    assert move.complete
    assert move.count > 0.99 * FAR.area


def test_an_opening_that_was_cut_short_may_be_finite():
    for seed in range(100):
        board = Board.infinite(density=0.08, seed=seed, safe=(0, 0))
        board.reveal(0, 0, within=(0, 0, 1, 1))
        twin = board.copy()
        twin.resume((-30, -30, 60, 60))
        if not twin.pending_count:
            break
    assert board.pending_count
    assert not twin.pending_count
    move = board.resume(FAR, jump=True)
    assert (move.count, move.complete) == (0, True)


@pytest.mark.parametrize(("rows", "density"), [(3, 0.001), (12, 0.01), (40, 1e-9)])
def test_a_thin_board_may_be_cut_anywhere(rows, density, monkeypatch):
    monkeypatch.setattr(span_flood, "WORK_LIMIT", 200_000 if COMPILED else 10_000)
    board = Board.seeded(rows, 10**18, density, seed=1, safe=(1, 0))
    board.reveal(1, 0, within=(0, 0, rows, 2))
    assert not board.resume((0, 10**17, rows, 100), jump=True)


def test_a_wall_of_flags_across_a_board_parts_it():
    board = Board.seeded(500, 10**9, 0.001, seed=1, safe=(9, 9))
    board.reveal(9, 9, within=(0, 0, 20, 20))
    target = (100, 10**8, 50, 50)
    assert board.copy().resume(target, jump=True).count
    board.flag_many([(row, 10**6) for row in range(500)])
    if COMPILED:
        move = board.resume(target, jump=True)
        assert (move.count, move.complete) == (0, False)


def test_it_undoes_and_saves_like_any_resume():
    board = world(0.01)
    move = board.resume(FAR, jump=True)
    assert (move.kind, move.at, board.undo_count) == ("resume", None, 1)
    loaded = Board.from_bytes(board.to_bytes())
    assert loaded == board
    assert move.cells < loaded.undo().cells
    assert (loaded.revealed_count, loaded.pending_count) == (0, 0)
    loaded.redo()
    assert loaded == board


def test_without_a_flood_or_a_density_it_is_a_plain_resume():
    assert Board.infinite(density=0.01, seed=1).resume(FAR, jump=True) == Board(1, 1).resume()
    listed = Board.infinite([(5, 5)])
    listed.reveal(0, 0, within=(-3, -3, 6, 6))
    assert not listed.resume(FAR, jump=True)
    assert listed.copy().resume((0, 0, 9, 9), jump=True) == listed.resume((0, 0, 9, 9))
    with pytest.raises(TypeError, match="jump"):
        listed.resume(FAR, jump="yes")


@pytest.mark.heavy
def test_a_rectangle_past_the_work_limit_is_begun_and_says_so():
    board = world(0.01)
    move = board.resume((10**12, 0, 10**9, 10**9), jump=True)
    assert move.count
    assert not move.complete
    huge = Rect(10**17, 0, 10**9, 10**9)
    sparse = world(1e-15)
    move = sparse.resume(huge, jump=True)
    assert (move.count, move.complete) == (huge.area - len(sparse.mines.within(huge)), True)


@pytest.fixture
def small_work_limit(monkeypatch):
    monkeypatch.setattr(span_flood, "WORK_LIMIT", 5000)
    monkeypatch.setattr(span_flood, "WINDOW_LIMIT", 2000)
    monkeypatch.setattr(search, "WINDOW_MINES", 500)


def test_jumping_again_goes_on_or_says_that_it_cannot(small_work_limit):
    board, strip = world(0.01), Rect(10**12, 0, 1, 10**5)
    with pytest.raises(TooLargeError, match="smaller parts"):
        for _ in range(100):
            assert board.resume(strip, jump=True).count
    assert board.resume(strip._replace(left=10**5 - 50, width=50), jump=True).complete


@pytest.mark.parametrize("flagged", [False, True])
def test_no_edit_makes_a_pending_cell_a_mine(small_work_limit, flagged):
    board, far = world(0.01), Rect(10**12, 0, 3000, 3000)
    board.resume(far, jump=True)
    seen = Region([Rect(*rect).grow(1) for rect in (Region([far]) - board.hidden(far)).rects()])
    cell = next(iter((board.pending & Region([far])) - seen))  # no digit tells that it is safe
    if flagged:
        board.flag(*cell)
    with pytest.raises(BoardError, match="a flood has reached it"):
        board.edit_mines(add=[cell])


def test_a_flag_is_looked_at_again_when_an_edit_makes_its_cell_blank():
    board = world(0.01)
    mine = tuple(board.mines.within((500, 500, 50, 50))[0].tolist())
    board.flag(*mine)
    board.resume(FAR, jump=True)
    barriers, box = board._game.barriers(), Rect(*mine, 1, 1)
    assert not barriers.may_enclose(box)
    board.make_safe(*mine)
    board.resume(FAR._replace(left=0), jump=True)
    assert barriers.may_enclose(box)


def test_a_jump_looks_only_at_flags_that_are_new(monkeypatch):
    board = world(0.05)
    board.flag_many(np.random.default_rng(0).integers(10**9, 10**11, (500, 2)))
    board.resume(FAR, jump=True)
    board.make_safe(*board.mines.within((99, 99, 30, 30))[0])
    board.flag(77, 77)
    field = type(board._game.position.field)
    asked, counts = [], field.counts
    monkeypatch.setattr(field, "counts", lambda *a: asked.append(len(a[1])) or counts(*a))
    assert board.resume(FAR._replace(left=0), jump=True).complete
    assert asked == [1]
