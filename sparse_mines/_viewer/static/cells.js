// A cell is { row, col }, both BigInts, and a frame has a code for what each one shows.

import { grouped } from "./numbers.js";

export const CODE = { EXPLODED: 9, FLAGGED: 10, MINE: 11, WRONG_FLAG: 12, HIDDEN: 255 };

export const cellOf = ([row, col]) => ({ row: BigInt(row), col: BigInt(col) });
export const isSameCell = (a, b) => Boolean(a && b) && a.row === b.row && a.col === b.col;
export const placeOf = ({ row, col }) => `row ${grouped(row)}, column ${grouped(col)}`;

export function nameOf(code) {
  const name = Object.keys(CODE).find((key) => CODE[key] === code) ?? String(code ?? "");
  return name === "0" ? "blank" : name.toLowerCase().replace("_", " ");
}
