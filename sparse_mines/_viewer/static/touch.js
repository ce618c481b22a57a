// Fingers and pens. Each one that rests is a tap or a long press of its own. Once one moves, they
// all pan and zoom instead.

import { camera, canvas, setCursor } from "./game.js";
import { distance, isSameSpot, pixelOf } from "./pixels.js";

const LONG_PRESS = 400; // milliseconds

const fingers = new Map(); // where each was last seen
const taps = new Map(); // for each that may still tap, the timer of its long press

/** Calls `onClick(pixel, how)`, where `how` is "plain" for a tap, and "other" for a long press. */
export function watchTouches(onClick) {
  canvas.addEventListener("pointerdown", (event) => press(event, onClick));
  canvas.addEventListener("pointermove", move);
  for (const type of ["pointerup", "pointercancel"]) {
    canvas.addEventListener(type, ({ pointerId }) => {
      if (endTap(pointerId) && type === "pointerup") onClick(fingers.get(pointerId), "plain");
      fingers.delete(pointerId);
    });
  }
  camera.addEventListener("jump", endTaps);
}

function press(event, onClick) {
  if (event.pointerType === "mouse") return;
  event.preventDefault(); // or the browser would act it out with the mouse too
  const [id, pixel] = [event.pointerId, pixelOf(event)];
  canvas.setPointerCapture(id);
  // Two fingers that rest for long are about to pinch.
  const pressLong = () => endTap(id) && fingers.size === 1 && onClick(pixel, "other");
  if (taps.size === fingers.size) taps.set(id, setTimeout(pressLong, LONG_PRESS));
  fingers.set(id, pixel);
  setCursor(camera.cellAt(pixel.x, pixel.y));
}

function move(event) {
  const [from, to] = [fingers.get(event.pointerId), pixelOf(event)];
  if (!from || (taps.has(event.pointerId) && isSameSpot(from, to))) return;
  endTaps();
  fingers.set(event.pointerId, to);
  camera.drag((from.x - to.x) / fingers.size, (from.y - to.y) / fingers.size);
  const other = [...fingers.values()].find((pixel) => pixel !== to);
  if (other && distance(from, other) && distance(to, other)) {
    const factor = distance(to, other) / distance(from, other);
    camera.zoom(factor, (to.x + other.x) / 2, (to.y + other.y) / 2);
  }
}

/** Returns whether that finger could still tap. */
function endTap(id) {
  clearTimeout(taps.get(id));
  return taps.delete(id);
}

function endTaps() {
  for (const id of taps.keys()) endTap(id);
}
