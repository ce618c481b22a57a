// The facts round the board: how the game stands, where it is kept, and what is under the cursor.

import { nameOf, placeOf } from "./cells.js";
import { button, byId, sentence, show } from "./elements.js";
import { grouped, minutesAndSeconds, percent } from "./numbers.js";

const STATES = { playing: "Playing", won: "Won", lost: "Lost" };

export function showStatus(status) {
  const { state, endless, minesLeft, density, revealed } = status;
  const share = density === null ? "" : percent(density);
  showFact("state", endless ? `Endless ${share}` : "Game", STATES[state]);
  if (endless) showFact("mines", "Mines hit", grouped(status.minesHit));
  else if (share) showFact("mines", "Density", share);
  else showFact("mines", "Mines left", grouped(minesLeft));
  showFact("flags", "Flags", endless ? grouped(status.flags) : "");
  // An opening without end grows as one looks at it.
  showFact("revealed", status.isFilling ? "Seen so far" : "Revealed", grouped(revealed));
  byId("revealed").title = grouped(revealed);
  show("ending", endingOf(status));
  byId("ending").dataset.state = state;
  button("anew").hidden = !(endless && share);
  // A button that is truly disabled loses the focus, and the next key would go to the board.
  button("undo").ariaDisabled = String(!status.canUndo);
  button("redo").ariaDisabled = String(!status.canRedo);
}

export function showClock({ status, heardAt }) {
  const { seconds, isRunning } = status.clock;
  const since = isRunning ? (performance.now() - heardAt) / 1000 : 0;
  showFact("clock", "Time", status.endless ? "" : minutesAndSeconds(seconds + since));
}

/** With no words, the fact is left out of the header. */
function showFact(id, label, words) {
  show(`${id}-label`, label);
  show(id, words);
  byId(id).parentElement.hidden = !words;
}

function endingOf({ state, over, clock, bbbv, seed }) {
  if (state !== "won" && !over) return "";
  const time = `Time: ${minutesAndSeconds(clock.seconds)}${clock.isWhole ? "" : " in this sitting"}.`;
  const parts =
    state === "won" ? ["You won!", time, bbbv && `3BV: ${grouped(bbbv)}.`] : ["You hit a mine."];
  return [...parts, seed && `Seed: ${seed}`].filter(Boolean).join(" ");
}

export function showKeeping({ status, trouble, isLocked }) {
  document.body.classList.toggle("locked", isLocked);
  if (isLocked) for (const dialog of document.querySelectorAll("dialog")) dialog.close();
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
  show("elsewhere", chances?.elsewhere ? `· elsewhere ${percent(chances.elsewhere)}` : "");
  show("estimates", chances?.exact === false ? "(estimates)" : "");
  byId("marks-legend").hidden = !scene.frame?.bits;
  byId("marks-legend").ariaBusy = String(scene.isFindingPockets);
}
