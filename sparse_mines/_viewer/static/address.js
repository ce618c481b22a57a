// The address keeps the place, as #row,column,pixels a cell. Each jump is a step in the browser's
// history, so Back returns from it. Each step notes the game that it was made in, and the
// exact view, which the address rounds.

import { LARGEST_SCALE, PLAYING_SCALE } from "./camera.js";
import { camera, server } from "./game.js";
import { say } from "./messages.js";
import { grouped, wholeNumber } from "./numbers.js";
import { Refusal } from "./refusal.js";

const DELAY = 150; // milliseconds that the camera rests before its place is written

let timer;

function place() {
  const { row, col } = camera.middle;
  return `#${row},${col},${Number(camera.scale.toPrecision(4))}`;
}

const step = () => ({
  game: server.status.game,
  scale: camera.scale,
  fractions: [camera.rows.fraction, camera.cols.fraction],
});
const writeAddress = () => history.replaceState(step(), "", place());

export function writeAddressSoon() {
  clearTimeout(timer);
  if (server.status) timer = setTimeout(writeAddress, DELAY);
}

/** Runs `go()`, which moves the camera, so that Back undoes it. */
export function jump(go) {
  const from = place();
  writeAddress();
  say(""); // It spoke of the place that is being left.
  go();
  if (place() !== from) history.pushState(step(), "", place());
}

/** After Back, Forward or typing. A page cannot remove steps, so an old game's lead nowhere. */
export function followAddress() {
  if (history.state && history.state.game !== server.status.game) {
    writeAddress();
    return say("that place was in an earlier game");
  }
  say("");
  if (location.hash) readAddress();
}

/** Go to the place in the address, or throw a Refusal that says what is wrong with it. */
export function readAddress() {
  const text = location.hash.slice(1).replaceAll(/%5E/gi, "^").replaceAll("%20", "");
  const [row, col = "", scale = PLAYING_SCALE, ...more] = text.split(",");
  if (more.length || /,0\d/.test(text) || !(0 < scale && scale <= LARGEST_SCALE)) {
    throw new Refusal(
      `an address is #row,column,pixels, with up to ${LARGEST_SCALE} pixels and no comma in a number`,
    );
  }
  const exact = history.state;
  camera.goTo(cellOnBoard(row, col), exact?.scale ?? Number(scale), exact?.fractions);
}

/** The cell at a row and column that someone has typed. */
export function cellOnBoard(row, col) {
  const cell = { row: wholeNumber(row, "the row"), col: wholeNumber(col, "the column") };
  if (camera.holds(cell)) return cell;
  const [rows, cols] = [camera.rows, camera.cols].map(
    ({ first, length }) => `${grouped(first)} to ${grouped(first + length - 1n)}`,
  );
  throw new Refusal(`rows run from ${rows}, and columns from ${cols}`);
}
