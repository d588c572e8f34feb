// What each player is after: its latest reason in a line, and on the maze its target and a route there.

import { fill, html, svg } from "shell/dom.js";
import { CELL, point } from "maze/maze.js";
import { nameOf } from "capture/runners.js";

const PLAYERS = [0, 2, 1, 3];
const STRIDES = { N: `v${-CELL}`, S: `v${CELL}`, E: `h${CELL}`, W: `h${-CELL}` };

export const drawTarget = (player) =>
  svg(
    "g",
    { class: `target team-${player % 2}` },
    svg("path", { d: "M-44-18v-26h26M18-44h26v26M44 18v26h-26M-18 44h-26v-26" }),
    svg("text", { x: player < 2 ? -58 : 58, y: -34 }, player),
  );

/** `viewer` is the player of a person, who is told nothing of the other team; or null. */
export function createIntents(frames, viewer) {
  const [routes, targets] = ["routes", "targets"].map((kind) => svg("g", { class: kind }));
  const lines = html("ul", { class: "intents", "aria-label": "Intents" });
  const players = PLAYERS.filter((player) => viewer === null || player % 2 === viewer % 2);

  function latest(player, step) {
    const round = frames.slice(Math.max(step + 1 - PLAYERS.length, 0), step + 1);
    const frame = round.findLast(({ intent }) => intent?.player === player);
    const at = frames[step].runners[player].at;
    const wasEaten = String(frame?.runners[player].at) !== String(at);
    return { player, at, reason: frame ? frame.reason || "No reason given." : "", ...(!wasEaten && frame.intent) };
  }

  function drawRoute({ player, at, route, own }) {
    const d = `M${point(at)}${[...route].map((initial) => STRIDES[initial]).join("")}`;
    const aside = 7 * (2 * player - 3); // so that routes along one corridor lie side by side
    const kind = `route ${own ? "own" : "shortest"} team-${player % 2}`;
    return svg("path", { class: kind, d, transform: `translate(${aside} ${aside})` });
  }

  const placeTarget = ({ player, target }) =>
    svg("g", { transform: `translate(${point(target)})`, "data-player": player }, drawTarget(player));

  const drawLine = ({ player, reason }) =>
    html("li", { class: `team-${player % 2}` }, html("b", {}, nameOf(player)), html("span", {}, reason));

  return {
    routes,
    targets,
    lines,
    /** Write every line, and mark the targets of some teams. */
    show(step, teams) {
      const intents = players.map((player) => latest(player, step));
      const marked = intents.filter(({ player, target }) => target && teams.includes(player % 2));
      fill(routes, marked.map(drawRoute));
      fill(targets, marked.map(placeTarget));
      fill(lines, intents.map(drawLine));
    },
  };
}
