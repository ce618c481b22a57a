// The canvas takes its colours from the style sheet, as [red, green, blue].

const NAMES = [
  ..."beyond open grid hidden pressed flag blast safe guess ink faint accent panel".split(" "),
  ..."chance-none chance-low chance-half chance-all".split(" "),
  ...[1, 2, 3, 4, 5, 6, 7, 8].map((digit) => `digit-${digit}`),
];

export const css = (colour, alpha = 1) => `rgba(${colour},${alpha})`;
export const blend = (from, to, share) =>
  from.map((part, i) => Math.round(part + (to[i] - part) * share));

/** The canvas must be exempt from forced colours, or every name would give the same one. */
export function readColours(canvas) {
  const read = (name) => {
    canvas.style.color = `var(--${name})`;
    return getComputedStyle(canvas).color.match(/\d+/g).slice(0, 3).map(Number);
  };
  return Object.fromEntries(NAMES.map((name) => [name, read(name)]));
}

/** A safe cell has a colour of its own, so that no small chance can be taken for none. */
export function colourOfChance(colours, chance) {
  if (chance === 0) return colours["chance-none"];
  return chance < 0.5
    ? blend(colours["chance-low"], colours["chance-half"], 2 * chance)
    : blend(colours["chance-half"], colours["chance-all"], 2 * chance - 1);
}
