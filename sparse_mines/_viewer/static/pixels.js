// A pixel is { x, y }, counted from the top left corner of the board's canvas.

import { canvas } from "./game.js";

const SLOP = 12; // pixels that a hand may wander and still count as resting

export function pixelOf({ clientX, clientY }) {
  const { x, y } = canvas.getBoundingClientRect();
  return { x: clientX - x, y: clientY - y };
}

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
export const isSameSpot = (a, b) => Boolean(a && b) && distance(a, b) <= SLOP;
export const isOnCanvas = ({ x, y }) =>
  0 <= x && x < canvas.clientWidth && 0 <= y && y < canvas.clientHeight;
