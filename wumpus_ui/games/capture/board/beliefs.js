// What a team knows: the cells in its sight, and the cells where each hidden opponent can be.

import { clamp, fill, svg } from "shell/dom.js";
import { CELL, point } from "maze/maze.js";

const [SMALLEST, LARGEST] = [15, 46]; // half a mark's width, for a cell that is barely possible and a sure one

/** The sign of a player's team, as a path around the current point: a triangle or a square. */
export const sign = (player, r) =>
  player % 2
    ? `m${-r} ${-r}h${2 * r}v${2 * r}h${-2 * r}z`
    : `m0 ${-1.2 * r}l${1.2 * r} ${2.1 * r}h${-2.4 * r}z`;

/** A team's first player has solid marks, and its second hollow ones, so that both show in one cell. */
export const marks = (player, d) =>
  svg("path", { class: `belief team-${player % 2} ${player < 2 ? "solid" : "open"}`, d });

export function createBeliefs(maze, frames, sight) {
  const [ground, element] = ["sight", "beliefs"].map((kind) => svg("g", { class: kind }));
  const cellOf = (index) => [index % maze.width, Math.floor(index / maze.width)];

  const inSight = (cell, team, runners) =>
    [team, team + 2].some((own) => manhattan(runners[own].at, cell) <= sight);

  /** A frame has only the mover's beliefs, so the other team's are a frame older. */
  const beliefAbout = (player, step) =>
    frames[step].beliefs[player] ?? frames[step - 1]?.beliefs[player] ?? {};

  function drawBelief(player, step) {
    const mark = ([index, percent]) =>
      `M${point(cellOf(index))}${sign(player, SMALLEST + (LARGEST - SMALLEST) * Math.sqrt(percent / 100))}`;
    const drawing = marks(player, Object.entries(beliefAbout(player, step)).map(mark).join(""));
    drawing.dataset.about = player;
    return drawing;
  }

  /** Veil the floor, and light the cells that a team sees. */
  function drawSight(team, runners) {
    const rows = [runners[team].at, runners[team + 2].at].flatMap(([x, y]) =>
      Array.from({ length: 2 * sight + 1 }, (_, row) => {
        const reach = sight - Math.abs(row - sight);
        return box([x - reach, y + row - sight], [x + reach, y + row - sight]);
      }),
    );
    return [
      svg("path", { class: "fog", d: box([0, 0], [maze.width, maze.height]) }),
      svg("path", { class: "lit", d: rows.join("") }),
    ];
  }

  /** Outline the cells between two corners, as far as the floor goes. */
  function box([left, bottom], [right, top]) {
    const xs = [left - 0.5, right + 0.5].map((x) => clamp(x, 0, maze.width - 1));
    const ys = [bottom - 0.5, top + 0.5].map((y) => clamp(y, 0, maze.height - 1));
    return `M${point([xs[0], ys[0]])}H${CELL * xs[1]}V${-CELL * ys[1]}H${CELL * xs[0]}z`;
  }

  return {
    ground,
    element,
    /** Draw what some teams know at a step. Return the players that are hidden from them. */
    show(step, teams) {
      const { runners } = frames[step];
      const isHidden = (player, team) => !runners[player].at || !inSight(runners[player].at, team, runners);
      const hidden = teams.flatMap((team) => [1 - team, 3 - team].filter((other) => isHidden(other, team)));
      fill(ground, teams.length === 1 && drawSight(teams[0], runners));
      fill(
        element,
        hidden.map((player) => drawBelief(player, step)),
      );
      return hidden;
    },
  };
}

const manhattan = ([x, y], [toX, toY]) => Math.abs(x - toX) + Math.abs(y - toY);
