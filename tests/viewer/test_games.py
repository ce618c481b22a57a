"""The endless world, the clock and how the page looks, in real browsers."""

import shutil

import pytest

from sparse_mines import Board

from .browsers import wait_for
from .player import FLAG, PLAYED, RIGHT, SCROLL_BAR, like

pytestmark = [pytest.mark.heavy, pytest.mark.slow]


def test_the_endless_preset_is_a_game(serve, player, kept):
    player.visit(serve().address)
    player.press("new")
    player.fill(seed="1")
    player.press("[data-preset$='% fair']")
    player.sees(new="", mines="0", flags="0", clock="", **{"mines-label": "Mines hit"})
    assert (kept().no_guess, kept().revealed_count > 0) == (True, True)
    player.settle()
    player.wait()
    hit, flagged = kept().mines.within((-6, -12, 13, 25))[[0, -1]].tolist()
    player.click(*hit)
    player.click(*flagged, RIGHT)
    player.sees(state="Playing", mines="1", flags="1", ending="")
    player.press("anew")
    player.sees(message=like("safe start"), place=like("blank"))
    row, col = kept().last_move.at
    wait_for(player.place, f"{row},{col},30".__eq__)
    assert abs(col) > 128
    player.keys("Home")
    wait_for(player.place, "0,0,30".__eq__)


def test_an_unplayed_world_from_a_file_opens_at_its_safe_start(serve, player):
    world = Board.infinite(density=0.2, seed=2, safe=(900, 900), no_guess=True)
    player.visit(serve(world).address)
    row, col = world.start_near(0, 0)
    player.sees(revealed=str(world.reveal(row, col).count))
    shown_row, shown_col, _ = map(int, player.place().split(","))
    assert abs(shown_row - row) < 9 and abs(shown_col - col) < 17


def test_an_opening_that_grows_as_one_looks_is_named_so(serve, player):
    player.visit(serve(Board.infinite(density=0.05, seed=1)).address)
    player.click(0, 0)
    player.sees(**{"revealed-label": "Seen so far"})


def test_the_clock_survives_a_reload_and_one_key_plays_again(serve, player, kept):
    player.visit(serve().address)
    player.press("new")
    player.sees(new=like("16, 40 mines"))
    player.press("[data-preset$='99 fair']")
    player.sees(new="", clock="0:00")
    player.settle()
    player.wait()
    player.click(-7, -14, RIGHT)
    player.click(-7, -14, RIGHT)
    player.sees(clock=like("0:(0[2-9]|[1-5])"))
    player.reload()
    assert not player.text("clock").startswith(("0:00", "0:01"))
    player.keys("s")
    player.sees(ending=like(rf"You won! Time: \d:\d\d\. 3BV: {kept().stats().bbbv}\."))
    wait_for(player.colours, lambda colours: FLAG in colours)
    seed = kept().seed
    player.keys("a")
    player.sees(state="Playing", clock="0:00", mines="99")
    assert (kept().seed != seed, kept().revealed_count > 0) == (True, True)


def test_a_reload_leaves_a_centred_board_where_it_is(serve, player):
    picture = "return document.getElementById('board').toDataURL()"
    player.visit(serve(Board(16, 16, [(0, 0)])).address)
    before = player.run(picture)
    player.reload()
    assert player.run(picture) == before


def test_an_address_with_commas_in_a_number_is_refused(serve, player):
    player.visit(serve(Board(9999, 9999)).address + "#7,7,30")
    for place in ("5,000,200", "5,000", "5,500,200", "1,234,5,678"):
        player.run("location.hash = '8,8'")
        player.sees(message="", place=like("row 8,"))
        player.run("location.hash = arguments[0]", place)
        player.sees(message=like("no comma in a number"), place=like("row 8,"))


def test_the_page_follows_a_backup_that_is_copied_over_its_file(serve, player, kept, tmp_path):
    player.visit(serve(Board(9, 9, [(4, 4), (0, 0)])).address)
    shutil.copy(tmp_path / "game.mines", tmp_path / "backup")
    player.click(0, 0, RIGHT)
    player.sees(mines="1")
    shutil.copy(tmp_path / "backup", tmp_path / "game.mines")
    player.sees(mines="2")
    player.click(1, 1, RIGHT)
    player.sees(mines="1")
    assert kept().flags == {(5, 5)}


def test_consent_to_replace_holds_for_one_game(serve, player, kept, tmp_path):
    player.visit(serve(Board(9, 9, [(4, 4)])).address)
    player.press("again")
    player.sees(loss=like("will be lost"))
    Board(7, 7, [(1, 1), (2, 2)]).save(tmp_path / "game.mines")
    player.sees(mines="2")
    player.press("[value=replace]")
    player.settle()
    player.sees(loss=like("will be lost"))
    assert kept().mines == {(1, 1), (2, 2)}


def test_chances_give_the_figure_for_far_cells_once(serve, player):
    (board := Board(9, 9, [(0, 1), *((8, col) for col in range(7))])).reveal(0, 0)
    player.visit(serve(board).address + "#4,4,30")
    player.run("""
        const { prototype } = CanvasRenderingContext2D, { fillText } = prototype;
        window.written = new Set();
        prototype.fillText = function (text, ...rest) {
            window.written.add(String(text));
            fillText.call(this, text, ...rest);
        };
    """)
    player.keys("c")
    player.sees(**{"chances-legend": like(r"elsewhere 9\.09%")})
    assert player.run("return [...window.written]") == ["33"]


def test_a_hidden_clump_is_not_drawn_as_the_edge_of_played_ground(serve, player):
    clump = [(row, col) for row in range(1000, 1006) for col in range(1000, 1006)]
    (board := Board(2000, 2000, clump)).reveal(0, 0)
    player.visit(serve(board).address + "#1000,1000,1")
    assert PLAYED not in player.colours()


@pytest.mark.parametrize("size", [(320, 568), (568, 320)])
def test_a_phone_shows_a_far_place_a_long_name_and_a_cropped_board(serve, player, size):
    script = """
        const isWhole = (e) => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight;
        const parts = [...document.querySelectorAll("dl div:not([hidden]) dt, .facts, dl, footer")];
        return parts.filter((e) => !isWhole(e)).map((e) => e.innerText);
    """
    world = Board.infinite(density=0.05, seed=1, safe=(0, 0))
    world.reveal(0, 0, within=(-9, -9, 19, 19))
    address = serve(world, "a long name for a game " * 4).address
    player.visit(address + "#-999999999999999983,-999999999999999971", size)
    assert player.run(script) == []
    assert SCROLL_BAR not in player.colours()
    player.visit(serve(Board(16, 30)).address, size)
    assert SCROLL_BAR in player.colours()
