// The Pac-Man board: the maze, with the counts above it and the legend below.

import { fill, html, number, svg } from "shell/dom.js";
import { scoreAt } from "shell/story.js";
import { drawGhost, drawPacman, use } from "maze/figures.js";
import { Maze, point } from "maze/maze.js";
import { createPicture, legend } from "maze/picture.js";

const HUES = 4;
const TRAIL = 8; // moves
const LAST_LOOKS = { win: "pacman-won", loss: "pacman-caught" };

export function createBoard(game, player) {
  const [maze, frames] = [new Maze(game.maze), player.frames];
  const trail = svg("path", { class: "trail" });
  const kinds = [...frames[0].ghosts.map((_, i) => `ghost hue-${i % HUES}`), "pacman"];
  const picture = createPicture(maze, { layers: trail, kinds });
  const facts = html("p");
  const score = html("p", { class: "maze-score" }); // for a phone, where the score's panel is far below
  const left = trackMeals(frames);

  function show(step) {
    const { pacman, ghosts } = frames[step];
    const lastLook = step === player.last && LAST_LOOKS[player.result?.outcome];
    const [dots, capsules] = [left(maze.dots, step), left(maze.capsules, step)];
    const walked = frames.slice(Math.max(step - TRAIL, 0), step + 1).map((each) => point(each.pacman.at));
    const scared = Math.max(0, ...ghosts.map((ghost) => ghost.scared));
    const figures = [
      ...ghosts.map((ghost, i) => ({ at: ghost.at, drawing: drawGhost(ghost, i + 1) })),
      { at: pacman.at, drawing: lastLook ? use(lastLook) : drawPacman(pacman, step % 2) },
    ];

    picture.show({ dots, capsules, figures, centre: pacman.at, label: describe(frames[step]) });
    trail.setAttribute("d", `M${walked.join("L")}`);
    fill(score, fact("Score", scoreAt(player, step)));
    fill(
      facts,
      fact("Dots left", dots.length),
      maze.capsules.length > 0 && fact("Capsules", capsules.length),
      scared > 0 && fact("Scared for", scared),
    );
  }

  const entries = {
    "Pac-Man": use("pacman-open"),
    ghost: [use("ghost"), use("pupils")],
    "scared ghost": use("scared"),
    dot: use("dot"),
    capsule: use("capsule"),
  };
  return {
    stage: [score, html("div", { class: "maze-facts" }, facts, picture.zoom), picture.element, legend(entries)],
    keys: picture.keys,
    show,
  };
}

/** Make a function that keeps those of some dots or capsules that are still there at a step. */
function trackMeals(frames) {
  const eatenAt = new Map(); // the step at which Pac-Man first stood in each cell
  const key = ([x, y]) => 1000 * x + y;
  let known = 0; // how many frames that covers
  return (cells, step) => {
    for (; known < frames.length; known++) {
      const cell = key(frames[known].pacman.at);
      if (!eatenAt.has(cell)) eatenAt.set(cell, known);
    }
    return cells.filter((cell) => (eatenAt.get(key(cell)) ?? Infinity) > step);
  };
}

function describe({ pacman, ghosts }) {
  const others = ghosts.map(({ at, scared }, i) => `${scared ? "scared " : ""}ghost ${i + 1} at (${at})`);
  return [`The maze: Pac-Man at (${pacman.at})`, ...others].join(", ");
}

const fact = (name, value) => html("span", {}, `${name} `, html("b", {}, number(value)));
