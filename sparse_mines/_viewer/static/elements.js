// Finds the page's elements and sets their words. All text goes in as text, never as markup.

export const byId = (id) => document.getElementById(id);
export const button = (name) => document.querySelector(`[data-do="${name}"]`);
export const sentence = (words) => words && `${words[0].toUpperCase()}${words.slice(1)}.`;

export function show(id, words) {
  if (byId(id).textContent !== words) byId(id).textContent = words;
  byId(id).hidden = !words;
}

export const isOn = (name) => button(name).ariaPressed === "true";

export function toggle(name) {
  button(name).ariaPressed = String(!isOn(name));
  return isOn(name);
}
