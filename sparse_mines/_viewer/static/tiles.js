// The picture of one cell, close up.

import { CODE } from "./cells.js";
import { blend, css } from "./colours.js";

export function write(pen, text, x, y, size, colour) {
  pen.font = `700 ${size}px system-ui, sans-serif`;
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", fillStyle: colour });
  pen.fillText(text, x, y + 0.06 * size);
}

// Shapes on a tile of 16 x 16.
const SLAB =
  "M3 .7h10A2.3 2.3 0 0 1 15.3 3v10a2.3 2.3 0 0 1-2.3 2.3H3A2.3 2.3 0 0 1 .7 13V3A2.3 2.3 0 0 1 3 .7";
const POLE = "M5.2 3.2h1.1v8.6h1.6v1.1H3.7v-1.1h1.5z";
const PENNANT = "M6.3 3.2 12.4 6 6.3 8.8z";
const BALL = "M4.6 8a3.4 3.4 0 1 0 6.8 0 3.4 3.4 0 1 0-6.8 0";
const SPIKES = "M8 3v10M3 8h10M4.5 4.5l7 7M11.5 4.5l-7 7";
const CROSS = "M3 3l10 10M13 3 3 13";

export function drawTile(code, pixels, colours) {
  const tile = new OffscreenCanvas(pixels, pixels);
  const pen = tile.getContext("2d");
  const fill = (shape, colour) => {
    pen.fillStyle = css(colour);
    pen.fill(new Path2D(shape));
  };
  const stroke = (shape, colour) => {
    Object.assign(pen, { strokeStyle: css(colour), lineWidth: 1.1, lineCap: "round" });
    pen.stroke(new Path2D(shape));
  };
  fill(`M0 0h${pixels}v${pixels}H0z`, colours.grid);
  fill(`M1 1h${pixels}v${pixels}H1z`, colours.open);
  if (code >= 1 && code <= 8) {
    write(pen, code, pixels / 2, pixels / 2, 0.64 * pixels, css(colours[`digit-${code}`]));
  }
  if (code <= 8) return tile;
  pen.scale(pixels / 16, pixels / 16);
  const flagged = code === CODE.FLAGGED || code === CODE.WRONG_FLAG;
  const plain = blend(colours.hidden, colours.open, code === CODE.HIDDEN ? 0 : 0.45);
  fill(SLAB, code === CODE.EXPLODED ? colours.blast : plain);
  if (flagged) {
    fill(POLE, colours.ink);
    fill(PENNANT, colours.flag);
    if (code === CODE.WRONG_FLAG) stroke(CROSS, colours.ink);
  } else if (code !== CODE.HIDDEN) {
    const colour = code === CODE.EXPLODED ? [255, 255, 255] : colours.ink;
    fill(BALL, colour);
    stroke(SPIKES, colour);
  }
  return tile;
}
