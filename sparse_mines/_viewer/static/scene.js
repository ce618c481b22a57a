// Fetches what the camera sees. Until a frame comes, the last one is drawn where it belongs, so
// panning and zooming never wait for the server.

import { CODE, cellOf } from "./cells.js";
import { Layer } from "./layer.js";

const MARGIN = 48; // pixels round the screen
const SMALLEST_BIN = 2; // pixels
const MOST_BINS = 600_000;
const MARK_SPACING = 16; // pixels; a bin of at least this size gets one mark of each kind
const MOST_MARKS = 30_000;
const MOST_CHANCES = 2n ** 16n; // cells

/** Sends a "change" event when there is something new to draw. */
export class Scene extends EventTarget {
  withChances = false;
  #layers;

  constructor(server, camera) {
    super();
    Object.assign(this, { server, camera });
    const layer = (name, wanted, read, slow) =>
      new Layer({
        slow,
        wanted: () => {
          const fields = server.status && wanted(server.status);
          return fields ? { game: server.status.game, ...fields } : null;
        },
        load: async (fields, signal) => ({
          ...fields,
          ...read(await server.ask(name, fields, signal), fields),
        }),
        onChange: () => {
          this.refresh();
          this.dispatchEvent(new Event("change"));
        },
      });
    this.#layers = {
      frame: layer("frame", this.#frameWanted, readFrame),
      chances: layer("chances", this.#chancesWanted, readChances),
      flags: layer("flags", this.#flagsWanted, readMarks),
      pockets: layer("pockets", this.#pocketsWanted, readMarks, true),
    };
    camera.addEventListener("change", () => this.refresh());
    server.addEventListener("status", () => this.refresh());
    server.addEventListener("trouble", () => {
      if (server.trouble) return;
      for (const each of Object.values(this.#layers)) each.forget();
      this.refresh();
    });
  }

  /** { top, left, height, width, bits, rows, cols, data, note }, or null. */
  get frame() {
    return this.#ofThisGame("frame");
  }

  get flags() {
    return this.#ofThisGame("flags")?.cells ?? [];
  }

  get pockets() {
    return this.#ofThisGame("pockets")?.cells ?? [];
  }

  /** Those from before a move are no longer true, so they are never given. */
  get chances() {
    const chances = this.#ofThisGame("chances");
    return chances?.turn === this.server.status?.turn ? chances : null;
  }

  get isFindingPockets() {
    return this.#layers.pockets.isLoading;
  }

  /** The frame comes first, so that nothing else takes the server's time from it. */
  refresh() {
    const { frame, ...others } = this.#layers;
    frame.refresh();
    for (const layer of Object.values(others)) layer.refresh(!frame.isLoading);
  }

  /** Settles once a frame shows this version of the game, or the server is in trouble. */
  async drawn(version) {
    while (!(this.frame?.version >= version || this.server.trouble)) {
      await new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
    }
  }

  /** What the screen shows in a cell; undefined if no frame has brought it yet. */
  codeAt(cell) {
    const { frame } = this;
    return frame?.bits === 0n ? frame.data[indexIn(frame, cell)] : undefined;
  }

  /** The chance of a mine in a hidden cell, if chances are on show there. */
  chanceAt(cell) {
    const { chances } = this;
    if (!chances || this.codeAt(cell) !== CODE.HIDDEN) return undefined;
    const index = indexIn(chances, cell);
    return index < 0 ? undefined : (chances.own.get(index) ?? chances.elsewhere);
  }

  /** Whether digits bear on the cell's chance. All other cells share one. */
  hasOwnChance(cell) {
    return this.chances.own.has(indexIn(this.chances, cell));
  }

  #ofThisGame(name) {
    const { value } = this.#layers[name];
    return value?.game === this.server.status?.game ? value : null;
  }

  #frameWanted = ({ version }) => ({ ...this.#bins(SMALLEST_BIN, MOST_BINS), version });

  #chancesWanted = ({ version, turn, over, safeStart }) => {
    const screen = this.camera.screen(MARGIN);
    const fits = this.camera.isClose && screen.height * screen.width <= MOST_CHANCES;
    return this.withChances && fits && !over && !safeStart && { ...screen, version, turn };
  };

  #flagsWanted = ({ turn }) =>
    !this.camera.isClose && { ...this.#bins(MARK_SPACING, MOST_MARKS), turn };

  // While a frame shows every cell, the unsolved ones need no marks.
  #pocketsWanted = (status) =>
    this.#frameWanted(status).bits > 0n &&
    !status.over && { ...this.#bins(MARK_SPACING, MOST_MARKS), version: status.version };

  /** The screen in the smallest bins that have at least `side` pixels, and are few enough. */
  #bins(side, most) {
    const { camera } = this;
    const pixels = (camera.rows.pixels + 2 * MARGIN) * (camera.cols.pixels + 2 * MARGIN);
    const cells = Math.max(side, Math.sqrt(pixels / most)) / camera.scale;
    const bits = BigInt(Math.max(0, Math.ceil(Math.log2(cells))));
    return { ...camera.screen(MARGIN, bits), bits };
  }
}

/** Where a cell comes in a rectangle's reading order; -1 if it is outside. */
function indexIn({ top, left, height, width }, { row, col }) {
  const isInside = top <= row && row < top + height && left <= col && col < left + width;
  return isInside ? Number((row - top) * width + col - left) : -1;
}

function readFrame({ data, note, version }, { height, width, bits }) {
  const text = atob(data);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return { rows: Number(height >> bits), cols: Number(width >> bits), data: bytes, note, version };
}

function readChances({ cells, elsewhere, exact }, { width }) {
  const own = new Map(cells.map(([row, col, chance]) => [row * Number(width) + col, chance]));
  return { own, elsewhere, exact };
}

const readMarks = ({ cells }) => ({ cells: cells.map(cellOf) });
