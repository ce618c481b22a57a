// Joins the parts: what each button, key and click does, and what follows a change in the game.

import { followAddress, jump, readAddress, writeAddressSoon } from "./address.js";
import { hint, solve, toggleChances } from "./advice.js";
import { watchAim } from "./aim.js";
import { playAgain, watchDialogs } from "./dialogs.js";
import { byId, toggle } from "./elements.js";
import { camera, canvas, painter, redraw, server, setHint } from "./game.js";
import { watchKeys } from "./keys.js";
import { say, stop } from "./messages.js";
import { watchMouse } from "./mouse.js";
import { actAtCursor, click, startOnNewGround, undoOrRedo } from "./moves.js";
import { showClock, showKeeping, showStatus } from "./panels.js";
import { Refusal } from "./refusal.js";
import { switchTheme, watchTheme } from "./theme.js";
import { watchTouches } from "./touch.js";
import {
  goHome,
  goToLastMove,
  goToNextUnsolved,
  lastMove,
  noteSteering,
  showBoard,
  stepCursor,
  visitLater,
} from "./travel.js";

const CLOCK_TICK = 200; // milliseconds

const actions = {
  new: () => byId("new").showModal(),
  again: playAgain,
  goto: () => byId("goto").showModal(),
  help() {
    byId("help").showModal();
    byId("help-title").focus(); // or a small screen would scroll down to the button
  },
  theme: switchTheme,
  open: () => actAtCursor("open"),
  flag: () => actAtCursor("flag"),
  flagging: () => toggle("flagging"),
  undo: () => undoOrRedo("undo"),
  redo: () => undoOrRedo("redo"),
  hint,
  solve,
  chances: toggleChances,
  stop,
  next: goToNextUnsolved,
  last: goToLastMove,
  home: goHome,
  anew: startOnNewGround,
  fit: () => jump(() => camera.fit()),
  in: () => camera.glide(3),
  out: () => camera.glide(1 / 3),
};

/** Until the server has let the page in there is no game, and nothing acts. */
const inGame =
  (act) =>
  (...given) =>
    server.status && !server.isLocked && act(...given);

const run = inGame((name) => actions[name]());

function onStatus({ detail: previous }) {
  const { status } = server;
  showStatus(status);
  showClock(server);
  showKeeping(server);
  if (status.turn !== previous?.turn) {
    setHint(null);
    say(status.safeStart ? "click anywhere: the first click is safe" : "");
  }
  if (status.game === previous?.game) return;
  camera.setBounds(status.bounds);
  showBoard();
  returnToPlace(!previous);
}

/** The page opens at the place in its address. Otherwise a game shows where it was last played. */
async function returnToPlace(isOpening) {
  if (isOpening && location.hash) return readAddress();
  if (!server.status.canUndo) return;
  const go = visitLater();
  const cell = await lastMove();
  if (cell && !camera.shows(cell)) go(cell);
}

// A refusal from any action ends up here.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  if (event.reason.message) say(event.reason.message);
});
// "hashchange" comes later, when a delayed write may already have replaced the address.
addEventListener(
  "popstate",
  inGame(async () => followAddress()),
);
server.addEventListener("status", onStatus);
server.addEventListener("trouble", () => showKeeping(server));
camera.addEventListener("change", writeAddressSoon);
// The rest of a glide is no new wish of the player's.
camera.addEventListener("change", () => camera.isGliding || noteSteering());
canvas.addEventListener("pointerdown", noteSteering);

for (const each of document.querySelectorAll("[data-do]")) {
  each.addEventListener("click", (event) => {
    if (event.detail) canvas.focus(); // so that Space plays, instead of pressing the button again
    run(each.dataset.do);
  });
}
watchAim();
watchDialogs();
watchKeys(canvas, run, inGame(stepCursor));
watchMouse(inGame(click));
watchTouches(inGame(click));
watchTheme(() => {
  painter.readColours();
  redraw();
});
// The place is read out as the keys move the cursor, but not at every twitch of the mouse.
addEventListener("keydown", () => byId("place").setAttribute("aria-live", "polite"));
canvas.addEventListener("pointermove", () => byId("place").setAttribute("aria-live", "off"));

new ResizeObserver(() => camera.resize(canvas.clientWidth, canvas.clientHeight)).observe(canvas);
camera.resize(canvas.clientWidth, canvas.clientHeight);
canvas.focus();
server.poll();
setInterval(
  inGame(() => showClock(server)),
  CLOCK_TICK,
);
