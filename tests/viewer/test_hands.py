"""The mouse and fingers of a quick player, in real browsers."""

import pytest

from sparse_mines import Board

from .browsers import wait_for
from .player import HIDDEN, LEFT, MIDDLE, PRESSED, RIGHT, down, like, pause, pointer, to, up

pytestmark = [pytest.mark.heavy, pytest.mark.slow]

# Cells count from the middle of the screen. The digit is a 1, and has hidden cells above it.
MINE, DIGIT, ABOVE = (-1, 0), (0, 0), (-2, 0)


@pytest.fixture
def moves(serve, player, kept):
    """Starts a game, and gives a function that waits for exactly these moves to have been made."""

    def start(side=9):
        half = side // 2
        board = Board(side, side, [(half - 1, half), (0, 0), (half - 3, half)])
        board.reveal(half, half)
        player.visit(serve(board).address + f"#{half},{half},30")

        def made():
            game, found = kept(), []
            while game.undo_count > 1:
                move = game.undo()
                found.insert(0, (move.kind, (move.at[0] - half, move.at[1] - half)))
            return found

        def are(*wanted):
            wait_for(made, list(wanted).__eq__)
            player.settle()
            return made() == list(wanted)

        return are

    return start


@pytest.mark.parametrize("side", [9, 999])
def test_the_right_button_flags_as_it_goes_down_and_never_pans(player, moves, side):
    are, place = moves(side), player.place()
    player.mouse(to(*player.pixel(*MINE)), down(RIGHT))
    assert are(("flag", MINE))
    player.mouse(to(*player.pixel(3, 3)), to(*player.pixel(-0.3, 0)), up(RIGHT))
    player.click(*DIGIT)
    assert are(("flag", MINE), ("chord", DIGIT))
    assert player.place() == place


@pytest.mark.parametrize("side", [9, 999])
def test_the_left_button_plays_the_cell_that_looks_pressed(player, moves, side):
    are, place = moves(side), player.place()
    player.mouse(to(*player.pixel(-1.4, 0)), down())
    wait_for(lambda: player.colour_at(*player.pixel(*MINE)), PRESSED.__eq__)
    player.mouse(to(*player.pixel(-2.4, 0)))
    wait_for(lambda: player.colour_at(*player.pixel(*ABOVE)), PRESSED.__eq__)
    assert player.colour_at(*player.pixel(*MINE)) == HIDDEN
    player.mouse(up())
    assert are(("reveal", ABOVE))
    assert player.place() == place


def test_a_board_that_fits_stays_and_a_release_off_the_canvas_plays_nothing(player, moves):
    are = moves(9)
    player.mouse(to(*player.pixel(3, 3)), down(), to(*player.pixel(*ABOVE)), up())
    player.mouse(to(*player.pixel(*MINE)), down(), to(*player.middle("h1")), up())
    assert are(("reveal", ABOVE))
    assert player.place() == "4,4,30"


def test_a_drag_moves_a_larger_board_and_plays_nothing(player, moves):
    are = moves(999)
    player.mouse(to(*player.pixel(*MINE)), down(), to(*player.pixel(1, 0)), to(*player.pixel(2, 0)))
    player.mouse(down(RIGHT), up(RIGHT), up())
    wait_for(player.place, "496,499,30".__eq__)
    assert are()


@pytest.mark.parametrize("buttons", [(LEFT, RIGHT), (RIGHT, LEFT), (MIDDLE,)])
def test_both_buttons_or_the_middle_one_chord_and_do_nothing_else(player, moves, buttons):
    are = moves()
    player.mouse(to(*player.pixel(*MINE)), *map(down, buttons), *map(up, buttons))
    if buttons[0] != RIGHT:
        assert are()
        player.click(*MINE, RIGHT)
    player.mouse(to(*player.pixel(*DIGIT)), *map(down, buttons))
    wait_for(lambda: player.colour_at(*player.pixel(1, 1)), PRESSED.__eq__)
    assert are(("flag", MINE))
    player.mouse(up(buttons[-1]), to(*player.pixel(*ABOVE)), *map(up, buttons[:-1]))
    assert are(("flag", MINE), ("chord", DIGIT))


