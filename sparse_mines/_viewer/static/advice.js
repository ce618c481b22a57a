// Hint, Chances and Solve, and how the solver's answers are put into words.

import { cellOf } from "./cells.js";
import { toggle } from "./elements.js";
import { camera, redraw, scene, server, setHint } from "./game.js";
import { say, stoppable } from "./messages.js";
import { counted, percent } from "./numbers.js";
import { LEGIBLE_CHANCE } from "./painter.js";
import { visit } from "./travel.js";

const ask = (words, name) =>
  stoppable(words, (signal) => server.askInTurn(name, camera.screen(), signal));

export async function hint() {
  const found = await ask("Thinking", "hint");
  if (found.turn === server.status.turn) say(showHint(found));
}

export async function solve() {
  const { count, hint: found } = await ask("Solving", "solve");
  if (count !== "0") say(`revealed ${counted(count, "cell")}`);
  else say(found ? showHint(found) : "there is nothing to solve here");
}

export function toggleChances() {
  scene.withChances = toggle("chances");
  if (scene.withChances) {
    if (server.status.over) say("the game is over");
    else if (server.status.safeStart) say("the first click is safe; chances show after it");
    else if (camera.isClose) camera.zoom(Math.max(1, (LEGIBLE_CHANCE + 1) / camera.scale));
  }
  scene.refresh();
  redraw();
}

/** Marks the hint on the board, puts the cursor on it, and returns the words for it. */
function showHint(reply) {
  const found = { ...reply, cell: cellOf(reply.cell), because: reply.because.map(cellOf) };
  setHint(found);
  visit(found.cell, found.because);
  return wordsFor(found);
}

function wordsFor({ chance, because, flagged, exact }) {
  if (chance > 0) {
    const risk = `${exact ? "" : "about "}${percent(chance)}`;
    const cell = flagged ? "the marked flag" : "the cell marked ?";
    return `no cell here is proved safe. The best guess, ${cell}, is a mine ${risk} of the time`;
  }
  const digits = because.length > 1 ? "the shaded digits prove" : "the shaded digit proves";
  const proof = because.length ? digits : "the number of mines proves";
  return flagged
    ? `the marked flag is wrong: ${proof} that cell safe`
    : `${proof} that the cell marked ✓ is safe`;
}
