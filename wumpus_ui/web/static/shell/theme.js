// Light or dark: as the system has it, until the user switches. The choice lasts as long as the tab.

const root = document.documentElement;

export function restoreTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = history.state?.theme ?? system;
}

export function switchTheme() {
  root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
  history.replaceState({ theme: root.dataset.theme }, ""); // survives a reload, and needs no leave to store
}
