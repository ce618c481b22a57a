// Turns keys into the names of actions, and arrows into steps.

const KEYS = {
  " ": "open",
  enter: "open",
  f: "flag",
  u: "undo",
  r: "redo",
  n: "next",
  h: "hint",
  c: "chances",
  s: "solve",
  g: "goto",
  l: "last",
  e: "anew",
  a: "again",
  home: "home",
  escape: "stop",
  "?": "help",
  "+": "in",
  "=": "in",
  "-": "out",
  0: "fit",
};
const ARROWS = {
  arrowup: [-1n, 0n],
  arrowdown: [1n, 0n],
  arrowleft: [0n, -1n],
  arrowright: [0n, 1n],
};
const REPEATING = ["undo", "redo", "in", "out"]; // any other action needs a press of its own

/** Calls `onAction(name)` and `onStep(down, across)`. */
export function watchKeys(canvas, onAction, onStep) {
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    // A held Enter would press a button, and then whichever one has the focus next.
    if (key === "enter" && event.repeat) event.preventDefault();
    if (document.querySelector("dialog[open]") || event.altKey) return;
    const hasControl = event.ctrlKey || event.metaKey;
    const name = hasControl ? { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key] : KEYS[key];
    if (name === "open" && event.target !== canvas) return;
    if (name) {
      if (!event.repeat || REPEATING.includes(name)) onAction(name);
    } else if (ARROWS[key] && !hasControl) {
      onStep(...ARROWS[key].map((step) => step * (event.shiftKey ? 10n : 1n)));
    } else return;
    canvas.focus(); // so that Space acts on the cursor that this key has placed
    event.preventDefault();
  });
}
