// Joins the parts: what each button, key and click does, and what follows a change in the game.

import { followAddress, jump, readAddress, writeAddressSoon } from "./address.js";
import { hint, solve, toggleChances } from "./advice.js";
import { watchAim } from "./aim.js";
import { watchDialogs } from "./dialogs.js";
import { watchDoubleClicks } from "./double_clicks.js";
import { byId, toggle } from "./elements.js";
import { camera, canvas, painter, redraw, server, setCursor, setHint } from "./game.js";
import { watchKeys } from "./keys.js";
import { say, stop } from "./messages.js";
import { actAtCursor, click, undoOrRedo } from "./moves.js";
import { showKeeping, showStatus } from "./panels.js";
import { watchPointers } from "./pointer.js";
import { Refusal } from "./refusal.js";
import { switchTheme, watchTheme } from "./theme.js";
import {
  goHome,
  goToLastMove,
  goToNextUnsolved,
  lastMove,
  noteSteering,
  stepCursor,
  visitLater,
} from "./travel.js";

const actions = {
  new: () => byId("new").showModal(),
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
  home: () => jump(goHome),
  fit: () => jump(() => camera.fit()),
  in: () => camera.glide(3),
  out: () => camera.glide(1 / 3),
};

/** Until the server has answered there is no game, and nothing acts. */
const inGame =
  (act) =>
  (...given) =>
    server.status && act(...given);

const run = inGame((name) => actions[name]());

function onStatus({ detail: previous }) {
  const { status } = server;
  showStatus(status);
  showKeeping(server);
  if (status.turn !== previous?.turn) {
    setHint(null);
    say(status.safeStart ? "click anywhere: the first click is safe" : "");
  }
  if (status.game === previous?.game) return;
  camera.setBounds(status.bounds);
  goHome();
  if (!previous) returnToPlace();
}

/** The page opens at the place in its address, or else where the game was last played. */
async function returnToPlace() {
  if (location.hash) return readAddress();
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
addEventListener(
  "hashchange",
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
watchAim(camera);
watchDoubleClicks();
watchDialogs();
watchKeys(canvas, run, inGame(stepCursor));
watchPointers(canvas, camera, inGame(click), (x, y) => setCursor(camera.cellAt(x, y)));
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
