"""`Player`: uses the page as a person does, by mouse, keys and fingers."""

import re
from contextlib import contextmanager

from .browsers import wait_for

LEFT, MIDDLE, RIGHT = 0, 1, 2
# The light theme's colours.
PLAYED, FLAG, GUESS, SAFE = 0x3D63DD, 0xC81E3A, 0xFBBF24, 0x4ADE80
HIDDEN, PRESSED, SCROLL_BAR = 0x8FA3C8, 0xD5DCEA, 0x5D677C
KEYS = {"Enter": "\ue007", "Escape": "\ue00c", "Space": " ", "Home": "\ue011", "Tab": "\ue004"}
KEYS |= {"Left": "\ue012", "Up": "\ue013", "Right": "\ue014", "Down": "\ue015"}

# A press that comes sooner than this after another, at the same spot, makes a double-click.
# One that comes sooner after a jump or a dialog plays no cell.
APART = {"type": "pause", "duration": 550}

_WATCH_ERRORS = """
document.documentElement.dataset.errors = "";
const note = (event) => (document.documentElement.dataset.errors += event.message ?? event.reason);
addEventListener("error", note);
const noteUnlessTold = (event) => event.defaultPrevented || note(event);
addEventListener("unhandledrejection", (event) => setTimeout(noteUnlessTold, 0, event));
"""

_STOP_CLOCK = """
const now = window.performance.now();
window.performance.now = () => now;
for (const kind of [window.PointerEvent, window.KeyboardEvent])
    Object.defineProperty(kind.prototype, "timeStamp", { value: now, configurable: true });
"""
_START_CLOCK = """
delete window.performance.now;
for (const kind of [window.PointerEvent, window.KeyboardEvent]) delete kind.prototype.timeStamp;
"""

_DELAY = """
const [name, send] = [arguments[0], window.fetch.bind(window)];
const released = new Promise((resolve) => (window.release = resolve));
window.fetch = async (url, options) => {
    if (url.endsWith(name)) await released;
    return send(url, options);
};
"""


def like(pattern):
    return re.compile(pattern)


def pause(milliseconds):
    return {"type": "pause", "duration": milliseconds}


def to(x, y):
    return {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}


def down(button=0):
    return {"type": "pointerDown", "button": button}


def up(button=0):
    return {"type": "pointerUp", "button": button}


def stroke(kind, name):
    return {"type": kind, "value": KEYS.get(name, name)}


def pointer(kind, *actions, name=None):
    parameters = {"pointerType": kind}
    return {"type": "pointer", "id": name or kind, "parameters": parameters, "actions": actions}


class Player:
    def __init__(self, browser):
        self.browser, self.run = browser, browser.run

    def visit(self, address, size=(1000, 700), ready=True):
        self.browser.go("about:blank")
        self.browser.resize(*size)
        self.browser.go(address)
        self.run(_WATCH_ERRORS)
        if ready:
            self.sees(place=re.compile("row"))
            self.settle()
            self.wait()

    def reload(self):
        self.run("document.body.id = 'old'; location.reload()")
        wait_for(lambda: self.run("return document.readyState == 'complete' && !document.body.id"))
        self.sees(place=re.compile("row"))
        self.settle()

    def errors(self):
        return self.run("return document.documentElement.dataset.errors")

    # Looking

    def text(self, name):
        script = "const e = document.getElementById(arguments[0]); "
        return self.run(script + "return e.checkVisibility() ? e.innerText.trim() : ''", name)

    def sees(self, **texts):
        """Wait until the elements with these ids show these texts, or match these patterns."""
        for name, text in texts.items():
            is_right = text.search if isinstance(text, re.Pattern) else text.__eq__
            wait_for(lambda name=name: self.text(name), is_right)

    def settle(self):
        """Wait until the page has stopped asking the server for more."""
        script = """
            const answered = performance.getEntriesByType("resource");
            return answered.filter(({ name }) => !name.endsWith("status")).length;
        """
        before = None
        while before != (before := self.run(script)):
            self.mouse(pause(200))

    def place(self):
        """The row, column and pixels a cell that the address has."""
        return self.run("return location.hash")[1:]

    def box(self, selector):
        script = "return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()"
        return self.run(script, selector)

    def middle(self, selector):
        box = self.box(selector)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def pixel(self, rows, cols, scale=30):
        """Of a cell, counted from the one in the middle."""
        x, y = self.middle("#board")
        return x + scale * cols, y + scale * rows

    def colours(self):
        """Every colour on the canvas, as 0xRRGGBB."""
        return set(
            self.run("""
            const board = document.getElementById("board"), found = new Set();
            const { data } = board.getContext("2d").getImageData(0, 0, board.width, board.height);
            for (let i = 0; i < data.length; i += 4)
                found.add((data[i] << 16) | (data[i + 1] << 8) | data[i + 2]);
            return [...found];
            """)
        )

    def colour_at(self, x, y):
        script = """
            const board = document.getElementById("board"), box = board.getBoundingClientRect();
            const [x, y] = [arguments[0] - box.x, arguments[1] - box.y];
            const [red, green, blue] = board.getContext("2d").getImageData(x, y, 1, 1).data;
            return (red << 16) | (green << 8) | blue;
        """
        return self.run(script, x, y)

    # Timing

    def wait(self):
        """Until the next press counts as one of its own, and as aimed at what is shown."""
        self.mouse(APART)

    @contextmanager
    def at_once(self):
        """The page's clock stands still, so presses are quick however slow the machine is."""
        self.run(_STOP_CLOCK)
        yield
        self.run(_START_CLOCK)

    @contextmanager
    def delaying(self, name):
        """Requests of this name reach the server only when the block ends."""
        self.run(_DELAY, name)
        yield
        self.run("window.release()")

    # Doing

    def mouse(self, *actions):
        self.browser.perform(pointer("mouse", *actions))

    def click(self, rows, cols, button=0):
        self.mouse(to(*self.pixel(rows, cols)), down(button), up(button))

    def double_click(self, x, y):
        self.mouse(to(x, y), down(), up(), pause(150), down(), up())

    def touch(self, *actions):
        self.browser.perform(pointer("touch", *actions))

    def press(self, selector):
        """A bare name is that of a button's action."""
        selector = f"[data-do={selector}]" if selector.isalpha() else selector
        wait_for(lambda: self.box(selector)["width"])
        self.mouse(to(*self.middle(selector)), down(), up())

    def keys(self, *names):
        self._type(*(stroke(kind, name) for name in names for kind in ("keyDown", "keyUp")))

    def hold(self, name):
        """Until it has repeated once, which is after the page has shown what the press did."""
        self._type(stroke("keyDown", name), APART)
        self.browser.repeat_key(name)
        self._type(stroke("keyUp", name))

    def _type(self, *actions):
        self.browser.perform({"type": "key", "id": "keys", "actions": actions})

    def fill(self, **values):
        for name, value in values.items():
            self.run(
                "document.getElementsByName(arguments[0])[0].value = arguments[1]", name, value
            )
