// The mouse, as in the classic game. Its state says what the release of a button will do:
//
//   rest    nothing
//   plain   play the cell under it. The left button is down, and may still begin a drag.
//   other   the same for the right button, while "Tap flags" makes that one reveal
//   chord   reveal round the cell. Both buttons are down, or the middle one.
//   fetch   nothing, since the press only brought the cursor back. It may still begin a drag.
//   drag    nothing; the board follows the mouse

import { isSameCell } from "./cells.js";
import { isOn } from "./elements.js";
import { camera, canvas, setCursor, setPress, shownCursor } from "./game.js";
import { distance, isOnCanvas, isSameSpot, pixelOf } from "./pixels.js";

const [LEFT, MIDDLE, RIGHT] = [0, 1, 2]; // as `event.button`
const [BOTH_HELD, MIDDLE_HELD] = [3, 4]; // as `event.buttons`
const PLAYING = ["plain", "other", "chord"];
const [DRAG_CELLS, LEAST_DRAG] = [1.5, 16]; // a press becomes a drag past both; the last in pixels

let state = "rest";
let origin = null; // where the press began, or where a drag has come to
let pointed = null; // where the mouse last put the cursor

/** Calls `onClick(pixel, how)`, where `how` is "plain", "other" or "chord". */
export function watchMouse(onClick) {
  canvas.addEventListener("mousedown", (event) => press(event, onClick));
  addEventListener("mousemove", move);
  addEventListener("mouseup", (event) => release(event, onClick));
  canvas.addEventListener("wheel", zoom, { passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  camera.addEventListener("jump", () => enter("rest"));
}

function enter(next) {
  state = next;
  setPress(PLAYING.includes(state) ? state : null);
}

function point(pixel) {
  pointed = pixel;
  setCursor(isOnCanvas(pixel) ? camera.cellAt(pixel.x, pixel.y) : null);
}

/** Whether a hint or a key has taken the cursor elsewhere, and the mouse has rested since. */
function hasLostCursor(pixel) {
  const cursor = shownCursor();
  if (!cursor || !camera.isClose || !isSameSpot(pixel, pointed)) return false;
  return !isSameCell(cursor, camera.cellAt(pointed.x, pointed.y));
}

function press(event, onClick) {
  const { button, buttons, ctrlKey } = event;
  if (state === "drag" || button > RIGHT) return;
  event.preventDefault(); // or the middle button would scroll
  canvas.focus();
  origin = pixelOf(event);
  const isFetching = hasLostCursor(origin);
  point(origin);
  if (button === MIDDLE || buttons & MIDDLE_HELD || buttons === BOTH_HELD) return enter("chord");
  if (button === LEFT && !ctrlKey) return enter(isFetching ? "fetch" : "plain");
  if (isOn("flagging")) return enter(isFetching ? "rest" : "other");
  enter("rest");
  onClick(origin, "other");
}

function move(event) {
  const pixel = pixelOf(event);
  if (!event.buttons && state !== "rest") enter("rest"); // It was released in another window.
  if (["plain", "fetch"].includes(state) && beginsDrag(pixel)) enter("drag");
  if (state === "drag") {
    camera.drag(origin.x - pixel.x, origin.y - pixel.y);
    origin = pixel;
  } else if (state !== "rest" || (event.target === canvas && !hasLostCursor(pixel))) {
    point(pixel);
  }
}

function beginsDrag(pixel) {
  if (camera.isClose && camera.showsAll) return false;
  return distance(origin, pixel) > Math.max(DRAG_CELLS * camera.scale, LEAST_DRAG);
}

function release(event, onClick) {
  if (state === "rest" || event.button > RIGHT) return;
  if (state === "drag" && event.button !== LEFT) return;
  const [how, pixel] = [state, pixelOf(event)];
  enter("rest");
  point(pixel);
  if (PLAYING.includes(how) && isOnCanvas(pixel)) onClick(pixel, how);
}

function zoom(event) {
  event.preventDefault();
  if (state !== "drag") enter("rest");
  // A pinch on a touchpad comes as small steps with Ctrl held.
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 3 : 1);
  const pixel = pixelOf(event);
  camera.zoom(2 ** (-Math.max(-400, Math.min(pixels, 400)) / 250), pixel.x, pixel.y);
  point(pixel);
}
