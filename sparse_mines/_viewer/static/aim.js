// A press is aimed at what the player saw a moment before it. After the camera jumps, or a dialog
// opens or closes, that is no longer there, so for a short while no click, tap or key plays a cell.
// Nor does the second half of a double-click press a button that a dialog has put under it.

import { camera } from "./game.js";
import { isSameSpot, pixelOf } from "./pixels.js";

export const REACTION = 500; // milliseconds

let [jumpedAt, dialogAt, pressedAt] = [-Infinity, -Infinity, 0];
let lastPixel = null;
let isStray = false;

/** Whether the latest press began long enough after the last such change. */
export const isAimed = () => pressedAt >= Math.max(jumpedAt, dialogAt) + REACTION;

export function watchAim() {
  camera.addEventListener("jump", () => {
    jumpedAt = performance.now();
  });
  // A dialog's "close" event can come after the next press.
  new MutationObserver(() => {
    dialogAt = performance.now();
  }).observe(document, { subtree: true, attributeFilter: ["open"] });
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, notePress, true);
  addEventListener("click", swallowStray, true);
}

function notePress(event) {
  const pixel = event.type === "keydown" ? null : pixelOf(event);
  pressedAt = event.timeStamp;
  isStray = pressedAt < dialogAt + REACTION && isSameSpot(pixel, lastPixel);
  lastPixel = pixel;
}

function swallowStray(event) {
  if (!isStray || !event.detail) return; // A click that no pointer made has no detail.
  event.preventDefault();
  event.stopPropagation();
}
