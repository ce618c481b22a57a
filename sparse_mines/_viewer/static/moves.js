// What a click or a key does to the cell under the cursor. It goes by what the screen shows there,
// or by what it will show once the player's earlier moves have been drawn.

import { isAimed, REACTION } from "./aim.js";
import { CODE, cellOf, isSameCell, placeOf } from "./cells.js";
import { isOn } from "./elements.js";
import { camera, scene, server, setCursor, shownCursor } from "./game.js";
import { say, showing } from "./messages.js";
import { counted } from "./numbers.js";
import { isInView, noteSteering, visit, visitLater } from "./travel.js";
import { zoomsIn } from "./zooming.js";

const VAST = 10n ** 6n; // an opening of more cells than this is remarked on
const LEAVES = { reveal: 0, flag: CODE.FLAGGED, unflag: CODE.HIDDEN }; // 0 stands for any digit

// The moves that no frame may show yet. Each has the version of the game that will show it.
let undrawn = [];
let rewinding = null; // settles once the latest undo or redo has been drawn
let lastReveal = null;

const move = (name, fields) => showing("Moving", () => server.move(name, fields));

/** `name` is "undo" or "redo". If the player cannot see the move, they are told where it is. */
export async function undoOrRedo(name) {
  const reply = move(name);
  rewinding = reply.then(({ status }) => scene.drawn(status.version)).catch(() => {});
  const { cell } = await reply;
  if (!cell || isInView(cellOf(cell))) return;
  say(`${name === "undo" ? "undid" : "redid"} the move at ${placeOf(cellOf(cell))}`);
}

export async function startOnNewGround() {
  if (!server.status.endless) return say("only an endless world has new ground");
  const go = visitLater();
  const cell = cellOf((await move("anew", camera.middle)).cell);
  go(cell);
  say(`a safe start is open at ${placeOf(cell)}`);
}

/** `intent` is "open" or "flag". From afar, a key brings the cursor close instead. */
export async function actAtCursor(intent) {
  noteSteering();
  const cell = shownCursor();
  if (!cell || !camera.isClose) return visit(cell ?? camera.middle);
  if (await isReady()) return act(cell, intent);
}

/** `how` is "plain", "other" or "chord". */
export async function click(pixel, how) {
  if (zoomsIn(pixel)) return;
  const cell = camera.cellAt(pixel.x, pixel.y);
  setCursor(cell);
  if (!camera.holds(cell) || camera.isGliding || !(await isReady())) return;
  if (how === "chord") return act(cell, "chord");
  if (codeAt(cell) <= 8) return how === "plain" && !endsDoubleClick(cell) && act(cell, "chord");
  return act(cell, (how === "other") === isOn("flagging") ? "open" : "flag");
}

/** Whether the press may play. What an undo leaves cannot be foreseen, so it waits for that. */
async function isReady() {
  if (!isAimed() || server.trouble) return false;
  await rewinding;
  return true;
}

/** The second half of a double-click was not aimed at the digit that the first half revealed. */
function endsDoubleClick(cell) {
  const first = lastReveal;
  lastReveal = null;
  return isSameCell(cell, first?.cell) && performance.now() < first.at + REACTION;
}

function codeAt(cell) {
  undrawn = undrawn.filter(({ version }) => version > scene.frame?.version);
  return undrawn.findLast((each) => isSameCell(each.cell, cell))?.code ?? scene.codeAt(cell);
}

async function act(cell, intent) {
  const code = codeAt(cell);
  if (code === undefined) return;
  if (server.status.over) return say(server.status.overWords);
  if (code === CODE.FLAGGED && intent === "open") return say("take the flag away first");
  const kind = kindOfMove(code, intent);
  if (!kind) return;
  if (kind === "reveal") lastReveal = { cell, at: performance.now() };
  const go = visitLater();
  const reply = await moveAt(cell, kind);
  // In a world that needs no guess, a first click lands on the safe start nearest to it.
  if (!isSameCell(cell, cellOf(reply.cell))) go(cellOf(reply.cell));
  if (BigInt(reply.count) > VAST && !server.status.over) {
    const cells = counted(reply.count, "cell");
    say(`opened ${cells}; “All” shows them, and “Next unsolved” what is left`);
  }
}

async function moveAt(cell, kind) {
  const made = { cell, code: LEAVES[kind], version: Infinity };
  if (kind in LEAVES) undrawn.push(made);
  try {
    const reply = await move(kind, cell);
    made.version = reply.status.version;
    return reply;
  } catch (refusal) {
    made.version = 0;
    throw refusal;
  }
}

function kindOfMove(code, intent) {
  if (code === CODE.HIDDEN) return { open: "reveal", flag: "flag" }[intent];
  if (code === CODE.FLAGGED) return { flag: "unflag" }[intent];
  return code <= 8 && intent !== "flag" ? "chord" : undefined;
}
