// Draws a frame: tiles with digits close up, and a pixel for each cell or bin from afar.

export const SMALLEST_TILE = 10; // pixels; below this no digit is legible
export const CODE = { EXPLODED: 9, FLAGGED: 10, MINE: 11, WRONG_FLAG: 12, HIDDEN: 255 };

const NAMES = [
  "beyond",
  "open",
  "grid",
  "hidden",
  "flag",
  "blast",
  "safe",
  "ink",
  "accent",
  "panel",
];
const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8];

const css = (colour) => `rgb(${colour})`;
const blend = (from, to, share) => from.map((part, i) => Math.round(part + (to[i] - part) * share));

export class Painter {
  #tiles = new Map();
  #tileSide = 0;
  #bitmaps = new WeakMap();

  constructor(canvas, camera) {
    Object.assign(this, { canvas, camera, pen: canvas.getContext("2d") });
    this.readColours();
  }

  readColours() {
    this.colours = {};
    for (const name of [...NAMES, ...DIGITS.map((digit) => `digit-${digit}`)]) {
      this.canvas.style.color = `var(--${name})`;
      this.colours[name] = getComputedStyle(this.canvas)
        .color.match(/\d+/g)
        .slice(0, 3)
        .map(Number);
    }
    this.#tiles.clear();
    this.#bitmaps = new WeakMap();
  }

  /** `marks` are [cell, name of a colour] pairs, for cells to draw a ring round. */
  draw(frame, marks) {
    const { canvas, camera, pen, colours } = this;
    const [width, height] = [camera.cols.pixels, camera.rows.pixels];
    const size = [width, height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.fillStyle = css(colours.beyond);
    pen.fillRect(0, 0, width, height);

    const board = camera.screen(camera.scale);
    const [x, y] = camera.pixelOf({ row: board.top, col: board.left });
    const [across, down] = [board.width, board.height].map((n) =>
      Math.max(Number(n) * camera.scale, 1),
    );
    pen.save();
    pen.beginPath();
    pen.rect(x, y, across, down);
    pen.clip();
    pen.fillStyle = css(blend(colours.open, colours.hidden, 0.5)); // until its frame comes
    pen.fill();
    if (frame) this.#drawFrame(frame);
    pen.restore();
    for (const [cell, colour] of marks) this.#drawRing(cell, colour);
  }

  #drawFrame(frame) {
    const { camera, pen } = this;
    const [x, y] = camera.pixelOf({ row: frame.top, col: frame.left });
    const side = camera.scale * 2 ** Number(frame.bits);
    if (frame.bits || side < SMALLEST_TILE) {
      pen.imageSmoothingEnabled = false;
      pen.drawImage(this.#bitmap(frame), x, y, frame.cols * side, frame.rows * side);
      return;
    }
    // Each edge lies on a whole pixel of the device, or hairlines would show between tiles.
    const snap = (pixel) => Math.round(pixel * devicePixelRatio) / devicePixelRatio;
    const visible = (start, pixels, count) => [
      Math.max(0, Math.floor(-start / side)),
      Math.min(count, Math.ceil((pixels - start) / side)),
    ];
    const [firstRow, endRow] = visible(y, camera.rows.pixels, frame.rows);
    const [firstCol, endCol] = visible(x, camera.cols.pixels, frame.cols);
    for (let row = firstRow; row < endRow; row++) {
      const [top, bottom] = [snap(y + row * side), snap(y + (row + 1) * side)];
      for (let col = firstCol; col < endCol; col++) {
        const left = snap(x + col * side);
        const tile = this.#tile(frame.data[row * frame.cols + col], side);
        pen.drawImage(tile, left, top, snap(x + (col + 1) * side) - left, bottom - top);
      }
    }
    for (const [row, col, chance] of frame.chances?.cells ?? []) {
      if (frame.data[row * frame.cols + col] !== CODE.HIDDEN) continue;
      this.#drawChance(x + col * side, y + row * side, side, chance);
    }
  }

  #drawChance(x, y, side, chance) {
    const { pen } = this;
    pen.fillStyle = `hsl(${130 * (1 - chance)} 70% 74%)`;
    pen.beginPath();
    pen.roundRect(x + 0.05 * side, y + 0.05 * side, 0.9 * side, 0.9 * side, 0.14 * side);
    pen.fill();
    // Only what is certain reads 0 or 100.
    const percent = chance % 1 ? Math.min(Math.max(Math.round(100 * chance), 1), 99) : 100 * chance;
    write(pen, percent, x + side / 2, y + side / 2, 0.4 * side, "#111");
  }

  #drawRing(cell, colour) {
    const { camera, pen } = this;
    const side = Math.max(camera.scale, 14);
    const [x, y] = camera.pixelOf(cell).map((pixel) => pixel - (side - camera.scale) / 2);
    pen.beginPath();
    pen.roundRect(x, y, side, side, 0.16 * side);
    for (const [name, thickness] of [
      ["panel", 6],
      [colour, 3],
    ]) {
      pen.strokeStyle = css(this.colours[name]);
      pen.lineWidth = thickness;
      pen.stroke();
    }
  }

  #bitmap(frame) {
    if (!this.#bitmaps.has(frame)) {
      const palette = new Uint8Array(4 * 256).fill(255);
      for (let byte = 0; byte < 256; byte++)
        palette.set(this.#colourOf(byte, frame.bits), 4 * byte);
      const image = new ImageData(frame.cols, frame.rows);
      const [pixels, words] = [image.data, palette].map((bytes) => new Uint32Array(bytes.buffer));
      for (let i = 0; i < pixels.length; i++) pixels[i] = words[frame.data[i]];
      const bitmap = new OffscreenCanvas(frame.cols, frame.rows);
      bitmap.getContext("2d").putImageData(image, 0, 0);
      this.#bitmaps.set(frame, bitmap);
    }
    return this.#bitmaps.get(frame);
  }

  #colourOf(byte, isShade) {
    const { open, hidden, blast, flag, ink } = this.colours;
    if (isShade || byte === 0) return blend(open, hidden, byte / 255);
    if (byte <= 8) return blend(open, this.colours[`digit-${byte}`], 0.22);
    return { [CODE.EXPLODED]: blast, [CODE.FLAGGED]: flag, [CODE.MINE]: ink }[byte] ?? hidden;
  }

  #tile(code, side) {
    const pixels = Math.ceil(side * devicePixelRatio);
    if (pixels !== this.#tileSide) this.#tiles.clear();
    this.#tileSide = pixels;
    if (!this.#tiles.has(code)) this.#tiles.set(code, drawTile(code, pixels, this.colours));
    return this.#tiles.get(code);
  }
}

function write(pen, text, x, y, size, colour) {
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

function drawTile(code, pixels, colours) {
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
