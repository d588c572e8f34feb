// Playing by hand: the keys, and buttons for a touch screen. The ghosts move only when the person has.

import { button, html } from "shell/dom.js";

const MOVES = [
  { action: "West", keys: ["ArrowLeft", "a"], label: "←", does: "Go west" },
  { action: "North", keys: ["ArrowUp", "w"], label: "↑", does: "Go north" },
  { action: "South", keys: ["ArrowDown", "s"], label: "↓", does: "Go south" },
  { action: "East", keys: ["ArrowRight", "d"], label: "→", does: "Go east" },
  { action: "Stop", keys: [" "], label: "Wait", does: "Wait" },
];
const STRIDE = 140; // milliseconds between the moves of a held key, which would repeat too fast to steer

export function createHand(player) {
  let [held, due] = [false, 0];
  document.addEventListener("keydown", (event) => (held = event.repeat), { capture: true });

  const play = (action) => player.act(() => [action]);
  function press(action) {
    if (held && performance.now() < due) return;
    due = performance.now() + STRIDE;
    play(action);
  }

  const buttons = MOVES.map(({ action, label, does }) =>
    button(label, () => play(action), { "aria-label": does }),
  );
  return {
    element: html("div", { class: "pad", role: "group", "aria-label": "Your move" }, buttons),
    keys: MOVES.map(({ action, keys, does }) => ({ keys, does, run: () => press(action) })),
    show() {
      for (const each of buttons) each.setAttribute("aria-disabled", Boolean(player.result));
    },
  };
}
