// Draws the scene: tiles with digits close up, a bitmap with marks from afar, and then the hint and
// the cursor.

import { drawBitmap } from "./bitmap.js";
import { CODE } from "./cells.js";
import { blend, colourOfChance, css, readColours } from "./colours.js";
import { drawTile, write } from "./tiles.js";

export const LEGIBLE_CHANCE = 22; // pixels a cell; below this a chance is only a colour
const SMALLEST_RING = 14; // pixels
const MARK = 4.5; // pixels from the middle of a mark to its edge
const CROWD = 200; // more marks than this are drawn smaller, or they would hide the board
const [BAR, SHORTEST_BAR] = [5, 28]; // pixels across a scroll bar, and along it
const DARK = "#111"; // for text on the pale colours of hints and chances

export class Painter {
  #tiles = new Map();
  #tileSide = 0;
  #bitmaps = new WeakMap();

  constructor(canvas, camera) {
    Object.assign(this, { canvas, camera, pen: canvas.getContext("2d") });
  }

  readColours() {
    this.colours = readColours(this.canvas);
    this.#tiles.clear();
    this.#bitmaps = new WeakMap();
  }

  draw(scene, hint, cursor, press) {
    const { pen } = this;
    this.#clear();
    pen.save();
    this.#clipToBoard();
    if (scene.frame) this.#drawFrame(scene);
    pen.restore();
    this.#drawMarks(scene.pockets, "guess", circle);
    this.#drawMarks(scene.flags, "flag", pennant);
    if (hint) this.#drawHint(hint);
    if (cursor && press && this.camera.isClose) this.#drawPress(scene, cursor, press);
    if (cursor) this.#drawCursor(cursor);
    if (!scene.server.status.endless) this.#drawScrollBars();
  }

  #clear() {
    const { canvas, camera, pen } = this;
    const [width, height] = [camera.cols.pixels, camera.rows.pixels];
    const size = [width, height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.fillStyle = css(this.colours.beyond);
    pen.fillRect(0, 0, width, height);
  }

