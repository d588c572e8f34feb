// A runner: a ghost at home and a Pac-Man on a raid, under its team's hat.

import { svg } from "shell/dom.js";
import { drawGhost, drawPacman, use } from "maze/figures.js";

export const TEAMS = ["Red", "Blue"];

export const nameOf = (player) => `${TEAMS[player % 2]} ${player}`;

export function drawRunner(runner, player, { faint = false, awaited = false } = {}) {
  const { facing, raiding, scared, carrying } = runner;
  const tilt = raiding && facing === "North" ? "rotate(-65)" : null; // or the hat would cover the mouth
  return svg(
    "g",
    { class: ["runner", `team-${player % 2}`, faint && "faint", scared && "scared"].filter(Boolean).join(" ") },
    awaited && svg("circle", { class: "halo", r: 66, cy: -8 }),
    raiding ? drawPacman(runner) : drawGhost(runner, player),
    svg("g", { transform: tilt }, use(`hat-${player % 2}`), (raiding || scared > 0) && onHat(player)),
    carrying > 0 && drawLoad(carrying),
  );
}

const onHat = (player) => svg("text", { class: "on-hat", y: -38 }, player);

export const drawLoad = (dots) =>
  svg("g", { class: "load" }, svg("circle", { cx: 36, cy: 34, r: 28 }), svg("text", { x: 36, y: 47 }, dots));

export function describeRunner({ at, raiding, scared, carrying }, player) {
  const notes = [raiding && "raiding", scared && "scared", carrying && `carrying ${carrying}`];
  return [nameOf(player), at ? `at (${at})` : "out of sight", ...notes].filter(Boolean).join(" ");
}
