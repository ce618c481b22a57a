// Hint, Chances and Solve, and how the solver's answers are put into words.

import { cellOf, placeOf } from "./cells.js";
import { toggle } from "./elements.js";
import { camera, canvas, redraw, scene, server, setHint } from "./game.js";
import { asking, say, stoppable } from "./messages.js";
import { counted, percent } from "./numbers.js";
import { LEGIBLE_CHANCE } from "./painter.js";
import { visitLater } from "./travel.js";

export async function hint() {
  const [go, screen] = [visitLater(), camera.wholeCells()];
  const found = await asking("Thinking", (signal) => server.askInTurn("hint", screen, signal));
  if (found.turn !== server.status.turn) return;
  say(showHint(found, go));
  canvas.focus(); // so that Space plays the hint, also if a key pressed the button
}

/** It is a move, so whatever the player does meanwhile waits for it. */
export async function solve() {
  const [go, screen] = [visitLater(), camera.screen()];
  const { count, hint: found } = await stoppable("Solving", (signal) =>
    server.move("solve", screen, signal),
  );
  if (count !== "0") say(`revealed ${counted(count, "cell")}`);
  else say(found ? showHint(found, go) : "there is nothing to solve here");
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

/** Marks the hint on the board, takes the cursor there by `go`, and returns the words for it. */
function showHint(reply, go) {
  const found = { ...reply, cell: cellOf(reply.cell), because: reply.because.map(cellOf) };
  setHint(found);
  const wentThere = go(found.cell, found.because);
  return wentThere ? wordsFor(found) : `at ${placeOf(found.cell)}: ${wordsFor(found)}`;
}

function wordsFor({ chance, because, flagged, exact }) {
  if (chance > 0) {
    const risk = `${exact ? "" : "about "}${percent(chance)}`;
    const cell = flagged ? "the marked flag" : "the cell marked ?";
    const why = "It may not be the safest: later moves count too";
    return `nothing is proved safe. The best guess, ${cell}, has a risk of ${risk}. ${why}`;
  }
  const digits = because.length > 1 ? "the shaded digits prove" : "the shaded digit proves";
  const proof = because.length ? digits : "the number of mines proves";
  return flagged
    ? `the marked flag is wrong: ${proof} that cell safe`
    : `${proof} that the cell marked ✓ is safe`;
}
