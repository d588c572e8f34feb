// The 11x11 field: tiles, bombs with their reach, flames, and agents that glide.

import { fill, svg } from "shell/dom.js";
import { drawAgent, drawBomb, drawGrave, sideOf, use } from "pommerman/figures.js";

const SIZE = 11;
const CELL = 100;
const TILES = { "#": "rigid", w: "wood", "?": "fog", A: "ammo", R: "blast", K: "kick" };
const NOTICE = 20; // ticks for which a ring is marked before it turns rigid

const place = ([x, y], more = "") => ({ transform: `translate(${CELL * x} ${CELL * y})${more}` });
const square = ([x, y]) => `M${CELL * (x - 0.5)} ${CELL * (y - 0.5)}h${CELL}v${CELL}h${-CELL}z`;
const CELLS = Array.from({ length: SIZE * SIZE }, (_, i) => [i % SIZE, Math.floor(i / SIZE)]);
const ringOf = ([x, y]) => Math.min(x, y, SIZE - 1 - x, SIZE - 1 - y);

export function createField(game) {
  const [tiles, things] = [svg("g", { class: "tiles" }), svg("g", { class: "things" })];
  const figures = game.agents.map((_, agent) => svg("g", { class: "figure", "data-agent": agent }));
  const element = svg(
    "svg",
    { class: "field", role: "img", viewBox: `${-CELL / 2} ${-CELL / 2} ${CELL * SIZE} ${CELL * SIZE}` },
    svg("path", { class: "lawn", d: CELLS.map(square).join("") }),
    svg("path", { class: "mown", d: CELLS.filter(([x, y]) => (x + y) % 2).map(square).join("") }),
    [tiles, things, figures],
  );
  let shown = null;

  function drawThings({ tick, rows, agents, bombs, flames }) {
    const ring = game.collapses.findIndex((due) => tick <= due && due - tick < NOTICE);
    const closing = CELLS.filter(([x, y]) => ringOf([x, y]) === ring && rows[y][x] !== "#");
    return [
      svg("path", { class: "scorched", d: flames.map(square).join("") }),
      closing.map((cell) => use("closing", place(cell))),
      svg("path", { class: "reach", d: bombs.map(cross).join("") }),
      flames.map(([x, y, life]) => use("flame", place([x, y], ` scale(${0.55 + 0.09 * life})`))),
      agents.map(({ death }, i) => death?.at && svg("g", place(death.at), drawGrave(sideOf(game, i), i))),
      bombs.map(({ at, life }) => svg("g", place(at), drawBomb(life))),
    ];
  }

  function drawFigure({ at }, agent, { bombs }) {
    const beneath = bombs.find((bomb) => String(bomb.at) === String(at));
    return [
      game.live?.people?.includes(agent) && svg("circle", { class: "halo", cy: 2, r: 51 }),
      drawAgent(sideOf(game, agent), agent),
      beneath && svg("g", { transform: "translate(32 26) scale(.62)" }, drawBomb(beneath.life)),
    ];
  }

  function show(frame) {
    const kind = ([x, y]) => TILES[frame.rows[y][x]];
    fill(
      tiles,
      CELLS.filter(kind).map((cell) => use(kind(cell), place(cell))),
    );
    fill(things, drawThings(frame));
    frame.agents.forEach((each, agent) => {
      const glides = frame.tick === shown?.tick + 1 && shown.agents[agent].at !== null;
      const figure = fill(figures[agent], each.at && drawFigure(each, agent, frame));
      if (frame !== shown) figure.classList.toggle("gliding", glides);
      if (each.at) figure.style.transform = `translate(${CELL * each.at[0]}px, ${CELL * each.at[1]}px)`;
    });
    element.setAttribute("aria-label", describe(frame));
    shown = frame;
  }
  return { element, show };
}

/** Give the path across and down the cells that a bomb reaches. */
function cross({ at: [x, y], reach }) {
  const [xs, ys] = [0, 1].map((axis) => reach.map((cell) => CELL * cell[axis]));
  return `M${Math.min(...xs)} ${CELL * y}H${Math.max(...xs) + 1}M${CELL * x} ${Math.min(...ys)}V${Math.max(...ys) + 1}`;
}

function describe({ agents, bombs }) {
  const whereabouts = ({ alive, at }, i) => `agent ${i} ${at ? `at ${at}` : alive ? "out of sight" : "out"}`;
  const fuses = bombs.map(({ at, life }) => `a bomb at ${at} with ${life} to go`);
  return `The board: ${[...agents.map(whereabouts), ...fuses].join("; ")}`;
}
