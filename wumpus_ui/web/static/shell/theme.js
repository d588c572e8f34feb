// Light or dark: as the system has it, until the user switches. The choice lasts as long as the tab.

const root = document.documentElement;

export function restoreTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = history.state?.theme ?? system;
}

export function switchTheme() {
  root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
  // The history's state survives a reload, and needs no leave to store.
  history.replaceState({ ...history.state, theme: root.dataset.theme }, "");
}
