// The words round the board, and the dialogs. All text goes in as text, never as markup.

import { Refusal } from "./server.js";

export const byId = (id) => document.getElementById(id);
export const button = (name) => document.querySelector(`[data-do="${name}"]`);
export const grouped = (number) => BigInt(number).toLocaleString("en");
export const percent = (chance) => `${Number((100 * chance).toPrecision(3))}%`;

const sentence = (words) => words && `${words[0].toUpperCase()}${words.slice(1)}.`;

export function show(id, words) {
  if (byId(id).textContent !== words) byId(id).textContent = words;
  byId(id).hidden = !words;
}

let fading;
export function say(words) {
  show("message", sentence(words));
  clearTimeout(fading);
  fading = setTimeout(() => show("message", ""), 5000);
}

export function showStatus(status) {
  const { state, minesLeft, density, revealed, seed, file } = status;
  show("state", { playing: "Playing", won: "Won", lost: "Lost" }[state]);
  show("mines-label", minesLeft === null ? "Density" : "Mines left");
  show("mines", minesLeft === null ? percent(density) : grouped(minesLeft));
  show("revealed", grouped(revealed));
  const ending = state === "won" ? "You won!" : "You hit a mine.";
  show("ending", status.over || state === "won" ? `${ending}${seed ? ` Seed: ${seed}` : ""}` : "");
  byId("ending").dataset.state = state;
  button("undo").disabled = !status.canUndo;
  button("redo").disabled = !status.canRedo;
  document.title = file ? `${file} · sparse mines` : "sparse mines";
}

/** A whole number as people type it: 1234, 1,234, 1 234, -5, 3e12 or 10^18. */
export function wholeNumber(text, name) {
  const plain = text
    .trim()
    .replace("−", "-")
    .replace(/[, _](?=\d{3}(\D|$))/g, "");
  const [, sign, digits, mark, power] =
    plain.match(/^([+-]?)(\d{1,24})(?:(e|\^|\*\*)(\d\d?))?$/i) ?? [];
  if (!digits)
    throw new Refusal(`${name} must be a whole number, such as 1000 or 10^12, not “${text}”`);
  const [base, exponent] = [BigInt(digits), BigInt(power ?? 1)];
  const size = mark?.toLowerCase() === "e" ? base * 10n ** exponent : base ** exponent;
  return sign === "-" ? -size : size;
}

/** The dialog closes once `submit(its inputs)` has succeeded, and otherwise says why not. */
export function onSubmit(id, submit) {
  const dialog = byId(id);
  const error = dialog.querySelector(".error");
  dialog.querySelector("[data-close]").addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => error.replaceChildren());
  dialog.addEventListener("submit", async (event) => {
    event.preventDefault();
    const buttons = dialog.querySelectorAll("button");
    for (const each of buttons) each.disabled = true;
    try {
      await submit(event.target.elements);
      dialog.close();
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      error.textContent = sentence(refusal.message || "the server is not answering");
    } finally {
      for (const each of buttons) each.disabled = false;
    }
  });
}

export function watchPresets() {
  const form = byId("new").querySelector("form");
  for (const preset of form.querySelectorAll("[data-preset]")) {
    preset.addEventListener("click", () => {
      const { rows, cols, mines, noGuess } = form.elements;
      const words = preset.dataset.preset.split(" ");
      [rows.value, cols.value, mines.value] = words;
      noGuess.checked = words.length > 3;
      form.requestSubmit();
    });
  }
}

export function gameAskedFor({ rows, cols, mines, seed, noGuess }) {
  const game = { noGuess: noGuess.checked };
  if (rows.value.trim() || cols.value.trim()) {
    game.rows = wholeNumber(rows.value, "rows");
    game.cols = wholeNumber(cols.value, "columns");
  }
  if (seed.value.trim()) game.seed = wholeNumber(seed.value, "the seed");
  const [, share, sign] = mines.value.trim().match(/^(0?\.\d+|[\d.e-]+(?= ?%)) ?(%?)$/) ?? [];
  // Moving the point in the text keeps 7% the very number that 0.07 is in Python.
  if (share) game.density = sign && !share.includes("e") ? `${share}e-2` : share / (sign ? 100 : 1);
  else game.mines = wholeNumber(mines.value, "mines");
  return game;
}

export function mayReplace(file) {
  const dialog = byId("replace");
  show("loss", file ? `The game saved in ${file} will be lost.` : "The game in play will be lost.");
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "replace"), {
      once: true,
    });
  });
}