  #clipToBoard() {
    const { camera, pen, colours } = this;
    const board = camera.screen(camera.scale);
    const [x, y] = camera.pixelOf({ row: board.top, col: board.left });
    const [across, down] = [board.width, board.height].map((cells) =>
      Math.max(Number(cells) * camera.scale, 1),
    );
    pen.beginPath();
    pen.rect(x, y, across, down);
    pen.clip();
    pen.fillStyle = css(blend(colours.open, colours.hidden, 0.5)); // until its frame comes
    pen.fill();
  }

  #drawFrame(scene) {
    const { camera, pen } = this;
    const { frame, chances } = scene;
    const [x, y] = camera.pixelOf({ row: frame.top, col: frame.left });
    const side = camera.scale * 2 ** Number(frame.bits);
    if (frame.bits || !camera.isClose) {
      if (!this.#bitmaps.has(frame)) this.#bitmaps.set(frame, drawBitmap(frame, this.colours));
      pen.imageSmoothingEnabled = false;
      pen.drawImage(this.#bitmaps.get(frame), x, y, frame.cols * side, frame.rows * side);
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
        if (!chances) continue;
        const cell = { row: frame.top + BigInt(row), col: frame.left + BigInt(col) };
        const chance = scene.chanceAt(cell);
        if (chance === undefined) continue;
        this.#drawChance(left, top, side, chance, scene.hasOwnChance(cell));
      }
    }
  }

  #tile(code, side) {
    const pixels = Math.ceil(side * devicePixelRatio);
    if (pixels !== this.#tileSide) this.#tiles.clear();
    this.#tileSide = pixels;
    if (!this.#tiles.has(code)) this.#tiles.set(code, drawTile(code, pixels, this.colours));
    return this.#tiles.get(code);
  }

  /** The cells that share one chance are only tinted. The legend has their figure. */
  #drawChance(x, y, side, chance, isOwn) {
    this.#fillSlab(x, y, side, css(colourOfChance(this.colours, chance), isOwn ? 1 : 0.45));
    if (!isOwn || side < LEGIBLE_CHANCE) return;
    // Only what is certain reads 0 or 100.
    const rounded = Math.min(Math.round(100 * chance), 99) || "<1";
    const text = chance % 1 ? rounded : 100 * chance;
    write(this.pen, text, x + side / 2, y + side / 2, (chance === 1 ? 0.38 : 0.46) * side, DARK);
  }

  /** It fills cells and rings none, so that it cannot be taken for the cursor. */
  #drawHint({ cell, chance, because, flagged }) {
    const { camera, pen, colours } = this;
    for (const digit of because) {
      this.#fillSlab(...camera.pixelOf(digit), camera.scale, css(colours.safe, 0.3));
    }
    const [x, y, side] = this.#boxOf(cell);
    this.#fillSlab(x, y, side, css(chance ? colours.guess : colours.safe, flagged ? 0.55 : 1));
    if (!flagged) write(pen, chance ? "?" : "✓", x + side / 2, y + side / 2, 0.7 * side, DARK);
  }

  /** The hidden cells that a held button may reveal look sunken. */
  #drawPress(scene, { row, col }, press) {
    const { camera, colours } = this;
    const isChord = press === "chord" || (press === "plain" && scene.codeAt({ row, col }) <= 8);
    const steps = isChord ? [-1n, 0n, 1n] : [0n];
    const cells = steps.flatMap((down) => steps.map((on) => ({ row: row + down, col: col + on })));
    for (const cell of cells.filter((each) => scene.codeAt(each) === CODE.HIDDEN)) {
      this.#fillSlab(...camera.pixelOf(cell), camera.scale, css(colours.pressed));
    }
  }

  /** Where the board goes on past the screen, a bar shows which part of it this is. */
  #drawScrollBars() {
    const { camera, pen, colours } = this;
    const [across, down] = [camera.cols, camera.rows].map((axis) => thumbOf(axis, camera.scale));
    pen.beginPath();
    if (across) pen.roundRect(across.at, camera.rows.pixels - BAR - 2, across.length, BAR, BAR);
    if (down) pen.roundRect(camera.cols.pixels - BAR - 2, down.at, BAR, down.length, BAR);
    this.#stroke(colours.panel, 2);
    pen.fillStyle = css(colours.faint);
    pen.fill();
  }

  #drawCursor(cell) {
    const { pen, colours } = this;
    const [x, y, side] = this.#boxOf(cell);
    pen.beginPath();
    pen.roundRect(x, y, side, side, 0.16 * side);
    this.#stroke(colours.panel, 4.5);
    this.#stroke(colours.ink, 2.5);
  }

  #drawMarks(cells, colour, trace) {
    const { camera, pen, colours } = this;
    const size = cells.length > CROWD ? MARK / 2 : MARK;
    pen.fillStyle = css(colours[colour]);
    for (const cell of cells) {
      pen.beginPath();
      trace(pen, ...camera.pixelOf(cell).map((pixel) => pixel + camera.scale / 2), size);
      pen.fill();
      this.#stroke(colours.ink, size / MARK);
    }
  }

  /** A cell's [x, y, side] on the screen, enlarged if it is too small to see. */
  #boxOf(cell) {
    const { camera } = this;
    const side = camera.isClose ? camera.scale : SMALLEST_RING;
    return [...camera.pixelOf(cell).map((pixel) => pixel - (side - camera.scale) / 2), side];
  }

  #fillSlab(x, y, side, style) {
    const { pen } = this;
    pen.fillStyle = style;
    pen.beginPath();
    pen.roundRect(x + 0.04 * side, y + 0.04 * side, 0.92 * side, 0.92 * side, 0.14 * side);
    pen.fill();
  }

  #stroke(colour, lineWidth) {
    Object.assign(this.pen, { strokeStyle: css(colour), lineWidth }).stroke();
  }
}

/** A scroll bar's place and length along one axis; null if no cell is cut off there. */
function thumbOf(axis, scale) {
  const [start, end] = axis.ends(scale);
  const [before, after] = [Math.max(-start, 0), Math.max(end - axis.pixels, 0)];
  if (before + after < 1) return null;
  const length = Math.max(axis.pixels ** 2 / (before + axis.pixels + after), SHORTEST_BAR);
  return { at: ((axis.pixels - length) * before) / (before + after), length };
}

function circle(pen, x, y, size) {
  pen.arc(x, y, size, 0, 2 * Math.PI);
}

function pennant(pen, x, y, size) {
  pen.moveTo(x - size, y - 1.3 * size);
  pen.lineTo(x + 1.5 * size, y);
  pen.lineTo(x - size, y + 1.3 * size);
  pen.closePath();
}
