// Joins the parts: what each button, key and click does.

import { Camera, PLAYING_SCALE } from "./camera.js";
import { Frames } from "./frames.js";
import { CODE, Painter, SMALLEST_TILE } from "./painter.js";
import * as panels from "./panels.js";
import { watchPointers } from "./pointer.js";
import { Refusal, Server } from "./server.js";

const { button, byId, grouped, percent, say, show } = panels;

const POLL = 700; // milliseconds between asking whether another tab has moved

const canvas = byId("board");
const camera = new Camera(onCamera);
const server = new Server(onStatus, (words) => show("trouble", words));
const painter = new Painter(canvas, camera);
const frames = new Frames(server, camera, redraw);

let cursor = null; // the cell that the keys act on
let hovered = null;
let hinted = null;
let drawing = false;
let addressTimer;

// A refusal from any request ends up here.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  say(event.reason.message);
});

// Showing

function redraw() {
  if (drawing || !server.status) return;
  drawing = true;
  requestAnimationFrame(() => {
    drawing = false;
    painter.draw(
      frames.frame,
      [
        [cursor, "ink"],
        [hinted, "safe"],
      ].filter(([cell]) => cell),
    );
    const cell = cursor ?? hovered ?? camera.middle;
    const notes = [
      `row ${grouped(cell.row)}, column ${grouped(cell.col)}`,
      cursor && nameOf(cursor),
    ];
    notes.push(frames.frame?.note);
    if (frames.withChances && !frames.frame?.chances) notes.push("zoom in for chances");
    if (frames.frame?.chances?.exact === false) notes.push("chances are estimates");
    byId("place").ariaLive = cursor ? "polite" : "off";
    show("place", notes.filter(Boolean).join(" · "));
  });
}

function nameOf({ row, col }) {
  const { top, left, width, bits, data } = frames.frame ?? {};
  if (bits !== 0n || col < left || col >= left + width) return "";
  const code = data[Number((row - top) * width + col - left)];
  const name = Object.keys(CODE).find((key) => CODE[key] === code) ?? String(code ?? "");
  return name === "0" ? "blank" : name.toLowerCase().replace("_", " ");
}

function onCamera() {
  hovered = null;
  redraw();
  frames.refresh();
  clearTimeout(addressTimer);
  addressTimer = setTimeout(writeAddress, 150);
}

function onStatus(status, previous) {
  panels.showStatus(status);
  const { bounds, game } = status;
  camera.setBounds(bounds);
  if (previous && Object.values(bounds).join() !== Object.values(previous.bounds).join()) {
    frames.frame = null;
    goHome();
  }
  if (game !== previous?.game || status.revealed !== previous.revealed) {
    hinted = null;
    const opened = previous?.revealed === "0" && game === previous.game && !status.over;
    say(
      opened && camera.scale < SMALLEST_TILE
        ? `${grouped(status.revealed)} cells are open. “Next unsolved” finds what is left`
        : "",
    );
  }
  if (previous) frames.refresh();
}

function goHome(last) {
  cursor = hinted = null;
  const [row, col] = (last ?? [0, 0]).map(BigInt);
  const endless = server.status.bounds.top < 0n;
  if (endless || (last && camera.wholeScale < SMALLEST_TILE))
    camera.goTo({ row, col }, PLAYING_SCALE);
  else camera.fit();
}

function visit(cell) {
  if (camera.scale < PLAYING_SCALE / 2) camera.goTo(cell, PLAYING_SCALE);
  else if (!camera.shows(cell)) camera.goTo(cell);
  redraw();
}

// The address keeps the place, as #row,column,pixels a cell.

function writeAddress() {
  const { row, col } = camera.middle;
  if (server.status)
    history.replaceState(null, "", `#${row},${col},${Number(camera.scale.toPrecision(4))}`);
}

