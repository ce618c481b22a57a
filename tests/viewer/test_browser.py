"""Whole games in real browsers, against the real command."""

import re
import signal
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from sparse_mines import Board, solver

from .browsers import wait_for
from .player import (
    APART,
    FLAG,
    GUESS,
    HIDDEN,
    MIDDLE,
    PLAYED,
    RIGHT,
    SAFE,
    Player,
    down,
    like,
    pause,
    pointer,
    to,
    up,
)

pytestmark = [pytest.mark.heavy, pytest.mark.slow]


def small():
    return Board(5, 5, [(1, 1), (1, 3)])


def test_a_game_by_mouse(serve, player, kept):
    player.visit(serve(small()).address + "#2,2,30")
    player.sees(kept="In game.mines")
    player.click(2, 0)
    player.sees(state="Playing", revealed="15")
    board = player.box("#board")
    player.click(-1, -1)
    player.sees(state="Lost", ending=like("hit a mine"))
    player.click(-2, -2)
    player.sees(message=like("game is over"))
    assert player.box("#board") == board
    assert min(player.box("#ending")["top"], player.box("#message")["top"]) >= board["bottom"]
    player.press("undo")
    player.sees(state="Playing")
    player.settle()
    player.click(-1, -1, RIGHT)
    player.click(0, -2, RIGHT)  # which is no chord
    player.click(-1, 1, RIGHT)
    player.sees(mines="0", revealed="15")
    player.click(0, -2, MIDDLE)
    player.sees(revealed="16")
    for cell in ((0, 0), (0, 2), (-1, -2), (-1, 2), (-1, 0)):
        player.settle()
        player.click(*cell)
    player.sees(state="Won", ending=like(r"^You won! Time: 0:\d\d\. 3BV: 9\.$"))
    assert kept().state == "won"


def test_a_game_by_keyboard_that_another_program_shares(serve, player, tmp_path):
    player.visit(serve(small()).address + "#2,2,30")
    player.keys("Down", "Down", "Down", "Space", "Up", "Up", "Up", "Left")
    player.sees(revealed="15", place="row 1, column 1 · hidden")
    player.hold("f")
    player.settle()
    player.sees(revealed="15", mines="1", place="row 1, column 1 · flagged")
    with Board.open(tmp_path / "game.mines") as other:
        other.flag(1, 3)
        player.sees(mines="0")
        player.keys("u")
        player.sees(mines="1")
        assert other.flags == {(1, 1)}
    player.keys("Up")
    player.run("document.querySelector('[data-do=redo]').focus()")
    player.keys("Enter")
    player.sees(mines="0")
    player.keys("Enter")
    player.sees(message="There is no move to redo.", revealed="15")
    player.keys("s")
    player.sees(state="Won")


def test_space_opens_the_hinted_cell_and_a_guess_looks_like_one(serve, player, kept):
    board = Board.random(16, 30, 99, seed=33)
    board.make_safe(8, 15)
    board.reveal(8, 15)
    player.visit(serve(board).address + "#8,15,30")
    x, y = player.pixel(-7, -14)
    player.mouse(to(x, y))
    player.keys("h")
    player.sees(message=like("shaded digits? proves? that the cell marked ✓ is safe"))
    wait_for(player.colours, lambda colours: SAFE in colours and GUESS not in colours)
    player.mouse(to(x + 2, y + 2))  # a nudge
    player.wait()
    player.keys("Space")
    wait_for(lambda: kept().undo_count, (2).__eq__)
    assert list(kept().last_move.at) in solver.certain(board).safe.tolist()
    player.keys("s")
    player.sees(message=like("Revealed"))
    player.keys("h")
    risk = re.escape(f"{100 * solver.hint(kept()).chance:.3g}%")
    player.sees(message=like(f"best guess.* {risk}.*may not be the safest"))
    wait_for(player.colours, lambda colours: GUESS in colours and SAFE not in colours)
    player.keys("c")
    player.sees(place=like(f"hidden · {risk}"), **{"chances-legend": like("Chance of a mine")})
    wait_for(player.colours, lambda colours: HIDDEN not in colours)  # every cell has its chance


