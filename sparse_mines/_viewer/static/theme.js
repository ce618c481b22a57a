// Light or dark: as the system has it, unless the player has chosen.

const darkness = matchMedia("(prefers-color-scheme: dark)");
const { dataset } = document.documentElement;

export function watchTheme(onChange) {
  const chosen = withStorage((storage) => storage.getItem("theme"));
  if (chosen) dataset.theme = chosen;
  darkness.addEventListener("change", onChange);
  new MutationObserver(onChange).observe(document.documentElement, { attributes: true });
  onChange();
}

export function switchTheme() {
  const isDark = dataset.theme ? dataset.theme === "dark" : darkness.matches;
  dataset.theme = isDark ? "light" : "dark";
  withStorage((storage) => storage.setItem("theme", dataset.theme));
}

/** Where storage is blocked, the choice lasts only as long as the page. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
