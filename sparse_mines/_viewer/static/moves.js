// What a click or a key does to the cell under the cursor. It goes by what the screen shows there.

import { jump } from "./address.js";
import { isAimed } from "./aim.js";
import { PLAYING_SCALE } from "./camera.js";
import { CODE, cellOf, isSameCell, placeOf } from "./cells.js";
import { isOn } from "./elements.js";
import { camera, scene, server, setCursor, shownCursor } from "./game.js";
import { say, showing } from "./messages.js";
import { counted } from "./numbers.js";
import { isInView, noteSteering, visit } from "./travel.js";

const LARGEST_ZOOM = 32; // of one click from afar
const VAST = 10n ** 6n; // an opening of more cells than this is remarked on

let lastClicked = null;

const move = (name, fields) => showing("Moving", () => server.move(name, fields));

/** `name` is "undo" or "redo". If the player cannot see the move, they are told where it is. */
export async function undoOrRedo(name) {
  const { cell } = await move(name);
  if (!cell || isInView(cellOf(cell))) return;
  say(`${name === "undo" ? "undid" : "redid"} the move at ${placeOf(cellOf(cell))}`);
}

/** `intent` is "open", "flag" or "chord". From afar, a key brings the cursor close instead. */
export function actAtCursor(intent) {
  noteSteering();
  const cell = shownCursor();
  if (cell && camera.isClose) return act(cell, intent);
  visit(cell ?? camera.middle);
}

/** `how` is "plain", "other" or "chord". `isSecond` is true of a double-click's second half. */
export function click(x, y, how, isSecond) {
  if (!camera.isClose) return zoomInOn(x, y);
  const [cell, before, cursor] = [camera.cellAt(x, y), lastClicked, shownCursor()];
  lastClicked = cell;
  setCursor(cell);
  // A hint or a key has taken the cursor from a resting mouse. This click only brings it back.
  if (cursor && !isSameCell(cell, cursor)) return;
  // Quick clicks on two cells are both meant, however close together they are.
  if (isSecond && how === "plain" && isSameCell(cell, before)) return;
  if (!camera.holds(cell) || camera.isGliding) return;
  if (how === "chord") return act(cell, "chord");
  const flags = (how === "other") !== isOn("flagging");
  const isRevealed = scene.codeAt(cell) <= 8;
  if (isRevealed) return how === "plain" && act(cell, "chord");
  return act(cell, flags ? "flag" : "open");
}

function zoomInOn(x, y) {
  const cell = camera.cellNear(x, y);
  if (!camera.holds(cell)) return;
  jump(() => {
    // The cell comes back under the pointer, also if the board is a hairline beside it.
    camera.goTo(cell, Math.min(camera.scale * LARGEST_ZOOM, PLAYING_SCALE));
    camera.pan(camera.cols.pixels / 2 - x, camera.rows.pixels / 2 - y);
  });
  setCursor(cell);
}

async function act(cell, intent) {
  const code = scene.codeAt(cell);
  if (code === undefined || !isAimed()) return;
  if (server.status.over) return say(server.status.overWords);
  if (code === CODE.FLAGGED && intent === "open") return say("take the flag away first");
  const kind = kindOfMove(code, intent);
  if (!kind) return;
  const { count } = await move(kind, cell);
  if (BigInt(count) > VAST && !server.status.over) {
    say(`opened ${counted(count, "cell")}; “All” shows them, and “Next unsolved” what is left`);
  }
}

function kindOfMove(code, intent) {
  if (code === CODE.HIDDEN) return { open: "reveal", flag: "flag" }[intent];
  if (code === CODE.FLAGGED) return { flag: "unflag" }[intent];
  return code <= 8 && intent !== "flag" ? "chord" : undefined;
}