def test_touch_at_a_phones_width(serve, player):
    player.visit(serve(small()).address + "#2,2,30", size=(320, 640))
    overflowing = """
        const parts = document.querySelectorAll("header *, footer *, aside *");
        return [...parts].filter((e) => e.getBoundingClientRect().right > 320).map((e) => e.id);
    """
    assert (player.run("return innerWidth"), player.run(overflowing)) == (320, [])
    player.touch(to(*player.pixel(2, 0)), down(), up())
    player.sees(revealed="15")
    player.touch(to(*player.pixel(-1, -1)), down(), APART, APART, up())
    player.sees(mines="1")
    player.press("flagging")
    player.touch(to(*player.pixel(-1, 1)), down(), up())
    player.sees(mines="0")
    player.press("flagging")
    x, y = player.pixel(-2, 0)
    # The fingers take turns, since Firefox sends only one of two actions that come together.
    left = [to(x - 30, y), down(), pause(0), to(x - 60, y), pause(0), up(), pause(0)]
    right = [to(x + 30, y), pause(0), down(), pause(0), to(x + 60, y), pause(0), up()]
    player.browser.perform(pointer("touch", *left), pointer("touch", *right, name="thumb"))
    wait_for(player.place, lambda place: float(place.split(",")[2]) > 50)
    player.sees(revealed="15", state="Playing")


def test_a_double_click_never_falls_through(serve, player, kept):
    player.visit(serve(Board.infinite(density=0.18, seed=7)).address + "#0,0,6")
    player.click(3, 3, RIGHT)  # from afar it only zooms
    wait_for(player.place, like(",30$").search)
    player.run("history.back()")
    wait_for(player.place, "0,0,6".__eq__)
    player.settle()
    player.double_click(*player.pixel(1, 1))
    wait_for(player.place, like(",30$").search)
    player.settle()
    assert kept().undo_count == 0
    player.press("new")
    player.press("[data-preset$='10']")
    player.press("[value=replace]")
    player.sees(mines="10", new="")
    player.press("new")
    player.mouse(APART)
    player.double_click(*player.middle("[data-preset$='99 fair']"))
    player.sees(mines="99", new="")
    player.settle()
    assert kept().undo_count == 0
    player.keys("s")
    player.sees(state="Won", ending=like(r"Seed: \d+"))


def has_made_no_move(player):
    player.keys("u")
    player.sees(message="There is no move to undo.")


@pytest.mark.parametrize("way", ["taps", "spaces", "go to", "help"])
def test_no_cell_is_played_just_after_a_jump_or_a_dialog(serve, player, way):
    scale = 30 if way == "help" else 6
    player.visit(serve(Board(999, 999)).address + f"#500,500,{scale}")
    x, y = player.pixel(1, 1)
    player.mouse(to(x, y))
    with player.at_once():
        if way == "taps":
            player.touch(to(x, y), down(), up())
        else:
            player.fill(row="9", col="9")
            player.keys(*{"spaces": ["Space"], "go to": ["g", "Enter"], "help": "?"}[way])
        if way == "help":
            player.press("#help button")
        wait_for(player.place, like(",30$").search)
        player.settle()
        player.sees(place=like("hidden"), goto="", help="")
        if way == "taps":
            player.touch(to(x + 14, y + 12), down(), up())
        else:
            player.keys("Enter")
        has_made_no_move(player)
    player.wait()
    player.keys("Space")
    player.sees(state="Won")


def test_a_hint_that_needs_no_jump_can_be_played_at_once(serve, player):
    (board := small()).reveal(4, 2)
    player.visit(serve(board).address + "#2,2,30")
    with player.at_once():
        player.keys("h")
        player.sees(message=like("is safe"))
        player.keys("Space")
        player.sees(revealed="16")


def test_a_press_ends_when_the_game_is_replaced_under_it(serve, player, tmp_path):
    player.visit(serve(Board(999, 999, [(0, 0)])).address)
    player.mouse(to(*player.pixel(0, 0)), down())
    Board(10**4, 10**4).save(tmp_path / "game.mines")
    player.sees(mines="0")
    player.settle()
    player.mouse(APART, up())
    has_made_no_move(player)


@pytest.mark.parametrize(("key", "name"), [("n", "next"), ("h", "hint"), ("l", "last")])
def test_a_late_reply_leaves_the_view_and_the_cursor_to_the_player(serve, player, key, name):
    board = Board(1000, 1000, [(700, 700), (700, 702)])
    board.reveal(0, 0)
    player.visit(serve(board).address + "#500,500,30")
    with player.delaying(name):
        player.keys(key)
        player.mouse(to(*player.pixel(1, 1)), down())
    player.sees(message=like(r"[Aa]t row \d+, column \d+"))
    player.mouse(up())
    player.sees(place="row 501, column 501 · blank")
    assert player.place() == "500,500,30"