function readAddress() {
  const [, row, col, scale] = location.hash.match(/^#(-?\d+),(-?\d+)(?:,([\d.e-]+))?$/) ?? [];
  const cell = row && { row: BigInt(row), col: BigInt(col) };
  if (!cell || !camera.holds(cell)) return false;
  camera.goTo(cell, Number(scale) || PLAYING_SCALE);
  return true;
}

// Doing

const isOn = (name) => button(name).ariaPressed === "true";
const cellOf = ([row, col]) => ({ row: BigInt(row), col: BigInt(col) });

function toggle(name) {
  button(name).ariaPressed = String(!isOn(name));
  return isOn(name);
}

function click(x, y, how) {
  const isFar = camera.scale < SMALLEST_TILE; // then a click zooms in, for it might hit any cell
  const cell = isFar ? camera.cellNear(x, y) : camera.cellAt(x, y);
  const isDigit = /^\d$/.test(nameOf(cell));
  cursor = null;
  redraw();
  if (!camera.holds(cell) || (how === "chord" && !isDigit)) return;
  if (isFar && server.status.revealed !== "0") {
    camera.glide(Math.min(PLAYING_SCALE / camera.scale, 16), x, y);
  } else {
    server.move(!isDigit && (how === "other") !== isOn("flagging") ? "flag" : "open", cell);
  }
}

function moveCursor(down, across) {
  const [row, col] = cursor && camera.shows(cursor) ? [cursor.row + down, cursor.col + across] : [];
  const cell = row === undefined ? camera.middle : { row, col };
  if (!camera.holds(cell)) return;
  cursor = cell;
  if (!camera.shows(cell)) camera.pan(Number(across) * camera.scale, Number(down) * camera.scale);
  visit(cell);
}

function atCursor(name) {
  if (cursor && camera.shows(cursor)) server.move(name, cursor);
  else moveCursor(0n, 0n);
}

const actions = {
  new: () => byId("new").showModal(),
  goto: () => byId("goto").showModal(),
  help: () => byId("help").showModal(),
  undo: () => server.move("undo"),
  redo: () => server.move("redo"),
  open: () => atCursor("open"),
  flag: () => atCursor("flag"),
  flagging: () => toggle("flagging"),
  in: () => camera.glide(3),
  out: () => camera.glide(1 / 3),
  fit: () => camera.fit(),

  theme() {
    const { dataset } = document.documentElement;
    const dark = dataset.theme ? dataset.theme === "dark" : darkness.matches;
    localStorage.theme = dark ? "light" : "dark";
    applyTheme();
  },

  chances() {
    frames.withChances = toggle("chances");
    frames.refresh();
    redraw();
  },

  async hint() {
    const { cell, chance, elsewhere } = await server.move("hint", camera.screen());
    const away = `away from the digits, the chance of a mine is ${percent(elsewhere)}`;
    if (!cell) return say(`no cell beside a digit here can be safe; ${away}`);
    hinted = cellOf(cell);
    visit(hinted);
    const risk = `nothing is certain; the ringed cell is a mine ${percent(chance)} of the time; ${away}`;
    say(chance ? risk : "the ringed cell is safe");
  },

  async solve() {
    const { count } = await server.move("solve", camera.screen());
    const cells = `${grouped(count)} cell${count === "1" ? "" : "s"}`;
    say(count === "0" ? "nothing here is certain" : `revealed ${cells}`);
  },

  async next() {
    const after = cursor ?? camera.middle;
    let reply = { searched: 0 };
    while (reply.searched !== null)
      reply = await server.move("next", { ...after, searched: reply.searched });
    if (!reply.cell) {
      return say(
        server.status.state === "won"
          ? "all is solved"
          : "no digit is left to solve; try a hidden area",
      );
    }
    cursor = cellOf(reply.cell);
    visit(cursor);
  },
};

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

function onKey(event) {
  const key = event.key.toLowerCase();
  const held = event.ctrlKey || event.metaKey;
  const name = held ? { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key] : KEYS[key];
  const onButton = name === "open" && event.target.matches("button");
  if (document.querySelector("dialog[open]") || event.altKey || onButton) return;
  if (name) actions[name]();
  else if (ARROWS[key] && !held) {
    canvas.focus();
    moveCursor(...ARROWS[key].map((step) => step * (event.shiftKey ? 10n : 1n)));
  } else return;
  event.preventDefault();
}

panels.onSubmit("new", async (inputs) => {
  const game = panels.gameAskedFor(inputs);
  if ((await server.move("new", game)).ask) {
    if (!(await panels.mayReplace(server.status.file))) return;
    await server.move("new", { ...game, replace: true });
  }
  inputs.seed.value = "";
  goHome();
});

panels.onSubmit("goto", ({ row, col }) => {
  const cell = {
    row: panels.wholeNumber(row.value, "the row"),
    col: panels.wholeNumber(col.value, "the column"),
  };
  const { top, left, height, width } = server.status.bounds;
  const range = (first, length) => `${grouped(first)} to ${grouped(first + length - 1n)}`;
  if (!camera.holds(cell))
    throw new Refusal(
      `rows run from ${range(top, height)}, and columns from ${range(left, width)}`,
    );
  cursor = cell;
  camera.goTo(cell, Math.max(camera.scale, PLAYING_SCALE));
});

// Starting

const darkness = matchMedia("(prefers-color-scheme: dark)");

function applyTheme() {
  if (localStorage.theme) document.documentElement.dataset.theme = localStorage.theme;
  painter.readColours();
  redraw();
}

async function poll() {
  const isFirst = !server.status;
  try {
    const { last } = await server.ask("status", { withLast: isFirst });
    if (isFirst && !readAddress()) goHome(last);
    if (isFirst && server.status.safeStart) say("click anywhere: the first click is safe");
  } finally {
    setTimeout(poll, POLL);
  }
}

for (const each of document.querySelectorAll("[data-do]")) {
  each.addEventListener("click", (event) => {
    if (event.detail) canvas.focus(); // so that Space plays, instead of pressing the button again
    actions[each.dataset.do]();
  });
}
panels.watchPresets();
watchPointers(canvas, camera, click, (x, y) => {
  const cell = camera.cellAt(x, y);
  hovered = camera.holds(cell) ? cell : null;
  redraw();
});
addEventListener("keydown", onKey);
addEventListener("hashchange", readAddress);
darkness.addEventListener("change", applyTheme);
new ResizeObserver(() => camera.resize(canvas.clientWidth, canvas.clientHeight)).observe(canvas);
camera.resize(canvas.clientWidth, canvas.clientHeight);
applyTheme();
poll();
