// The ways to get somewhere: home, the last move, the next unsolved place, and a step at a time.

import { jump } from "./address.js";
import { PLAYING_SCALE } from "./camera.js";
import { cellOf } from "./cells.js";
import { camera, server, setCursor, shownCursor } from "./game.js";
import { say, stoppable } from "./messages.js";

const COMFORTABLE = PLAYING_SCALE / 2; // the least pixels a cell that the page itself chooses

let tour = null; // where "Next unsolved" began, and where it last stopped

/** Where a game starts: the whole board if it can be played so, and otherwise its middle. */
export function goHome() {
  setCursor(null);
  camera.fit();
  if (camera.scale < COMFORTABLE) camera.goTo(camera.middle, PLAYING_SCALE);
}

/** Put the cursor on a cell, and bring it and the cells `beside` it into view. */
export function visit(cell, beside = []) {
  const isInView = camera.isClose && [cell, ...beside].every((each) => camera.shows(each));
  const scale = camera.scale < COMFORTABLE ? PLAYING_SCALE : camera.scale;
  if (!isInView) jump(() => camera.goTo(cell, scale));
  setCursor(cell);
}

export async function lastMove() {
  const { cell } = await server.askInTurn("last");
  return cell && cellOf(cell);
}

export async function goToLastMove() {
  const cell = await lastMove();
  if (cell) visit(cell);
  say(cell ? "" : "there is no move to go back to");
}

/** The tour goes on while its last stop is on the screen, and otherwise begins again from here. */
export async function goToNextUnsolved() {
  const goesOn = tour && camera.isClose && camera.shows(tour.stop);
  const origin = goesOn ? tour.origin : camera.middle;
  const after = goesOn ? { afterRow: tour.stop.row, afterCol: tour.stop.col } : {};
  const { cell } = await stoppable("Searching", (signal) =>
    server.askInTurn("next", { ...origin, ...after }, signal),
  );
  if (!cell) {
    const isWon = server.status.state === "won";
    return say(isWon ? "all is solved" : "no digit is left to solve; try a hidden area");
  }
  tour = { origin, stop: cellOf(cell) };
  visit(tour.stop);
  say("");
}

/** With no cursor in view, or from afar, the first step only brings one close. */
export function stepCursor(down, across) {
  const from = shownCursor();
  if (!from || !camera.isClose) return visit(from ?? camera.middle);
  const cell = camera.nearestTo({ row: from.row + down, col: from.col + across });
  camera.bringIn(cell);
  setCursor(cell);
}
