// The bar that moves through time: back, STEP, RUN ALL, the timeline and the speed, with their keys.

import { button, clamp, html, iconButton, number } from "shell/dom.js";
import { SPEEDS } from "shell/player.js";

export function createTransport(player) {
  const step = () => player.step();
  const back = () => player.seek(player.index - 1);
  const runOrPause = () => (player.running ? player.pause() : player.run());
  const goTo = (to) => (to > player.last ? player.run({ hurry: true, to }) : player.seek(to));
  const shiftSpeed = (by) =>
    player.setSpeed(SPEEDS[clamp(SPEEDS.indexOf(player.speed) + by, 0, SPEEDS.length - 1)]);

  const backButton = iconButton("back", "Step back", back);
  const stepButton = button("STEP", step, { class: "primary", title: "One action, or pause a run (N)" });
  const runButton = button("RUN ALL", runOrPause, { class: "run", title: "Run to the end, or pause (R)" });
  const timeline = html("input", {
    type: "range",
    "aria-label": "Timeline",
    oninput: () => goTo(timeline.valueAsNumber),
    onpointerup: () => timeline.blur(), // or it would keep the arrow keys from a person who plays
  });
  const position = html("span", { class: "position" });
  const speed = html(
    "select",
    { "aria-label": "Speed", onchange: () => player.setSpeed(Number(speed.value)) },
    SPEEDS.map((value) => html("option", { value }, `${number(value)} / s`)),
  );

  return {
    element: html(
      "footer",
      { class: "transport" },
      backButton,
      stepButton,
      runButton,
      timeline,
      position,
      speed,
    ),
    keys: [
      { keys: ["n", ".", "PageDown"], does: "Step, or pause a run", run: step },
      { keys: ["b", ",", "PageUp"], does: "Step back", run: back },
      { keys: ["r"], does: "Run all, or pause", run: runOrPause },
      { keys: ["Home"], does: "Go to the start", run: () => player.seek(0) },
      { keys: ["End"], does: "Go to the end", run: () => player.run({ hurry: true }) },
      { keys: ["["], does: "Slower", run: () => shiftSpeed(-1) },
      { keys: ["]"], does: "Faster", run: () => shiftSpeed(+1) },
    ],
    show(index) {
      // Not `disabled`, which would take the focus away from someone at the keyboard.
      backButton.setAttribute("aria-disabled", index === 0);
      stepButton.setAttribute("aria-disabled", !player.canStep);
      runButton.setAttribute("aria-disabled", !player.canStep);
      runButton.setAttribute("aria-pressed", player.running);
      runButton.textContent = player.running ? "PAUSE" : "RUN ALL";
      timeline.max = player.length ?? player.last;
      timeline.value = index;
      position.textContent = `${number(index)} / ${number(timeline.max)}${player.length === null ? "…" : ""}`;
      if (Number(speed.value) !== player.speed) speed.value = player.speed;
    },
  };
}
