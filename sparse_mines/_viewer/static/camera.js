// Which cells are on the screen. The middle of the screen is a BigInt cell and a fraction of one,
// and only differences from it become floats, so every cell out to 10^18 is exact.

export const PLAYING_SCALE = 30; // pixels a cell
const SMALLEST_TILE = 10; // pixels; below this no digit is legible, and no move is made
export const LARGEST_SCALE = 160;

const clamp = (value, least, most) => (value < least ? least : value > most ? most : value);

class Axis {
  cell = 0n;
  fraction = 0.5;
  first = 0n; // the board's extent
  length = 1n;
  pixels = 1; // the screen's

  moveTo(cell, fraction) {
    const whole = Math.floor(fraction);
    const wanted = cell + BigInt(whole);
    this.cell = this.nearestTo(wanted);
    this.fraction = this.cell === wanted ? fraction - whole : Number(wanted > this.cell);
  }

  pixelOf(cell, scale) {
    return (Number(cell - this.cell) - this.fraction) * scale + this.pixels / 2;
  }

  /** The pixels at which the board starts and ends. */
  ends(scale) {
    return [this.first, this.first + this.length].map((cell) => this.pixelOf(cell, scale));
  }

  nearestTo(cell) {
    return clamp(cell, this.first, this.first + this.length - 1n);
  }

  cellAt(pixel, scale) {
    return this.cell + BigInt(Math.floor((pixel - this.pixels / 2) / scale + this.fraction));
  }

  /** The board's cells on the screen and a margin, as [first, length] in whole bins. */
  span(scale, margin, bits) {
    const [from, to] = [-margin, this.pixels + margin].map(
      (pixel) => this.nearestTo(this.cellAt(pixel, scale)) >> bits,
    );
    return [from << bits, (to - from + 1n) << bits];
  }
}

/** Sends a "change" event whenever it moves, and a "jump" event too if it goes there at once. */
export class Camera extends EventTarget {
  rows = new Axis();
  cols = new Axis();
  scale = PLAYING_SCALE;
  #glides = 0;

  get isClose() {
    return this.scale > SMALLEST_TILE - 0.01; // a glide to that very size may fall just short
  }

  get isGliding() {
    return this.#glides > 0;
  }

  get middle() {
    return { row: this.rows.cell, col: this.cols.cell };
  }

  /** Whether the screen holds all of the board. */
  get showsAll() {
    return [this.rows, this.cols].every((axis) => {
      const [start, end] = axis.ends(this.scale);
      return start > -0.5 && end < axis.pixels + 0.5;
    });
  }

  /** The scale at which the whole board fits. */
  get wholeScale() {
    return Math.min(
      ...[this.rows, this.cols].map((axis) => (0.94 * axis.pixels) / Number(axis.length)),
    );
  }

  setBounds({ top, left, height, width }) {
    Object.assign(this.rows, { first: top, length: height });
    Object.assign(this.cols, { first: left, length: width });
  }

  resize(width, height) {
    if (width === this.cols.pixels && height === this.rows.pixels) return;
    this.cols.pixels = Math.max(width, 1);
    this.rows.pixels = Math.max(height, 1);
    this.#changed();
  }

  holds({ row, col }) {
    const within = (cell, { first, length }) => first <= cell && cell < first + length;
    return within(row, this.rows) && within(col, this.cols);
  }

  nearestTo({ row, col }) {
    return { row: this.rows.nearestTo(row), col: this.cols.nearestTo(col) };
  }

  /** Whether all of the cell is on the screen. */
  shows(cell) {
    return this.#overhang(cell).every((pixels) => Math.abs(pixels) < 0.5);
  }

  /** Whether any of it is. */
  touches(cell) {
    return this.#overhang(cell).every((pixels) => Math.abs(pixels) < this.scale);
  }

  /** Pan just far enough to show all of the cell. */
  bringIn(cell) {
    this.pan(...this.#overhang(cell));
  }

  pixelOf({ row, col }) {
    return [this.cols.pixelOf(col, this.scale), this.rows.pixelOf(row, this.scale)];
  }

  cellAt(x, y) {
    return { row: this.rows.cellAt(y, this.scale), col: this.cols.cellAt(x, this.scale) };
  }

  /** As `cellAt`, but a pixel just off the board gives its nearest cell: it may be a hairline. */
  cellNear(x, y) {
    const near = (axis, pixel) => {
      const [cell, reach] = [axis.cellAt(pixel, this.scale), BigInt(Math.ceil(12 / this.scale))];
      return clamp(axis.nearestTo(cell), cell - reach, cell + reach);
    };
    return { row: near(this.rows, y), col: near(this.cols, x) };
  }

  screen(margin = 0, bits = 0n) {
    const [top, height] = this.rows.span(this.scale, margin, bits);
    const [left, width] = this.cols.span(this.scale, margin, bits);
    return { top, left, height, width };
  }

  /** The cells that are wholly on the screen. */
  wholeCells() {
    return this.screen(1 - Math.min(this.scale, this.rows.pixels / 2, this.cols.pixels / 2));
  }

  /** The middle of the screen comes so far `down` and `across` the cell. */
  goTo({ row, col }, scale = this.scale, [down, across] = [0.5, 0.5]) {
    this.rows.moveTo(row, down);
    this.cols.moveTo(col, across);
    this.scale = this.#allowed(scale);
    this.#jumped();
  }

  fit() {
    for (const axis of [this.rows, this.cols]) {
      axis.moveTo(axis.first + axis.length / 2n, Number(axis.length % 2n) / 2);
    }
    this.scale = Math.min(this.wholeScale, 1.6 * PLAYING_SCALE);
    this.#jumped();
  }

  pan(x, y) {
    this.cols.moveTo(this.cols.cell, this.cols.fraction + x / this.scale);
    this.rows.moveTo(this.rows.cell, this.rows.fraction + y / this.scale);
    this.#changed();
  }

  /** As `pan`, but a board that is all on the screen stays where it is. */
  drag(x, y) {
    if (!this.showsAll) this.pan(x, y);
  }

  /** What is at the pixel (x, y) stays there. */
  zoom(factor, x = this.cols.pixels / 2, y = this.rows.pixels / 2) {
    const before = this.scale;
    this.scale = this.#allowed(before * factor);
    const share = this.scale / before - 1;
    this.pan((x - this.cols.pixels / 2) * share, (y - this.rows.pixels / 2) * share);
  }

  /** As `zoom`, but over a fifth of a second. */
  glide(factor) {
    let steps = matchMedia("(prefers-reduced-motion)").matches ? 1 : 12;
    const each = factor ** (1 / steps);
    const step = () => {
      this.zoom(each);
      if (--steps) requestAnimationFrame(step);
      else this.#glides--;
    };
    this.#glides++;
    step();
  }

  /** How many pixels of a cell lie past the screen's edge, across and down. */
  #overhang(cell) {
    const room = [this.cols, this.rows].map((axis) => axis.pixels - this.scale);
    return this.pixelOf(cell).map((pixel, i) => pixel - clamp(pixel, 0, room[i]));
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }

  #jumped() {
    this.#changed();
    this.dispatchEvent(new Event("jump"));
  }

  #allowed(scale) {
    return clamp(scale, Math.min(this.wholeScale / 2, PLAYING_SCALE / 2), LARGEST_SCALE);
  }
}
