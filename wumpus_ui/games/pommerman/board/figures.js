// The things on the board, each drawn around the origin in a square of 100.

import { svg } from "shell/dom.js";

export const use = (id, attributes) => svg("use", { href: `#${id}`, ...attributes });

export const sideOf = (game, agent) => (game.mode === "team" ? agent % 2 : agent);

/** An agent bears its number, and has its side's shape and colour. */
export const drawAgent = (side, agent) =>
  svg(
    "g",
    { class: `bomber side-${side}` },
    use(`body-${side}`, { class: "body" }),
    use("face"),
    svg("text", { y: 29 }, agent),
  );

/** A bomb bears the ticks that it has left. */
export const drawBomb = (life) => svg("g", { class: "bomb" }, use("bomb"), svg("text", { y: 23 }, life));

/** A drawing for a line of text. */
export const emblem = (drawing) =>
  svg("svg", { class: "icon", viewBox: "-50 -50 100 100", "aria-hidden": "true" }, drawing);
