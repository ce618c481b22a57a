// The parts that the whole page shares, and the drawing of them.

import { Camera } from "./camera.js";
import { byId } from "./elements.js";
import { Painter } from "./painter.js";
import { showPlace } from "./panels.js";
import { Scene } from "./scene.js";
import { Server } from "./server.js";

export const canvas = byId("board");
export const camera = new Camera();
export const server = new Server();
export const scene = new Scene(server, camera);
export const painter = new Painter(canvas, camera);

let cursor = null; // the one cell that a key or a click acts on
let hint = null;
let press = null; // how a held mouse button will play the cursor's cell
let isDrawing = false;

/** Null if there is none, or if it is off the screen. */
export const shownCursor = () => (cursor && camera.touches(cursor) ? cursor : null);

export function setCursor(cell) {
  cursor = cell && camera.holds(cell) ? cell : null;
  redraw();
}

export function setPress(how) {
  press = how;
  redraw();
}

export function setHint(found) {
  hint = found;
  redraw();
}

export function redraw() {
  if (isDrawing || !server.status) return;
  isDrawing = true;
  requestAnimationFrame(() => {
    isDrawing = false;
    painter.draw(scene, hint, shownCursor(), server.status.over ? null : press);
    showPlace(scene, shownCursor());
  });
}

camera.addEventListener("change", redraw);
scene.addEventListener("change", redraw);
server.addEventListener("status", redraw);
