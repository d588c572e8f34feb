// The maze on stage, with the counts above it and the legend below.

import { clamp, fill, html, number, svg } from "shell/dom.js";
import { drawGhost, drawPacman, use } from "pacman/figures.js";
import { CELL, Maze, point } from "pacman/maze.js";

const CLOSE_UP = { width: 44, height: 28 }; // cells; of a larger maze, the part around Pac-Man is shown
const TRAIL = 8; // moves

export function createStage(rows, frames) {
  const maze = new Maze(rows, frames);
  const walls = maze.outline();
  const [trail, dots] = ["trail", "dots"].map((kind) => svg("path", { class: kind }));
  const capsules = svg("g", { class: "capsules" });
  const pacman = svg("g", { class: "figure pacman" });
  const ghosts = frames[0].ghosts.map(() => svg("g", { class: "figure ghost" }));
  const [across, up] = [CELL * (maze.width - 1), CELL * (maze.height - 1)];
  const picture = svg(
    "svg",
    { class: "maze", role: "img" },
    svg("rect", { class: "floor", y: -up, width: across, height: up }),
    svg("path", { class: "wall-edge", d: walls }),
    svg("path", { class: "wall", d: walls }),
    [trail, dots, capsules, ghosts, pacman],
  );
  const facts = html("p");
  const whole = html("input", { type: "checkbox", autocomplete: "off", onchange: aim });
  const isLarge = maze.width > CLOSE_UP.width || maze.height > CLOSE_UP.height;
  let shown = 0;

  function aim() {
    const [x, y] = frames[shown].pacman.at;
    const most = whole.checked ? maze : CLOSE_UP;
    const [left, width] = span(x, maze.width, most.width);
    const [bottom, height] = span(y, maze.height, most.height);
    const corner = point([left - 0.5, bottom + height - 0.5]);
    picture.setAttribute("viewBox", `${corner} ${CELL * width} ${CELL * height}`);
  }

  function show(step, outcome) {
    const frame = frames[step];
    const [food, pills] = [maze.left(maze.dots, step), maze.left(maze.capsules, step)];
    const walked = frames.slice(Math.max(step - TRAIL, 0), step + 1).map((each) => point(each.pacman.at));
    const scared = Math.max(0, ...frame.ghosts.map((ghost) => ghost.scared));

    picture.classList.toggle("gliding", areNeighbours(frames[shown], frame));
    picture.setAttribute("aria-label", describe(frame));
    dots.setAttribute("d", food.map((cell) => `M${point(cell)}h0`).join(""));
    trail.setAttribute("d", `M${walked.join("L")}`);
    fill(
      capsules,
      pills.map((cell) => use("capsule", { transform: `translate(${point(cell)})` })),
    );
    place(pacman, frame.pacman, drawPacman(frame.pacman, step, outcome));
    frame.ghosts.forEach((ghost, i) => place(ghosts[i], ghost, drawGhost(ghost, i)));
    fill(
      facts,
      fact("Dots left", food.length),
      maze.capsules.length > 0 && fact("Capsules", pills.length),
      scared > 0 && fact("Scared for", scared),
    );
    shown = step;
    aim();
  }

  return {
    element: [
      html("div", { class: "maze-facts" }, facts, isLarge && html("label", {}, whole, "Whole maze")),
      picture,
      legend(),
    ],
    keys: isLarge ? [{ keys: ["0"], does: "The whole maze, or a close-up", run: () => whole.click() }] : [],
    show,
  };
}

/** Choose at most `most` cells of a side around a centre. Return the first, and how many. */
function span(centre, length, most) {
  const count = Math.min(length, most);
  return [clamp(centre - Math.floor(count / 2), 0, length - count), count];
}

function place(figure, { at: [x, y] }, drawing) {
  fill(figure, drawing).style.transform = `translate(${CELL * x}px, ${-CELL * y}px)`;
}

/** Tell whether every figure can glide from one frame to another without crossing a wall. */
function areNeighbours(before, after) {
  const [from, to] = [before, after].map(({ pacman, ghosts }) => [pacman, ...ghosts].map(({ at }) => at));
  return from.every(([x, y], i) => Math.abs(x - to[i][0]) + Math.abs(y - to[i][1]) <= 1);
}

function describe({ pacman, ghosts }) {
  const others = ghosts.map(({ at, scared }, i) => `${scared ? "scared " : ""}ghost ${i + 1} at (${at})`);
  return [`The maze: Pac-Man at (${pacman.at})`, ...others].join(", ");
}

const fact = (name, value) => html("span", {}, `${name} `, html("b", {}, number(value)));

function legend() {
  const entries = {
    "Pac-Man": use("pacman-open"),
    ghost: [use("ghost"), use("pupils")],
    "scared ghost": use("scared"),
    dot: use("dot"),
    capsule: use("capsule"),
  };
  const entry = ([text, drawing]) =>
    html(
      "li",
      {},
      svg("svg", { class: "icon hue-0", viewBox: "-50 -50 100 100", "aria-hidden": "true" }, drawing),
      text,
    );
  return html("ul", { class: "maze-legend", "aria-label": "Legend" }, Object.entries(entries).map(entry));
}