def test_a_click_away_from_the_cursor_only_brings_it_back(serve, player):
    (board := small()).reveal(4, 2)
    player.visit(serve(board).address + "#2,2,30")
    player.mouse(to(*player.pixel(-1, -1)))
    player.keys("h")
    player.sees(message=like("is safe"))
    player.mouse(down(), up())
    player.sees(place="row 1, column 1 · hidden")
    player.mouse(APART, down(RIGHT), up(RIGHT))
    player.sees(mines="1", state="Playing")


def test_what_is_done_during_a_solve_waits_for_it_and_only_stop_ends_it(serve, player, kept):
    board = Board.random(16, 30, 99, seed=33)
    board.make_safe(8, 15)
    board.reveal(8, 15)
    row, col = next(iter(board.mines))
    player.visit(serve(board).address + f"#{row},{col},30")
    with player.delaying("solve"):
        player.keys("s", "Escape")
    player.keys("r")
    player.sees(message="There is no move to redo.", revealed=str(board.revealed_count))
    with player.delaying("solve"):
        player.keys("s", "h")
        player.click(0, 0, RIGHT)
        player.wait()
        player.sees(work=like("(?s)Solving.*Stop"))
    solver.play(board)
    player.sees(revealed=str(board.revealed_count), mines="98")
    assert kept().last_move.kind == "flag"


def test_undo_and_redo_say_where_a_move_out_of_sight_is(serve, player):
    (board := Board(9999, 9999, [(0, 0)])).flag(5000, 7)
    player.visit(serve(board).address + "#0,0,30")
    player.keys("u")
    player.sees(message="Undid the move at row 5,000, column 7.")
    player.keys("r")
    player.sees(message="Redid the move at row 5,000, column 7.")


def test_back_does_not_visit_the_places_of_an_earlier_game(serve, player, tmp_path):
    player.visit(serve(Board(999, 999, [(0, 0)])).address + "#7,7,30")
    player.keys("Home")
    wait_for(player.place, "499,499,30".__eq__)
    Board(9999, 9999).save(tmp_path / "game.mines")
    wait_for(player.place, "4999,4999,30".__eq__)
    player.run("history.back()")
    player.sees(message=like("earlier game"))
    assert player.place() == "4999,4999,30"


@pytest.mark.parametrize("size", [(320, 568), (568, 320)])
def test_a_phone_shows_whole_messages_and_room_to_play(serve, player, tmp_path, size):
    def is_whole(selector):
        script = """return [...document.querySelectorAll(arguments[0])].every(
            (e) => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight)"""
        return player.run(script, selector)

    (tmp_path / "list.txt").write_text("0,0\n")
    address = serve(name="list.txt", arguments=["--size=1000000x1000000"]).address
    player.visit(address, size)
    player.click(0, 0)
    player.sees(revealed="999,999,999,999", kept="Not saved")
    assert is_whole("#kept")
    lost = Board.random(9, 9, 10, seed=2**63)
    lost.reveal(*next(iter(lost.mines)))
    player.visit(serve(lost).address + "#4,4,30", size)
    board = player.box("#board")
    player.click(0, 0)
    player.sees(ending=like("Seed"), message=like("game is over"))
    assert is_whole(".notices")
    (tmp_path / "game.mines").write_text("*..\n...\n")
    player.sees(trouble=like("holds no game"))
    assert is_whole(".notices, header, footer, footer button")
    assert player.box("#board") == board
    assert board["height"] > 150


def test_a_new_game_takes_the_place_of_a_file_that_is_gone(serve, player, kept, tmp_path):
    player.visit(serve(small()).address)
    (tmp_path / "game.mines").unlink()
    player.sees(trouble=like("start a new game"))
    player.press("new")
    player.press("[data-preset$='40']")
    player.sees(loss="The game in play will be lost.")
    player.press("[value=replace]")
    player.sees(mines="40", trouble="", kept="In game.mines")
    assert len(kept().mines) == 40


def test_a_trillion_cells_open_and_the_rest_is_found(serve, player):
    player.visit(serve(Board(10**6, 10**6, [(777_777, 5000), (777_777, 5002)])).address)
    player.click(0, 0)
    player.sees(revealed="999,999,999,997")
    player.press("fit")
    wait_for(player.colours, lambda colours: GUESS in colours)
    player.press("next")
    player.sees(place="row 777,776, column 5,002 · 1")
    player.press("solve")
    player.sees(state="Won")


def test_a_board_as_thin_as_a_hair_can_be_zoomed_into(serve, player):
    player.visit(serve(Board(1, 10**6)).address)
    player.keys("0")
    x, y = player.pixel(0, 0)
    player.mouse(*[to(x, y + 3), down(), up()] * 3)
    wait_for(player.place, like(",30$").search)
    player.settle()
    player.mouse(APART, to(x + 60, y + 3), down(), up())
    player.sees(state="Won")


