// Numbers as people read and type them.

import { Refusal } from "./refusal.js";

export const grouped = (number) => BigInt(number).toLocaleString("en");
export const counted = (number, noun) =>
  `${grouped(number)} ${noun}${BigInt(number) === 1n ? "" : "s"}`;

/** Only what is certain reads 100%. */
export const percent = (share) =>
  `${Math.min(Number((100 * share).toPrecision(3)), share < 1 ? 99.9 : 100)}%`;

export function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

/** It reads 1234, 1,234, 1 234, -5, 1.5e12 and 10^18, all exactly. */
export function wholeNumber(text, name) {
  const plain = text
    .trim()
    .replace("−", "-")
    .replace(/[, _](?=\d{3}(\D|$))/g, "");
  const [, sign, unsigned] = plain.match(/^([+-]?)(.*)$/s);
  const size = power(unsigned) ?? scientific(unsigned);
  if (size === null) {
    throw new Refusal(`${name} must be a whole number, such as 1000 or 10^12, not “${text}”`);
  }
  return sign === "-" ? -size : size;
}

function power(text) {
  const [, base, exponent] = text.match(/^(\d{1,24})(?:\^|\*\*)(\d\d?)$/) ?? [];
  return base ? BigInt(base) ** BigInt(exponent) : null;
}

function scientific(text) {
  const [, whole, decimals = "", exponent = "0"] =
    text.match(/^(\d{1,24})(?:(?:\.(\d{1,24}))?e\+?(\d\d?))?$/i) ?? [];
  if (!whole || decimals.length > Number(exponent)) return null;
  return BigInt(whole + decimals.padEnd(Number(exponent), "0"));
}
