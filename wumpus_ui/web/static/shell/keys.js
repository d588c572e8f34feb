// Keys and their help. A binding is {keys, does, run(key)}; keys are named as in "n", "Home" or "Shift+ArrowUp".
// With `anyShift`, it also works while Shift is down, which may be another person's key.

import { dialog, html } from "shell/dom.js";

const CAPS = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→", " ": "Space", Escape: "Esc" };
const NAMES = { ...CAPS, ShiftRight: "Right Shift" };
const SLIDER_KEYS = /^(Arrow|Page|Home|End)/;
const SCROLL_KEYS = /^(ArrowUp|ArrowDown|Page|Home|End)/;

/** Listen for the keys of some groups, {title: bindings}. A key belongs to the first binding that names it. */
export function bindKeys(groups) {
  const bindings = Object.values(groups).flat();
  const owner = (key) =>
    bindings.find(({ keys }) => keys.includes(key)) ??
    bindings.find(({ keys, anyShift }) => anyShift && keys.includes(key.replace("Shift+", "")));

  let operated = null; // a box that has the focus only because a button in it was clicked
  document.addEventListener("pointerdown", ({ target }) => {
    operated = target.closest("button")?.closest('[tabindex="0"]');
  });

  document.addEventListener("keydown", (event) => {
    const key = nameOf(event);
    if (event.key === "Tab") operated = null;
    if (!owner(key) || belongsElsewhere(event)) return;
    if (SCROLL_KEYS.test(key) && event.target !== operated && scrolls(event.target)) return;
    event.preventDefault();
    if (!(event.repeat && owner(key).once)) owner(key).run(key);
  });

  const row = (binding) => {
    const keys = binding.keys.filter((key) => owner(key) === binding);
    return keys.length > 0 && [html("dt", {}, caps(keys)), html("dd", {}, binding.does)];
  };
  const section = ([title, group]) =>
    html("section", {}, html("h3", {}, title), html("dl", {}, group.map(row)));
  return dialog({ title: "Keys", kind: "help" }, html("div", {}, Object.entries(groups).map(section)));
}

function nameOf({ key = "", code, shiftKey }) {
  if (key === "Shift") return code; // ShiftLeft or ShiftRight
  if (key.length === 1) return key.toLowerCase();
  return shiftKey ? `Shift+${key}` : key;
}

/** Tell whether a key is meant for the browser, a dialog or the control that has the focus. */
function belongsElsewhere(event) {
  const { target, key } = event;
  const shortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (shortcut || document.querySelector("dialog[open]")) return true;
  if (target.matches("select, [type=range]")) return SLIDER_KEYS.test(key);
  return target.matches("textarea, input:not([type=checkbox])");
}

const scrolls = (box) =>
  box.scrollHeight > box.clientHeight && ["auto", "scroll"].includes(getComputedStyle(box).overflowY);

/** Draw key caps, with one Shift for all when all need it. */
function caps(keys) {
  const shifted = keys.every((key) => key.startsWith("Shift+"));
  const names = shifted ? ["Shift", ...keys.map((key) => key.replace("Shift+", ""))] : keys;
  return names.map((name) => html("kbd", {}, NAMES[name] ?? (name.length === 1 ? name.toUpperCase() : name)));
}
