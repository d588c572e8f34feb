// The picture of a maze: walls, dots, capsules and gliding figures, whole or in close-up. Both games draw on it.

import { clamp, fill, html, svg } from "shell/dom.js";
import { use } from "maze/figures.js";
import { CELL, point } from "maze/maze.js";

const CLOSE_UP = { width: 44, height: 28 }; // cells; of a larger maze, only a part is shown

/** `ground` lies under the walls, and `layers` between them and the dots. `kinds` gives each figure's class. */
export function createPicture(maze, { ground, layers, kinds }) {
  const walls = maze.outline();
  const dots = svg("path", { class: "dots" });
  const capsules = svg("g", { class: "capsules" });
  const figures = kinds.map((kind) => svg("g", { class: `figure ${kind}` }));
  const [across, up] = [CELL * (maze.width - 1), CELL * (maze.height - 1)];
  const element = svg(
    "svg",
    { class: "maze", role: "img" },
    svg("rect", { class: "floor", y: -up, width: across, height: up }),
    ground,
    svg("path", { class: "wall-edge", d: walls }),
    svg("path", { class: "wall", d: walls }),
    [layers, dots, capsules, figures],
  );
  const whole = html("input", { type: "checkbox", autocomplete: "off", onchange: aim });
  const isLarge = maze.width > CLOSE_UP.width || maze.height > CLOSE_UP.height;
  let [centre, places] = [[0, 0], []];

  function aim() {
    const most = whole.checked ? maze : CLOSE_UP;
    const [left, width] = span(centre[0], maze.width, most.width);
    const [bottom, height] = span(centre[1], maze.height, most.height);
    const corner = point([left - 0.5, bottom + height - 0.5]);
    element.setAttribute("viewBox", `${corner} ${CELL * width} ${CELL * height}`);
  }

  /** Draw a scene. Each of its figures is {at, drawing}; one that is nowhere is not drawn. */
  function show(scene) {
    element.setAttribute("aria-label", scene.label);
    dots.setAttribute("d", scene.dots.map((cell) => `M${point(cell)}h0`).join(""));
    fill(
      capsules,
      scene.capsules.map((cell) => use("capsule", { transform: `translate(${point(cell)})` })),
    );
    scene.figures.forEach(({ at, drawing }, i) => {
      fill(figures[i], at && drawing).classList.toggle("gliding", areNeighbours(places[i], at));
      if (at) figures[i].style.transform = `translate(${CELL * at[0]}px, ${-CELL * at[1]}px)`;
    });
    [centre, places] = [scene.centre, scene.figures.map(({ at }) => at)];
    aim();
  }

  return {
    element,
    zoom: isLarge && html("label", {}, whole, "Whole maze"),
    keys: isLarge ? [{ keys: ["0"], does: "The whole maze, or a close-up", run: () => whole.click() }] : [],
    show,
  };
}

/** Choose at most `most` cells of a side around a centre. Return the first, and how many. */
function span(centre, length, most) {
  const count = Math.min(length, most);
  return [clamp(centre - Math.floor(count / 2), 0, length - count), count];
}

/** Tell whether a figure can glide from one place to another without crossing a wall. */
const areNeighbours = (from, to) =>
  Boolean(from && to) && Math.abs(from[0] - to[0]) + Math.abs(from[1] - to[1]) <= 1;

/** A picture for a line of text. */
export const emblem = (drawing, kind) =>
  svg("svg", { class: `icon ${kind}`, viewBox: "-50 -50 100 100", "aria-hidden": "true" }, drawing);

/** List some drawings by their names. */
export function legend(entries) {
  const entry = ([text, drawing]) => html("li", {}, emblem(drawing, "hue-0"), text);
  return html("ul", { class: "maze-legend", "aria-label": "Legend" }, Object.entries(entries).map(entry));
}
