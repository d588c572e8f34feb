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

/** Where an agent died, its figure stays, faint and crossed out. */
export const drawGrave = (side, agent) =>
  svg("g", { class: "grave" }, use(`body-${side}`, { class: `body side-${side}` }), [
    svg("path", { d: "M-26-34 26 10M26-34-26 10" }),
    svg("text", { y: 42 }, agent),
  ]);

/** A bomb bears the ticks that it has left. */
export const drawBomb = (life) => svg("g", { class: "bomb" }, use("bomb"), svg("text", { y: 23 }, life));

/** A drawing for a line of text. */
export const emblem = (drawing) =>
  svg("svg", { class: "icon", viewBox: "-50 -50 100 100", "aria-hidden": "true" }, drawing);