def test_the_way_back_from_the_far_corner_of_an_endless_world(serve, player):
    world = Board.infinite(density=0.05, seed=1, safe=(0, 0))
    world.reveal(0, 0, within=(-9, -9, 19, 19))
    flag = world.mines.within((10**17, -(10**17), 20, 20))[0].tolist()
    world.flag(*flag)
    player.visit(serve(world).address + "#1.5e12,-10^3")
    player.sees(place="row 1,500,000,000,000, column -1,000")
    player.keys("g")
    player.fill(row="999,999,999,999,999,983", col="-10^19")
    player.keys("Enter")
    player.sees(goto=like("Rows run from"))
    player.fill(col="-999999999999999971")
    player.keys("Enter")
    row, col = 10**18 - 17, 29 - 10**18
    world.reveal(row, col, within=(row, col, 1, 1))
    player.sees(place=f"row {row:,}, column {col:,} · {world[row, col].replace('B', 'blank')}")
    player.keys("l")
    player.sees(place=f"row {flag[0]:,}, column {flag[1]:,} · flagged")
    player.keys("Home")
    player.sees(place="row 0, column 0")
    player.keys("0")
    wait_for(player.colours, lambda colours: {PLAYED, FLAG} <= colours)
    player.run("history.go(-3)")
    wait_for(player.place, f"{row},{col},30".__eq__)
    player.run("location.hash = '1.5,0'")
    player.sees(message=like("row must be a whole number"))


def test_a_step_back_is_not_overwritten_by_the_place_that_it_leaves(serve, player):
    player.visit(serve(small()).address + "#2,2,30")
    player.sees(state="Playing")
    # The page is kept busy during the step, until its address is due to be written.
    player.run("""
        function stepBack() {
          addEventListener("popstate", () => setTimeout(() => (window.isBack = true), 400));
          history.back();
          for (const end = performance.now() + 200; performance.now() < end; );
        }
        addEventListener("hashchange", () => setTimeout(stepBack), { once: true });
        location.hash = "1,1,20";
    """)
    wait_for(lambda: player.run("return window.isBack"))
    assert player.place() == "2,2,30"


def test_a_new_game_asks_first_and_text_stays_text(serve, player):
    name = "<img src=x>.mines"
    player.visit(serve(small(), name).address)
    player.sees(kept=f"In {name}")
    player.press("new")
    for seed, mines, error in (("<b>1</b>", "9", "<b>1</b>"), ("", "73", "from 0 to 72")):
        player.fill(rows="9", cols="9", mines=mines, seed=seed)
        player.press("#new [type=submit]")
        player.sees(new=like(error), replace="")
    for answer, mines in (("keep", "2"), ("replace", "40")):
        player.press("[data-preset$='40']")
        player.sees(loss=like(name))
        player.press(f"[value={answer}]")
        player.sees(new="", mines=mines)
        player.press("new")


def test_the_page_says_when_the_server_is_away_and_how_to_get_back_in(serve, player, kept):
    address, process = serve(small())
    player.visit(address + "#2,2,30")
    process.send_signal(signal.SIGSTOP)
    player.keys("n")
    player.sees(work=like("Searching"))
    player.keys("Escape")
    player.sees(work="", trouble=like("not answering. Earlier moves may still"), kept="Not now")
    player.click(-1, -1)  # which must not go off later
    process.send_signal(signal.SIGCONT)
    player.sees(trouble="")
    player.click(2, 0)
    player.sees(revealed="15", state="Playing")
    process.kill()
    process.wait()
    assert kept().revealed_count == 15
    again = serve(port=urlsplit(address).port).address
    player.sees(trouble=like("open the address"))
    assert player.run("return document.body.innerText").strip() == player.text("trouble")
    player.visit(again)
    player.sees(revealed="15", trouble="")


def test_forced_colours_and_blocked_storage(serve, kind, tmp_path_factory):
    with closing(kind(tmp_path_factory.mktemp("profile"), restricted=True)) as browser:
        player = Player(browser)
        player.visit(serve(small()).address + "#2,2,30")
        assert player.run("return matchMedia('(forced-colors: active)').matches")
        assert player.run("try { localStorage.length } catch { return true }")
        player.click(2, 0)
        player.sees(revealed="15")
        wait_for(player.colours, lambda colours: HIDDEN in colours)
        player.press("theme")
        assert player.run("return document.documentElement.dataset.theme") == "dark"
        assert not player.errors()
