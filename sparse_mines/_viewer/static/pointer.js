// Turns the mouse and fingers into pans, zooms and clicks. A drag or a pinch never clicks.

import { isSecondPress } from "./double_clicks.js";

const SLOP = 10; // pixels that a pointer may wander and still count as resting
const LONG_PRESS = 400; // milliseconds

/**
 * Calls `onClick(x, y, how, isSecond)`, where `how` is "plain", "other" or "chord", and
 * `onPoint(x, y)` when the player points at a pixel.
 */
export function watchPointers(canvas, camera, onClick, onPoint) {
  watchHovering(canvas, onPoint);
  const down = new Map(); // where each pointer was last seen
  let press = null; // the one that may still become a click
  const placeOf = (event) => ({ x: event.offsetX, y: event.offsetY });

  function endPress(how) {
    const ended = press;
    press = null;
    clearTimeout(ended?.timer);
    if (ended && how) onClick(ended.x, ended.y, how, ended.isSecond);
  }

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, placeOf(event));
    endPress();
    if (down.size > 1) return;
    const how = event.ctrlKey ? "other" : ["plain", "chord", "other"][event.button];
    press = { ...placeOf(event), how, isSecond: isSecondPress() };
    if (event.pointerType === "mouse") return; // It points by hovering, which a finger cannot do.
    onPoint(press.x, press.y);
    press.timer = setTimeout(() => endPress("other"), LONG_PRESS);
  });
  camera.addEventListener("jump", () => endPress());

  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [down.get(event.pointerId), placeOf(event)];
    if (!from) return;
    if (press && distance(press, to) <= SLOP) return;
    endPress();
    down.set(event.pointerId, to);
    camera.pan((from.x - to.x) / down.size, (from.y - to.y) / down.size);
    const other = [...down.values()].find((place) => place !== to);
    if (other && distance(from, other) && distance(to, other)) {
      camera.zoom(
        distance(to, other) / distance(from, other),
        (to.x + other.x) / 2,
        (to.y + other.y) / 2,
      );
    }
  });

  for (const type of ["pointerup", "pointercancel"]) {
    canvas.addEventListener(type, (event) => {
      down.delete(event.pointerId);
      endPress(type === "pointerup" && press?.how);
    });
  }

  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      endPress();
      // A pinch on a touchpad comes as small steps with Ctrl held.
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 3 : 1);
      camera.zoom(
        2 ** (-Math.max(-400, Math.min(pixels, 400)) / 250),
        event.offsetX,
        event.offsetY,
      );
      onPoint(event.offsetX, event.offsetY);
    },
    { passive: false },
  );
}

/** After a key or a button the mouse rests, and a nudge does not take the cursor away from a hint. */
function watchHovering(canvas, onPoint) {
  let [place, rest] = [null, null];
  for (const type of ["keydown", "click"]) {
    addEventListener(type, (event) => {
      rest = type === "click" && event.target === canvas ? null : place;
    });
  }
  addEventListener("pointermove", (event) => {
    place = { x: event.clientX, y: event.clientY };
    if (rest && distance(rest, place) <= SLOP) return;
    rest = null;
    if (event.target === canvas && !event.buttons) onPoint(event.offsetX, event.offsetY);
  });
}

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
