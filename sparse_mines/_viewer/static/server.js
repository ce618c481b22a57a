// Talks to the server. Whole numbers travel as text, since JSON's are rounded past 2^53.

import { Refusal } from "./refusal.js";

const POLL = 700; // milliseconds between asking whether another tab or program has moved
const PATIENCE = 3000; // milliseconds that such a question may go unanswered

const SILENT = "the server is not answering. Earlier moves may still be made; new ones are ignored";
const LOCKED = "to get in, open the address that sparse-mines play printed; it is new for each run";

/** Sends a "status" event when the game's status changes, and "trouble" when `trouble` does. */
export class Server extends EventTarget {
  status = null;
  heardAt = 0; // when `status` came
  trouble = "";
  #token = new URLSearchParams(location.search).get("token") ?? "";
  #moves = Promise.resolve();

  get isLocked() {
    return this.trouble === LOCKED;
  }

  /** Aborting the `signal` stops the server's work too. */
  async ask(name, fields = {}, signal = null) {
    const body = JSON.stringify({ game: this.status?.game, ...fields }, (_, value) =>
      typeof value === "bigint" || typeof value === "number" ? String(value) : value,
    );
    const headers = { Authorization: `Bearer ${encodeURIComponent(this.#token)}` };
    let response;
    let reply;
    try {
      response = await fetch(`api/${name}`, { method: "POST", headers, body, signal });
      reply = response.status < 500 ? await response.json() : { refused: "the server failed" };
    } catch {
      if (!signal?.aborted || signal.reason.name === "TimeoutError") this.#setTrouble(SILENT);
      throw new Refusal("");
    }
    if (response.status === 401) {
      this.#setTrouble(LOCKED);
      throw new Refusal("");
    }
    if (reply.status) this.#hear(reply.status);
    if (reply.refused) throw new Refusal(reply.refused);
    return reply;
  }

  /** As `ask`, but after every earlier move, and in the game that the player was looking at. */
  async askInTurn(name, fields, signal) {
    const game = this.status?.game;
    await this.#moves;
    return this.ask(name, { game, ...fields }, signal);
  }

  /** As `askInTurn`, and later requests wait for it. None is taken while there is trouble. */
  async move(name, fields, signal) {
    if (this.trouble) throw new Refusal("");
    const reply = this.askInTurn(name, fields, signal);
    this.#moves = reply.catch(() => {});
    return reply;
  }

  async poll() {
    try {
      await this.ask("status", {}, AbortSignal.timeout(PATIENCE));
    } finally {
      setTimeout(() => this.poll(), POLL);
    }
  }

  #hear(status) {
    const previous = this.status;
    if (!previous || status.version > previous.version) {
      const [top, left, height, width] = status.bounds.map(BigInt);
      this.status = { ...status, bounds: { top, left, height, width } };
      this.heardAt = performance.now();
      this.dispatchEvent(new CustomEvent("status", { detail: previous }));
    }
    this.#setTrouble(status.trouble);
  }

  #setTrouble(words) {
    if (words === this.trouble) return;
    this.trouble = words;
    this.dispatchEvent(new Event("trouble"));
  }
}
