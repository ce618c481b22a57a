// Talks to the server. Whole numbers travel as text, since JSON's are rounded past 2^53.

export class Refusal extends Error {}

const LOST = "The server is not answering.";

export class Server {
  status = null;
  #moves = Promise.resolve();

  /** `onStatus(status, previous)` hears every reply; `onTrouble(words)` hears of a lost server. */
  constructor(onStatus, onTrouble) {
    Object.assign(this, { onStatus, onTrouble });
  }

  async ask(name, fields = {}) {
    const body = JSON.stringify({ game: this.status?.game, ...fields }, (_, value) =>
      typeof value === "bigint" || typeof value === "number" ? String(value) : value,
    );
    let response;
    try {
      response = await fetch(`api/${name}`, { method: "POST", body });
    } catch {
      const file = this.status?.file;
      this.onTrouble(file ? `${LOST} Play ${file} again, and this page goes on.` : LOST);
      throw new Refusal("");
    }
    const failed = { refused: `the server failed with status ${response.status}` };
    const reply = await response.json().catch(() => failed);
    if (reply.status) this.#hear(reply.status);
    if (reply.refused) throw new Refusal(reply.refused);
    return reply;
  }

  /** As `ask`, but after every earlier move, and in the game that the player was looking at. */
  async move(name, fields) {
    const game = this.status?.game;
    const reply = this.#moves.then(() => this.ask(name, { game, ...fields }));
    this.#moves = reply.catch(() => {});
    return reply;
  }

  #hear(status) {
    const previous = this.status;
    if (previous?.game === status.game && previous.version > status.version) return;
    const [top, left, height, width] = status.bounds.map(BigInt);
    this.status = { ...status, bounds: { top, left, height, width } };
    this.onTrouble(status.trouble);
    this.onStatus(this.status, previous);
  }
}
