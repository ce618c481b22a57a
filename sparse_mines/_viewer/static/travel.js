// The ways to get somewhere: home, the last move, the next unsolved place, and a step at a time.

import { jump } from "./address.js";
import { PLAYING_SCALE } from "./camera.js";
import { cellOf, placeOf } from "./cells.js";
import { camera, server, setCursor, shownCursor } from "./game.js";
import { asking, say } from "./messages.js";

const COMFORTABLE = PLAYING_SCALE / 2; // the least pixels a cell that the page itself chooses

let tour = null; // where "Next unsolved" began, and where it last stopped
let steers = 0; // how often the player has played, stepped or moved the view

export function noteSteering() {
  steers++;
}

/**
 * Call it when asking the server for a place. The function that it returns is `visit`, unless the
 * player has steered since: a late reply must not take the view or the cursor from them. That
 * function returns whether it went.
 */
export function visitLater() {
  const before = steers;
  return (cell, beside) => {
    if (steers !== before) return false;
    visit(cell, beside);
    return true;
  };
}

export const isInView = (cell) => camera.isClose && camera.shows(cell);

/** The whole board if it can be played so, and otherwise a cell: by default, the middle one. */
export function showBoard(cell) {
  setCursor(null);
  camera.fit();
  if (camera.scale < COMFORTABLE) camera.goTo(cell ?? camera.middle, PLAYING_SCALE);
}

/** To where play began. */
export async function goHome() {
  const before = steers;
  const reply = await asking("Searching", (signal) => server.askInTurn("home", {}, signal));
  const cell = cellOf(reply.cell);
  if (steers === before) jump(() => showBoard(cell));
  else say(`play began at ${placeOf(cell)}`);
}

/** Put the cursor on a cell, and bring it and the cells `beside` it into view. */
export function visit(cell, beside = []) {
  const scale = camera.scale < COMFORTABLE ? PLAYING_SCALE : camera.scale;
  if (![cell, ...beside].every(isInView)) jump(() => camera.goTo(cell, scale));
  setCursor(cell);
}

export async function lastMove() {
  const { cell } = await server.askInTurn("last");
  return cell && cellOf(cell);
}

export async function goToLastMove() {
  const go = visitLater();
  const cell = await lastMove();
  if (!cell) return say("there is no move to go back to");
  say(go(cell) ? "" : `the last move is at ${placeOf(cell)}`);
}

/** The tour goes on while its last stop is on the screen, and otherwise begins again from here. */
export async function goToNextUnsolved() {
  const goesOn = tour && isInView(tour.stop);
  const origin = goesOn ? tour.origin : camera.middle;
  const after = goesOn ? { afterRow: tour.stop.row, afterCol: tour.stop.col } : {};
  const go = visitLater();
  const { cell } = await asking("Searching", (signal) =>
    server.askInTurn("next", { ...origin, ...after }, signal),
  );
  if (!cell) {
    const isWon = server.status.state === "won";
    return say(isWon ? "all is solved" : "no digit seen so far is left to solve; try new ground");
  }
  const stop = cellOf(cell);
  if (!go(stop)) return say(`the next unsolved place is at ${placeOf(stop)}`);
  tour = { origin, stop };
  say("");
}

/** With no cursor in view, or from afar, the first step only brings one close. */
export function stepCursor(down, across) {
  noteSteering();
  const from = shownCursor();
  if (!from || !camera.isClose) return visit(from ?? camera.middle);
  const cell = camera.nearestTo({ row: from.row + down, col: from.col + across });
  camera.bringIn(cell);
  setCursor(cell);
}
