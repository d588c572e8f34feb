// The board of capture the flag: the scoreboard, the maze with the teams' beliefs, and the choice of whose.

import { button, html, svg } from "shell/dom.js";
import { use } from "maze/figures.js";
import { CELL, Maze, point } from "maze/maze.js";
import { createPicture, legend } from "maze/picture.js";
import { createBeliefs, marks, sign } from "capture/beliefs.js";
import { createIntents, drawTarget } from "capture/intents.js";
import { TEAMS, describeRunner, drawLoad, drawRunner, nameOf } from "capture/runners.js";
import { createScoreboard } from "capture/scoreboard.js";

const OUTLOOKS = { Both: [0, 1], Red: [0], Blue: [1], Neither: [] };

export function createBoard(game, player) {
  const [maze, frames] = [new Maze(game.maze), player.frames];
  const scoreboard = createScoreboard(game);
  const beliefs = createBeliefs(maze, frames, game.sight);
  const intents = createIntents(frames, game.viewer);
  const middle = Math.floor(maze.width / 2) - 0.5;
  const border = svg("path", { class: "border", d: `M${point([middle, 0.5])}v${-CELL * (maze.height - 2)}` });
  const picture = createPicture(maze, {
    ground: beliefs.ground,
    layers: [border, beliefs.element, intents.routes, intents.targets],
    kinds: frames[0].runners.map((_, i) => `player-${i}`),
  });
  const dotsAt = trackDots(maze, frames);
  const turn = html("p", { class: "turn" });

  // A person's page holds nothing of what the other team knows.
  const outlooks = game.viewer === null ? Object.keys(OUTLOOKS) : [TEAMS[game.viewer % 2], "Neither"];
  const buttons = outlooks.map((name) => button(name, () => choose(name)));
  let outlook = outlooks[0];

  function choose(name) {
    outlook = name;
    show(player.index);
  }

  function show(step) {
    const { runners, capsules } = frames[step];
    const isLast = step === player.last;
    const awaited = isLast ? player.awaited[0]?.player : undefined;
    const hidden = beliefs.show(step, OUTLOOKS[outlook]);
    const faint = OUTLOOKS[outlook].length === 1 ? hidden : [];
    const look = (i) => ({ faint: faint.includes(i), awaited: i === awaited });
    picture.show({
      dots: dotsAt(step),
      capsules,
      figures: runners.map((each, i) => ({ at: each.at, drawing: each.at && drawRunner(each, i, look(i)) })),
      centre: runners[awaited ?? game.viewer ?? OUTLOOKS[outlook][0] ?? 0].at,
      label: `The maze: ${runners.map(describeRunner).join(", ")}`,
    });
    intents.show(step, OUTLOOKS[outlook]);
    scoreboard.show(frames[step], isLast ? player.result : null);
    turn.textContent = awaited === undefined ? "" : `Your move: ${nameOf(awaited)}, in the ring`;
    buttons.forEach((each, i) => each.setAttribute("aria-pressed", outlooks[i] === outlook));
  }

  picture.element.style.setProperty("--shape", Math.max(maze.width / maze.height, 1));
  const choice = html("div", { role: "group", "aria-label": "Beliefs of" }, "Beliefs of", buttons);
  const next = () => choose(outlooks[(outlooks.indexOf(outlook) + 1) % outlooks.length]);
  return {
    stage: [
      scoreboard.element,
      picture.element,
      html("div", { class: "outlook" }, choice, turn, picture.zoom),
      legend(entries()),
    ],
    controls: intents.lines,
    keys: [{ keys: ["v"], does: "Whose beliefs are drawn", run: next }, ...picture.keys],
    show,
  };
}

/** Make a function that lists the dots at a step. A frame's changes undo themselves, so it can go back. */
function trackDots(maze, frames) {
  const dots = new Map(maze.dots.map((cell) => [String(cell), cell]));
  const flip = (cell) => dots.delete(String(cell)) || dots.set(String(cell), cell);
  let shown = 0;
  return (step) => {
    while (shown < step) frames[++shown].flipped.forEach(flip);
    while (shown > step) frames[shown--].flipped.forEach(flip);
    return [...dots.values()];
  };
}

function entries() {
  const shrunk = { transform: "translate(0 12) scale(.8)" };
  const runner = (i, more) => svg("g", shrunk, drawRunner({ facing: "East", ...more }, i));
  const belief = (player) => ({ [`${nameOf(player)}?`]: marks(player, `M0 0${sign(player, 28)}`) });
  const route = (kind) => svg("path", { class: `route ${kind} team-0`, d: "M-44 0H44" });
  return {
    "at home": runner(0),
    raiding: runner(1, { raiding: true }),
    scared: runner(0, { scared: 9 }),
    "dots held": svg("g", { class: "figure", transform: "scale(1.5) translate(-36 -34)" }, drawLoad(3)),
    capsule: use("capsule"),
    target: svg("g", { transform: "scale(.9)" }, drawTarget(0)),
    "own route": route("own"),
    "shortest route": route("shortest"),
    ...Object.assign({}, ...[0, 2, 1, 3].map(belief)),
  };
}
