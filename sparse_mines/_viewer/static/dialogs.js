// The dialogs for a new game and for going to a cell.

import { cellOnBoard, jump } from "./address.js";
import { PLAYING_SCALE } from "./camera.js";
import { byId, sentence, show } from "./elements.js";
import { camera, canvas, server, setCursor } from "./game.js";
import { showing } from "./messages.js";
import { wholeNumber } from "./numbers.js";
import { Refusal } from "./refusal.js";

export function watchDialogs() {
  onSubmit("new", startGame);
  onSubmit("goto", goTo);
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

/**
 * The dialog closes once `submit(its inputs, signal)` has succeeded, and otherwise says why not.
 * Closing it sooner aborts the signal.
 */
function onSubmit(id, submit) {
  const dialog = byId(id);
  const error = dialog.querySelector(".error");
  let work = null;
  dialog.querySelector("[data-close]").addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => {
    work?.abort();
    error.replaceChildren();
  });
  dialog.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (work) return;
    work = new AbortController();
    dialog.ariaBusy = "true";
    error.replaceChildren();
    try {
      await submit(event.target.elements, work.signal);
      dialog.close();
      canvas.focus();
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      error.textContent = sentence(refusal.message || server.trouble);
    } finally {
      work = null;
      dialog.ariaBusy = "false";
    }
  });
}

function goTo({ row, col }) {
  const cell = cellOnBoard(row.value, col.value);
  jump(() => camera.goTo(cell, Math.max(camera.scale, PLAYING_SCALE)));
  setCursor(cell);
}

/** Another game of the same kind. */
export const playAgain = () => start({ again: true });

async function startGame(inputs, signal) {
  if (await start(gameAskedFor(inputs), signal)) inputs.seed.value = "";
}

/** The player's consent holds for one game, so they are asked again if another takes its place. */
async function start(game, signal) {
  const send = (replace) =>
    showing("Making the board", () => server.askInTurn("new", { ...game, replace }, signal));
  let { ask } = await send();
  while (ask) {
    if (!(await mayReplace(!server.trouble && server.status.file))) return false;
    ({ ask } = await send(ask));
  }
  return true;
}

function gameAskedFor({ rows, cols, mines, seed, noGuess }) {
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

function mayReplace(file) {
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
