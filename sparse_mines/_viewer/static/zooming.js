// From afar a click zooms in. Clicks that go on at the same spot and pace are more of the same
// wish, so such a run never ends in a move.

import { jump } from "./address.js";
import { PLAYING_SCALE } from "./camera.js";
import { camera, scene, setCursor } from "./game.js";
import { say } from "./messages.js";
import { distance, isSameSpot } from "./pixels.js";

const LARGEST_ZOOM = 32; // of one click
const [LEAST_PAUSE, MOST_PAUSE] = [1000, 4000]; // milliseconds; a run ends after twice its pace

let run = null;

/** Returns false if the click is free to make a move. */
export function zoomsIn(pixel) {
  const now = performance.now();
  const pace = isSameSpot(pixel, run?.pixel) ? now - run.at : Infinity;
  if (camera.isClose && !(pace < run?.pause)) {
    run = null;
    return false;
  }
  const pause = pace < MOST_PAUSE ? Math.max(2 * pace, LEAST_PAUSE) : LEAST_PAUSE;
  run = { pixel, at: now, pause: Math.min(pause, MOST_PAUSE) };
  if (camera.isClose) say("this is close enough to play; pause, or pick another cell");
  else zoomInOn(pixel);
  return true;
}

function zoomInOn({ x, y }) {
  const mark = markAt({ x, y });
  const cell = mark ?? camera.cellNear(x, y);
  if (!camera.holds(cell)) return;
  jump(() => {
    camera.goTo(cell, mark ? PLAYING_SCALE : Math.min(camera.scale * LARGEST_ZOOM, PLAYING_SCALE));
    // The cell comes back under the pointer, also if the board is a hairline beside it.
    if (!mark) camera.pan(camera.cols.pixels / 2 - x, camera.rows.pixels / 2 - y);
  });
  setCursor(cell);
}

function markAt(pixel) {
  const marks = [...scene.pockets, ...scene.flags].map((cell) => {
    const [x, y] = camera.pixelOf(cell).map((corner) => corner + camera.scale / 2);
    return { cell, x, y };
  });
  const near = marks.filter((mark) => isSameSpot(mark, pixel));
  return near.sort((a, b) => distance(a, pixel) - distance(b, pixel))[0]?.cell;
}
