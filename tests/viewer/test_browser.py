"""Whole games in a real browser, against the real command."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from typing import NamedTuple

import pytest
from playwright.sync_api import expect, sync_playwright

from sparse_mines import Board

BROWSER = os.environ.get("SPARSE_MINES_BROWSER") or shutil.which("chromium")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

pytestmark = [
    pytest.mark.heavy,
    pytest.mark.skipif(not BROWSER, reason="no chromium on PATH; or set SPARSE_MINES_BROWSER"),
]
expect.set_options(timeout=20_000)


class Served(NamedTuple):
    address: str
    process: subprocess.Popen


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER, args=QUIET)


@pytest.fixture
def serve(tmp_path):
    started = []

    def serve(board=None, name="game.mines", port=0):
        if board:
            board.save(tmp_path / name)
        command = [sys.executable, "-m", "sparse_mines", "play", str(tmp_path / name)]
        started.append(
            subprocess.Popen([*command, f"--port={port}", "--no-browser"], stdout=subprocess.PIPE)
        )
        return Served(started[-1].stdout.readline().decode().strip(), started[-1])

    yield serve
    for process in started:
        process.kill()
        process.communicate()


@pytest.fixture
def visit(browser):
    pages, errors = [], []

    def visit(address, **options):
        pages.append(page := browser.new_page(**options))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(address)
        expect(page.locator("#place")).to_contain_text("row")
        return page

    yield visit
    for page in pages:
        page.close()
    assert not errors


def pixel(page, down, across):
    """Of a cell, counted from the one in the middle, with the address ending in `,30`."""
    box = page.locator("#board").bounding_box()
    return box["x"] + box["width"] / 2 + 30 * across, box["y"] + box["height"] / 2 + 30 * down


def shows(page, **texts):
    for name, text in texts.items():
        expect(page.locator(f"#{name}")).to_have_text(text)


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def small():
    return Board(5, 5, [(1, 1), (1, 3)])


def test_a_game_by_mouse(serve, visit, tmp_path):
    page = visit(serve(small()).address + "#2,2,30")
    page.mouse.move(*pixel(page, -1, -1))
    page.mouse.down()
    page.mouse.move(*pixel(page, -1, 2), steps=3)
    page.mouse.move(*pixel(page, -1, -1), steps=3)
    page.mouse.up()  # a drag that ends on a mine
    page.goto(page.url.split("#")[0] + "#2,2,30.0")
    page.mouse.click(*pixel(page, 2, 0))
    shows(page, state="Playing", revealed="15")
    page.mouse.click(*pixel(page, -1, -1))
    shows(page, state="Lost", ending=re.compile("hit a mine"))
    page.mouse.click(*pixel(page, -2, -2))
    shows(page, message=re.compile("game is over"))
    press(page, "Undo")
    for across in (-1, 1):
        page.mouse.click(*pixel(page, -1, across), button="right")
    for cell in ((0, -2), (0, 0), (0, 2), (-1, -2), (-1, 2), (-1, 0)):
        page.mouse.click(*pixel(page, *cell))
    shows(page, state="Won", mines="0", ending="You won!")
    deadline = time.monotonic() + 20
    while Board.load(tmp_path / "game.mines").state != "won":
        assert time.monotonic() < deadline, "the game was never saved"
        time.sleep(0.1)


def test_a_game_by_keyboard_that_a_reload_and_a_second_tab_share(serve, visit):
    address = serve(small()).address
    page, other = visit(address + "#2,2,30"), visit(address)
    for key in ("ArrowDown", "ArrowDown", "ArrowDown", "Space", *["ArrowUp"] * 3, "ArrowLeft", "f"):
        page.keyboard.press(key)
    shows(page, revealed="15", mines="1", place="row 1, column 1 · flagged")
    shows(other, revealed="15", mines="1")
    page.reload()
    shows(page, revealed="15", mines="1")
    page.keyboard.press("u")
    shows(page, mines="2")
    page.keyboard.press("Control+y")
    shows(page, mines="1")
    page.keyboard.press("h")
    shows(page, message="The ringed cell is safe.")
    page.keyboard.press("s")
    shows(other, state="Won")


def test_touch_at_a_phones_width(serve, visit):
    phone = {"viewport": {"width": 340, "height": 640}, "has_touch": True, "is_mobile": True}
    page = visit(serve(small()).address + "#2,2,30", **phone)
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    page.touchscreen.tap(*pixel(page, 2, 0))
    shows(page, revealed="15")
    finger, (x, y) = page.context.new_cdp_session(page), pixel(page, -1, -1)
    finger.send(
        "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
    )
    shows(page, mines="1")
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    press(page, "Tap flags")
    page.touchscreen.tap(*pixel(page, -1, 1))
    shows(page, mines="0", state="Playing")


def test_a_trillion_cells_open_and_the_rest_is_found(serve, visit):
    page = visit(serve(Board(10**6, 10**6, [(777_777, 5000), (777_777, 5002)])).address)
    page.mouse.click(*pixel(page, 0, 0))
    shows(page, revealed="999,999,999,997")
    press(page, "Next unsolved")
    shows(page, place="row 777,776, column 5,000 · 1")
    press(page, "Chances")
    press(page, re.compile("^Solve"))
    shows(page, state="Won")


def test_a_board_as_thin_as_a_hair_can_be_clicked(serve, visit):
    page = visit(serve(Board(1, 10**12)).address)
    x, y = pixel(page, 0, 0)
    page.mouse.click(x, y + 3)
    shows(page, state="Won")


def test_an_endless_world_is_exact_at_its_far_corner(serve, visit):
    page = visit(serve().address)
    press(page, "New game")
    page.get_by_label("Seed").fill("1")
    press(page, "Endless")
    shows(page, mines="5%")
    page.mouse.click(*pixel(page, 0, 0))
    expect(page.locator("#revealed")).not_to_have_text("0")
    press(page, "Go to")
    page.locator("[name=row]").fill("999,999,999,999,999,983")
    page.locator("[name=col]").fill("-10^19")
    page.keyboard.press("Enter")
    expect(page.locator("#goto .error")).to_contain_text("Rows run from")
    page.locator("[name=col]").fill("-999999999999999971")
    page.keyboard.press("Enter")
    row, col = 10**18 - 17, 29 - 10**18
    world = Board.infinite(density=0.05, seed=1, safe=(0, 0))
    world.reveal(row, col, within=(row, col, 1, 1))
    shows(page, place=f"row {row:,}, column {col:,} · {world[row, col].replace('B', 'blank')}")
    page.wait_for_url(f"**/#{row},{col},30")
    page.reload()
    shows(page, place=f"row {row:,}, column {col:,}")


def test_a_new_game_asks_first_and_text_stays_text(serve, visit):
    name = "<img src=x>.mines"
    page = visit(serve(small(), name).address)
    press(page, "New game")
    page.get_by_label("Seed").fill("<b>1</b>")
    press(page, "Start")
    expect(page.locator("#new .error")).to_contain_text("<b>1</b>")
    page.get_by_label("Seed").fill("")
    for answer, mines in (("Keep it", "2"), ("Replace it", "99")):
        press(page, "No guess")
        expect(page.locator("#loss")).to_contain_text(name)
        press(page, answer)
        expect(page.locator("#new")).to_be_hidden()
        shows(page, mines=mines)
        press(page, "New game")
    press(page, "Cancel")
    press(page, re.compile("^Solve"))
    shows(page, state="Won", ending=re.compile(r"Seed: \d+"))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGHUP])
def test_a_stopped_server_has_saved_and_the_page_says_so(serve, visit, tmp_path, stop):
    address, process = serve(small())
    page = visit(address + "#2,2,30")
    page.mouse.click(*pixel(page, 2, 0))
    shows(page, revealed="15")
    process.send_signal(stop)
    assert process.wait(20) == 0
    assert Board.load(tmp_path / "game.mines").revealed_count == 15
    shows(page, trouble=re.compile("not answering"))
    serve(port=address.rstrip("/").rpartition(":")[2])
    expect(page.locator("#trouble")).to_be_hidden()
    page.mouse.click(*pixel(page, -1, -1), button="right")
    shows(page, mines="1")
