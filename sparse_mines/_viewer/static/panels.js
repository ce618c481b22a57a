// The facts round the board: how the game stands, where it is kept, and what is under the cursor.

import { nameOf, placeOf } from "./cells.js";
import { button, byId, sentence, show } from "./elements.js";
import { grouped, percent } from "./numbers.js";

export function showStatus(status) {
  const { state, minesLeft, density, revealed, seed } = status;
  show("state", { playing: "Playing", won: "Won", lost: "Lost" }[state]);
  show("mines-label", minesLeft === null ? "Density" : "Mines left");
  show("mines", minesLeft === null ? percent(density) : grouped(minesLeft));
  show("revealed", grouped(revealed));
  byId("revealed").title = grouped(revealed);
  const ending = state === "won" ? "You won!" : "You hit a mine.";
  show("ending", status.over || state === "won" ? `${ending}${seed ? ` Seed: ${seed}` : ""}` : "");
  byId("ending").dataset.state = state;
  // A button that is truly disabled loses the focus, and the next key would go to the board.
  button("undo").ariaDisabled = String(!status.canUndo);
  button("redo").ariaDisabled = String(!status.canRedo);
}

export function showKeeping({ status, trouble }) {
  show("trouble", sentence(trouble));
  const name = status?.file?.split(/[/\\]/).at(-1);
  show("kept", trouble ? "Not now" : name ? `In ${name}` : "Not saved");
  byId("kept").title = status?.file ?? "To keep a game, run: sparse-mines play game.mines";
  document.title = name ? `${name} · sparse mines` : "sparse mines";
}

export function showPlace(scene, cursor) {
  const { camera, chances } = scene;
  const cell = cursor ?? camera.middle;
  const chance = cursor ? scene.chanceAt(cursor) : undefined;
  const notes = [
    placeOf(cell),
    cursor && nameOf(scene.codeAt(cursor)),
    chance !== undefined && percent(chance),
    scene.frame?.note,
    scene.withChances && !camera.isClose && "zoom in for chances",
  ];
  show("place", notes.filter(Boolean).join(" · "));
  byId("chances-legend").hidden = !chances;
  show("estimates", chances?.exact === false ? "(estimates)" : "");
  byId("marks-legend").hidden = !scene.frame?.bits;
  byId("marks-legend").ariaBusy = String(scene.isFindingPockets);
}
