// Fetches what the camera sees, one request at a time. Until a frame comes, the last one is drawn
// where it belongs, so panning and zooming never wait for the server.

import { SMALLEST_TILE } from "./painter.js";

const MARGIN = 48; // pixels round the screen
const SMALLEST_BIN = 2; // pixels
const MOST_BINS = 600_000;
const MOST_CHANCES = 2n ** 16n; // cells

export class Frames {
  frame = null; // { top, left, height, width, bits, rows, cols, data, note, chances }
  withChances = false;
  #busy = false;
  #stale = false;

  constructor(server, camera, onFrame) {
    Object.assign(this, { server, camera, onFrame });
  }

  async refresh() {
    this.#stale = true;
    if (this.#busy || !this.server.status) return;
    this.#busy = true;
    try {
      while (this.#stale) {
        this.#stale = false;
        await this.#fetch();
      }
    } finally {
      this.#busy = false;
    }
  }

  async #fetch() {
    const { camera, server } = this;
    const pixels = (camera.rows.pixels + 2 * MARGIN) * (camera.cols.pixels + 2 * MARGIN);
    const bin = Math.max(SMALLEST_BIN, Math.sqrt(pixels / MOST_BINS));
    const bits = BigInt(Math.max(0, Math.ceil(Math.log2(bin / camera.scale))));
    const screen = camera.screen(MARGIN, bits);
    const chances =
      this.withChances &&
      camera.scale >= SMALLEST_TILE &&
      screen.height * screen.width <= MOST_CHANCES;
    const key = (status) =>
      [...Object.values(screen), bits, chances, status.game, status.version].join();
    if (key(server.status) === this.frame?.key) return;

    const { data, note, status } = await server.ask("frame", { ...screen, bits });
    this.frame = {
      ...screen,
      bits,
      note,
      key: key(status),
      rows: Number(screen.height >> bits),
      cols: Number(screen.width >> bits),
      data: bytesOf(atob(data)),
      chances: chances ? await server.ask("chances", screen) : null,
    };
    this.onFrame();
  }
}

function bytesOf(text) {
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
