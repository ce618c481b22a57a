// The picture of a frame from afar, with a pixel for each cell or bin.

import { CODE } from "./cells.js";
import { blend } from "./colours.js";

const UNPLAYED = 255; // the shade of a bin with nothing revealed
const OUTLINE = 2; // bins

/** Played ground gets an outline, so that even one bin of it can be found. */
export function drawBitmap(frame, colours) {
  const { rows, cols, data } = frame;
  const palette = new Uint8Array(4 * 257).fill(255);
  for (let byte = 0; byte < 256; byte++) palette.set(colourOf(byte, frame.bits, colours), 4 * byte);
  palette.set(colours.accent, 4 * 256);
  const image = new ImageData(cols, rows);
  const [pixels, words] = [image.data, palette].map((bytes) => new Uint32Array(bytes.buffer));
  const outline = frame.bits ? outlineOf(frame) : null;
  for (let i = 0; i < pixels.length; i++) {
    pixels[i] = words[outline?.[i] ? 256 : data[i]];
  }
  const bitmap = new OffscreenCanvas(cols, rows);
  bitmap.getContext("2d").putImageData(image, 0, 0);
  return bitmap;
}

/** The unplayed bins between played ground and the wide unplayed. A small hidden clump has none. */
function outlineOf({ cols, data }) {
  const [played, far] = [new Uint8Array(data.length), new Uint8Array(data.length)];
  for (let i = 0; i < data.length; i++) played[i] = data[i] !== UNPLAYED;
  const nearPlayed = spread(played, cols);
  for (let i = 0; i < data.length; i++) far[i] = 1 - nearPlayed[i];
  const outline = spread(far, cols);
  for (let i = 0; i < data.length; i++) outline[i] &= nearPlayed[i];
  return outline;
}

/** A mask of the bins within `OUTLINE` of those in `data`: spread along the rows, then down. */
function spread(data, cols) {
  const [wide, near] = [new Uint8Array(data.length), new Uint8Array(data.length)];
  for (let i = 0; i < data.length; i++) {
    if (!data[i]) continue;
    const col = i % cols;
    const last = i + Math.min(OUTLINE, cols - 1 - col);
    for (let j = i - Math.min(OUTLINE, col); j <= last; j++) wide[j] = 1;
  }
  for (let shift = -OUTLINE * cols; shift <= OUTLINE * cols; shift += cols) {
    const end = Math.min(data.length, data.length - shift);
    for (let i = Math.max(0, -shift); i < end; i++) near[i] |= wide[i + shift];
  }
  return near;
}

function colourOf(byte, isShade, colours) {
  const { open, hidden, blast, flag, ink } = colours;
  if (isShade || byte === 0) return blend(open, hidden, byte / 255);
  if (byte <= 8) return blend(open, colours[`digit-${byte}`], 0.22);
  const special = { [CODE.EXPLODED]: blast, [CODE.FLAGGED]: flag, [CODE.MINE]: ink };
  return special[byte] ?? hidden;
}