def test_while_taps_flag_both_buttons_still_reveal_nothing(player, moves):
    are = moves()
    player.press("flagging")
    player.mouse(to(*player.pixel(*MINE)), down(RIGHT), down(), up(), up(RIGHT), down(), up())
    player.click(*ABOVE, RIGHT)
    assert are(("flag", MINE), ("reveal", ABOVE))


def test_quick_moves_on_one_cell_act_on_what_the_earlier_ones_did(player, moves):
    are = moves()
    with player.delaying("flag"):
        player.mouse(to(*player.pixel(*ABOVE)), *[down(RIGHT), up(RIGHT)] * 3, down(), up())
        player.mouse(down(RIGHT), up(RIGHT), down(), up())
    assert are(*[("flag", ABOVE), ("unflag", ABOVE)] * 2, ("reveal", ABOVE))


def test_a_click_acts_on_what_an_undo_just_before_it_leaves(player, moves):
    are = moves()
    player.click(*ABOVE, RIGHT)
    assert are(("flag", ABOVE))
    with player.delaying("undo"):
        player.keys("u")
        player.click(*ABOVE)
    assert are(("reveal", ABOVE))


def test_the_right_button_flags_even_if_a_key_has_taken_the_cursor(player, moves):
    are = moves()
    player.mouse(to(*player.pixel(*MINE)))
    player.keys("Left")
    player.mouse(down(RIGHT), up(RIGHT))
    assert are(("flag", MINE))


def test_only_the_second_of_quick_clicks_is_ignored(player, moves):
    are, beside = moves(), (-1, 1)
    player.click(*MINE, RIGHT)
    with player.at_once():
        player.mouse(to(*player.pixel(*beside)), *[down(), up()] * 2)
        assert are(("flag", MINE), ("reveal", beside))
        player.mouse(down(), up())
        assert are(("flag", MINE), ("reveal", beside), ("chord", beside))


def test_a_key_that_does_not_move_the_cursor_does_not_hold_it(player, moves):
    are, (x, y) = moves(), player.pixel(*MINE)
    player.mouse(to(x, y - 11))
    player.keys("c", "c")
    player.mouse(to(x, y - 20))
    player.keys("Space")
    assert are(("reveal", ABOVE))


def test_taps_that_overlap_are_both_played(player, moves):
    are = moves()
    taps = [
        (ABOVE, [down(), pause(0), up(), pause(0)]),
        ((1, 1), [pause(0), down(), pause(0), up()]),
    ]
    # No tap may become a long press, however slow the machine is.
    player.run("const set = setTimeout; window.setTimeout = (f, ms) => ms === 400 || set(f, ms)")
    player.browser.perform(
        *(pointer("touch", to(*player.pixel(*at)), *steps, name=str(at)) for at, steps in taps)
    )
    assert are(("reveal", ABOVE), ("reveal", (1, 1)))


def test_space_plays_a_hint_that_was_asked_for_by_keys(serve, player):
    (board := Board(5, 5, [(1, 1), (1, 3)])).reveal(4, 2)
    player.visit(serve(board).address)
    player.run("document.querySelector('[data-do=hint]').focus()")
    player.keys("Enter")
    player.sees(message=like("is safe"))
    player.keys("Space")
    player.sees(revealed="16")


def test_a_run_of_zooming_clicks_never_ends_in_a_move(serve, player, kept):
    player.visit(serve(Board.infinite(density=0.18, seed=7)).address + "#0,0,0.001")
    player.mouse(to(*player.pixel(3, 3)), *[down(), up(), pause(650)] * 6)
    player.sees(message=like("close enough to play"))
    assert kept().undo_count == 0
    player.click(-3, -3)
    wait_for(lambda: kept().undo_count)


def test_a_click_on_a_mark_goes_straight_to_it(serve, player):
    (world := Board.infinite(density=0.18, seed=7)).flag(50_000, -70_000)
    player.visit(serve(world).address + "#0,0,0.001")
    x, y = player.pixel(50_000, -70_000, 0.001)
    player.mouse(to(x + 3, y - 3), down(), up())
    wait_for(player.place, "50000,-70000,30".__eq__)
